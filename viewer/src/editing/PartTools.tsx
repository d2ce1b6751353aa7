// The edits of parts, links and frames.

import { carrierOf, linksInOrder, type Model, type Part } from "../model";
import { Button, Choice, Field, NameForm, type Option, Row } from "../panels/controls";
import { selectedParts } from "../state";
import { millimetres, significant, weight } from "../units";
import { act, type CatalogueEntry, type Property, type Recipe, recipeOf, type Section, type Target } from "./actions";

export function optionsOf(entries: CatalogueEntry[]): Option[] {
  return entries.map(({ name, detail }) => ({ value: name, label: detail ? `${name} (${detail})` : name }));
}

/** The links that a recipe can name, from the root outward. */
export function linkOptions(model: Model): Option[] {
  const links = linksInOrder(model).map((link) => model.links[link]);
  return links.filter(({ is_generated }) => !is_generated).map(({ name }) => ({ value: name }));
}

export function PartTools({ model, parts }: { model: Model; parts: number[] }) {
  const recipe = recipeOf(model);
  if (!recipe) return null;
  const chosen = parts.map((part) => model.parts[part]);
  const canMove = recipe.has_assembly && chosen.every(({ path }) => path !== null);
  const moveTo = (link: string) => act(() => ({ type: "move_parts", parts: selectedParts(), link }));
  const own = new Set<number | null>(parts);
  const isPainted = model.items.some(({ layer, part }) => layer === "regions" && own.has(part));
  return (
    <dl class="form">
      <Row term="Link">
        {canMove && (
          <Choice
            label="Link"
            value={shared(chosen, ({ link }) => model.links[link].name)}
            options={linkOptions(model)}
            onChoose={moveTo}
          />
        )}
      </Row>
      <Row term="">{canMove && <NameForm label="Name of a new link" action="Move" onSubmit={moveTo} />}</Row>
      <MassTools recipe={recipe} parts={chosen} target={{ parts }} />
      <Row term="">
        {canMove && (
          <Button
            title="For a stand or a jig: it gets no mass, visual or collider"
            onClick={() => act({ type: "set_property", target: { parts }, property: "role", value: "ignored" })}
          >
            Leave out of the robot
          </Button>
        )}
      </Row>
      <Row term="Regions">
        {isPainted && (
          <Button onClick={() => act(() => ({ type: "unpaint", parts: selectedParts() }))}>Remove the paint</Button>
        )}
      </Row>
    </dl>
  );
}

export function LinkTools({ model, index }: { model: Model; index: number }) {
  const recipe = recipeOf(model);
  if (!recipe) return null;
  const { name } = model.links[index];
  const parts = model.parts.filter(({ link }) => link === index);
  const joint = carrierOf(model, index);
  return (
    <dl class="form">
      <Rename section="links" name={name} />
      {parts.length > 0 && (
        <MassTools
          recipe={recipe}
          parts={parts}
          target={parts[0].path === null ? { parts: selectedParts() } : { link: name }}
        />
      )}
      <Row term="">
        {recipe.has_assembly && joint !== null && (
          <Button onClick={() => act({ type: "remove", section: "links", name })}>
            Merge into {model.links[model.joints[joint].parent].name}
          </Button>
        )}
      </Row>
    </dl>
  );
}

export function FrameTools({ name }: { name: string }) {
  return (
    <dl class="form">
      <Rename section="frames" name={name} />
      <Row term="">
        <Button onClick={() => act({ type: "remove", section: "frames", name })}>Remove</Button>
      </Row>
    </dl>
  );
}

export function Rename({ section, name }: { section: Section; name: string }) {
  return (
    <Row term="Name">
      <Field
        label="Name"
        value={name}
        onCommit={(text) => act({ type: "rename", section, name, new_name: text.trim() })}
      />
    </Row>
  );
}

/** An empty field removes the key. */
function MassTools({ recipe, parts, target }: { recipe: Recipe; parts: Part[]; target: Target }) {
  // A field may be left by a click that chooses other parts, so the target is not looked up later.
  const setter = (property: Property) => (value: string) => act({ type: "set_property", target, property, value });
  const total = parts.reduce((sum, { mass }) => sum + (mass ?? 0), 0);
  const isWeighed = parts.every(({ is_weighed }) => is_weighed);
  const wall = shared(parts, ({ wall }) => (wall === null ? "" : millimetres(wall)));
  const infill = shared(parts, ({ infill }) => (infill === null ? "" : `${significant(100 * infill, 3)}%`));
  // A bare number would be in SI, which nobody means here.
  const withUnit = (unit: string, set: (value: string) => void) => (text: string) =>
    set(/^\s*[\d.]+\s*$/.test(text) ? `${text.trim()}${unit}` : text);
  return (
    <>
      <Row term="Material">
        <Choice
          label="Material"
          value={shared(parts, ({ material }) => material ?? "")}
          options={optionsOf(recipe.materials)}
          onChoose={setter("material")}
        />
      </Row>
      <Row term="Weighed">
        <Field
          label="Mass"
          value={isWeighed ? weight(total) : ""}
          placeholder="55 g, or a servo"
          list="products"
          onCommit={withUnit(" g", setter("mass"))}
        />
        <datalist id="products">
          {recipe.actuators.map(({ name, detail }) => detail && <option key={name} value={name} label={detail} />)}
        </datalist>
      </Row>
      <Row term="Printed">
        <div class="line">
          <Field label="Wall" value={wall} placeholder="Wall" onCommit={withUnit(" mm", setter("wall"))} />
          <Field
            label="Infill"
            value={infill}
            placeholder="Infill"
            disabled={!wall}
            onCommit={withUnit("%", setter("infill"))}
          />
        </div>
      </Row>
    </>
  );
}

/** The words that all parts have for something, or nothing if they differ. */
function shared(parts: Part[], words: (part: Part) => string): string {
  const all = new Set(parts.map(words));
  return all.size === 1 ? [...all][0] : "";
}
