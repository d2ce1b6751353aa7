import { redo, undo } from "../editing/actions";
import { building, isCutOff } from "../live";
import type { Model } from "../model";
import type { Viewport } from "../scene/viewport";
import { togglePainting } from "../shortcuts";
import { model, section, showsHelp, toggleTool, tool } from "../state";
import { switchTheme } from "../theme";
import { counted, weight } from "../units";
import { Button, Name } from "./controls";
import { listedFindings } from "./Findings";

export function TopBar({ viewport }: { viewport: Viewport }) {
  const shown = model.value;
  const editing = shown?.editing;
  return (
    <header>
      {shown && <Heading model={shown} />}
      <Progress />
      <div class="tools">
        <Button
          icon="frame"
          title="Frame the selection, or else the model (F)"
          onClick={() => viewport.frameSelection()}
        >
          Fit
        </Button>
        <Button
          icon="section"
          title="Cut the model open (S)"
          isPressed={section.value !== null}
          onClick={() => viewport.toggleSection()}
        >
          Section
        </Button>
        <Button
          icon="measure"
          title="The distance between two points (M)"
          isPressed={tool.value === "measure"}
          onClick={() => toggleTool("measure")}
        >
          Measure
        </Button>
        {editing && (
          <>
            <Button
              icon="paint"
              title="Paint where colliders must be tight or absent (P)"
              isPressed={tool.value === "tight" || tool.value === "clear"}
              onClick={togglePainting}
            >
              Paint
            </Button>
            <Button
              icon="undo"
              label="Undo"
              title={`Undo (Ctrl-Z) ${editing.undo ?? ""}`}
              disabled={!editing.undo}
              onClick={undo}
            />
            <Button
              icon="redo"
              label="Redo"
              title={`Redo (Ctrl-Y) ${editing.redo ?? ""}`}
              disabled={!editing.redo}
              onClick={redo}
            />
          </>
        )}
        <Button icon="theme" label="Light or dark" onClick={switchTheme} />
        <Button icon="help" label="Keys and clicks" onClick={() => (showsHelp.value = true)} />
      </div>
    </header>
  );
}

function Heading({ model }: { model: Model }) {
  const figures = model.has_masses
    ? [
        counted(model.links.filter((link) => !link.is_generated).length, "link"),
        counted(model.joints.filter((joint) => joint.kind !== "fixed").length, "joint"),
        weight(model.links.reduce((sum, link) => sum + link.mass, 0)),
      ]
    : [counted(model.parts.length, "part")];
  // Many sliders would push the findings out of sight.
  const open = listedFindings(model).filter(({ severity }) => severity !== "waived").length;
  return (
    <>
      <h1>
        <Name text={model.name} />
      </h1>
      <p>{figures.join(" · ")}</p>
      {open > 0 && (
        <button type="button" class="jump" onClick={() => document.getElementById("findings")?.scrollIntoView()}>
          {counted(open, "finding")}
        </button>
      )}
    </>
  );
}

function Progress() {
  const isRunning = building.value !== null && !isCutOff.value;
  return (
    <p id="progress" role="status" class={isRunning ? "running" : ""}>
      {isRunning && `Building${building.value ? `: ${building.value}` : "…"}`}
    </p>
  );
}
