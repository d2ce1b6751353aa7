// The keys that hold for the whole robot.

import type { Model } from "../model";
import { Choice, Panel, Row } from "../panels/controls";
import { act, recipeOf, type Setting } from "./actions";
import { optionsOf } from "./PartTools";

const AXES = ["x", "y", "z", "-x", "-y", "-z"];

export function RobotSettings({ model }: { model: Model }) {
  const recipe = recipeOf(model);
  if (!recipe) return null;
  const choice = (setting: Setting, label: string, words: string[]) => (
    <Row term={label}>
      <Choice
        label={label}
        value={recipe.settings[setting] ?? ""}
        options={words.map((value) => ({ value }))}
        onChoose={(value) => act({ type: "set_setting", setting, value })}
      />
    </Row>
  );
  const setMaterial = (value: string) => act({ type: "set_property", target: "defaults", property: "material", value });
  return (
    <Panel id="robot" title="Robot">
      <dl class="form">
        <Row term="Material">
          <Choice
            label="Default material"
            value={recipe.settings.material ?? ""}
            options={optionsOf(recipe.materials)}
            onChoose={setMaterial}
          />
        </Row>
        {choice("base", "Base", ["fixed", "floating", "planar"])}
        {recipe.has_assembly && choice("up", "Up", AXES)}
        {recipe.has_assembly && choice("forward", "Forward", AXES)}
      </dl>
    </Panel>
  );
}
