// The guesses of a draft, each to be accepted, changed or rejected.

import type { Model } from "../model";
import { Button, Message, Panel } from "../panels/controls";
import { NOTHING, ofJoint, ofLinks, ofParts, type Selection } from "../selection";
import { selection } from "../state";
import { act, type Guess, type Recipe, recipeOf } from "./actions";

const REJECTIONS = {
  link: "Merge this link into its parent",
  joint: "Remove this joint, and make one link of its two",
  mimic: "Let this joint move freely",
  loop: "Remove this loop",
  rule: "Remove this rule; its parts stay on their links",
};

export function Guesses({ model }: { model: Model }) {
  const recipe = recipeOf(model);
  if (!recipe || recipe.guesses.length === 0) return null;
  const acceptAll = () =>
    act((latest) => ({ type: "accept_guesses", guesses: [...(recipeOf(latest)?.guesses.keys() ?? [])] }));
  return (
    <Panel id="guesses" title="Guesses" count={recipe.guesses.length}>
      <div class="scroller">
        {recipe.guesses
          .toSorted((a, b) => Number(b.is_doubtful) - Number(a.is_doubtful))
          .map((guess) => (
            <GuessEntry key={guess.words} model={model} recipe={recipe} guess={guess} />
          ))}
      </div>
      <Button onClick={acceptAll}>Accept all</Button>
    </Panel>
  );
}

function GuessEntry({ model, recipe, guess }: { model: Model; recipe: Recipe; guess: Guess }) {
  const { subject, words, is_doubtful } = guess;
  const numberIn = (latest: Model) => {
    const number = recipeOf(latest)?.guesses.findIndex((other) => other.words === words) ?? -1;
    if (number < 0) throw new Error("This guess has been settled already.");
    return number;
  };
  const change = () => {
    selection.value = subjectOf(model, recipe, guess);
    if (subject.kind === "robot") document.querySelector<HTMLElement>("#robot select")?.focus();
  };
  const isRoot = subject.kind === "link" && model.joints.every(({ child }) => model.links[child].name !== subject.name);
  return (
    <div class={`guess ${is_doubtful ? "doubtful" : ""}`}>
      <p>
        {is_doubtful && <b>Doubtful: </b>}
        <Message text={words} />
      </p>
      <div class="line">
        <Button onClick={() => act((latest) => ({ type: "accept_guesses", guesses: [numberIn(latest)] }))}>
          Accept
        </Button>
        <Button title="Show it, with what can be changed" onClick={change}>
          Change
        </Button>
        {subject.kind !== "robot" && !isRoot && (
          <Button
            title={REJECTIONS[subject.kind]}
            onClick={() => act((latest) => ({ type: "reject_guess", guess: numberIn(latest) }))}
          >
            Reject
          </Button>
        )}
      </div>
    </div>
  );
}

function subjectOf(model: Model, recipe: Recipe, { subject }: Guess): Selection {
  const linksNamed = (names: string[]) =>
    ofLinks([...model.links.keys()].filter((link) => names.includes(model.links[link].name)));
  switch (subject.kind) {
    case "link":
      return linksNamed([subject.name]);
    case "loop":
      return linksNamed(recipe.loops[subject.name] ?? []);
    case "rule":
      return ofParts(model, recipe.rules[subject.name] ?? []);
    case "robot":
      return NOTHING;
    default: {
      const joint = model.joints.findIndex(({ name }) => name === subject.name);
      return joint < 0 ? NOTHING : ofJoint(model, joint);
    }
  }
}
