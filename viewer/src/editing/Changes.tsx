// What the last edit did to the files, or why it was refused.

import { Message } from "../panels/controls";
import { FindingEntry } from "../panels/Findings";
import { type Editing, type FileDiff, lastOutcome, pending } from "./actions";

const SIGNS = { kept: " ", removed: "−", added: "+" };

export function Changes({ editing }: { editing: Editing }) {
  const outcome = lastOutcome.value;
  return (
    <section id="changes" aria-live="polite" aria-busy={pending.value > 0}>
      {editing.obstacle && <h3 class="refused">Nothing can be edited now: {editing.obstacle}</h3>}
      {!outcome && !editing.obstacle && (
        <p>Each edit is saved to the recipe at once. The lines that it changes are shown here.</p>
      )}
      {outcome && "refused" in outcome && (
        <>
          <h3 class="refused">Not saved</h3>
          {outcome.refused.map((finding, index) => (
            <FindingEntry key={index} finding={{ ...finding, links: [] }} />
          ))}
        </>
      )}
      {outcome && "saved" in outcome && (
        <>
          <h3>
            <Message text={outcome.saved.description} />
          </h3>
          {outcome.saved.diffs.map((diff, index) => (
            <Diff key={index} {...diff} />
          ))}
        </>
      )}
    </section>
  );
}

function Diff({ file, lines }: FileDiff) {
  return (
    <div class="diff">
      <small>{file}</small>
      {lines.map(({ kind, number, text }) => (
        <div key={kind + number} class={kind}>
          <span>
            {number} {SIGNS[kind]}
          </span>
          <code>{text}</code>
        </div>
      ))}
    </div>
  );
}
