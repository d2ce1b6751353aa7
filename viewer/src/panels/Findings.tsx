import { recipeOf } from "../editing/actions";
import type { Finding, Model } from "../model";
import { ofLinks } from "../selection";
import { selection } from "../state";
import { Message, Panel } from "./controls";

/** A page that edits has a list of its own for the guesses. */
export function listedFindings(model: Model): Finding[] {
  return model.findings.filter(({ code }) => code !== "guess" || !recipeOf(model));
}

export function Findings({ model }: { model: Model }) {
  const findings = listedFindings(model);
  const isEarly = model.standing === "sketched";
  return (
    <Panel id="findings" title="Findings" count={findings.length}>
      {findings.map((finding, index) => (
        <FindingEntry key={index} finding={finding} />
      ))}
      {isEarly ? <p>The colliders are still to be checked.</p> : findings.length === 0 && <p>None.</p>}
    </Panel>
  );
}

export function FindingEntry({ finding: { severity, code, message, remedy, place, links } }: { finding: Finding }) {
  return (
    <button
      type="button"
      class={`finding ${severity}`}
      disabled={links.length === 0}
      onClick={() => (selection.value = ofLinks(links))}
    >
      <b>{code ? `${severity} · ${code}` : severity}</b>
      <span>
        <Message text={message} />
      </span>
      {remedy && (
        <small>
          <Message text={severity === "waived" ? `because ${remedy}` : remedy} />
        </small>
      )}
      {place && <small class="place">{place}</small>}
    </button>
  );
}
