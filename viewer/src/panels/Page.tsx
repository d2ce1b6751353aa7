// The whole page. Nothing lies over the middle of the canvas, and no panel changes its size.

import { Changes } from "../editing/Changes";
import { Guesses } from "../editing/Guesses";
import { RobotSettings } from "../editing/RobotSettings";
import type { Viewport } from "../scene/viewport";
import { model, showsHelp } from "../state";
import { Canvas } from "./Canvas";
import { Details } from "./Details";
import { Findings } from "./Findings";
import { Help } from "./Help";
import { Joints, Poses } from "./Joints";
import { Layers } from "./Layers";
import { TopBar } from "./TopBar";
import { Tree } from "./Tree";

export function Page({ viewport }: { viewport: Viewport }) {
  const shown = model.value;
  const hasErrors = shown?.findings.some(({ severity }) => severity === "error");
  return (
    <div id="page">
      <TopBar viewport={viewport} />
      <nav>{shown && <Tree model={shown} viewport={viewport} />}</nav>
      <main>
        <Layers />
        <Canvas viewport={viewport} />
        {shown?.editing && <Changes editing={shown.editing} />}
      </main>
      <aside>
        {shown && (
          <div class="lists">
            {hasErrors && <Findings model={shown} />}
            <Guesses model={shown} />
            <Joints model={shown} />
            <Poses model={shown} />
            <RobotSettings model={shown} />
            {!hasErrors && <Findings model={shown} />}
          </div>
        )}
        {shown && <Details model={shown} viewport={viewport} />}
      </aside>
      {showsHelp.value && <Help />}
    </div>
  );
}
