// The edits of one joint. Its range and its zero are set by moving it, so here it may leave its range.

import { useEffect } from "preact/hooks";
import { positionOf } from "../kinematics";
import type { JointKind, Model } from "../model";
import { Button, Choice, Field, Row } from "../panels/controls";
import { Slider } from "../panels/Joints";
import { model as latestModel, posture } from "../state";
import { fixed, unitOf } from "../units";
import { type Action, act, recipeOf } from "./actions";
import { JOINT_KINDS } from "./FeatureTools";
import { linkOptions, optionsOf, Rename } from "./PartTools";

/** No name has a line break, so this value is no name. */
const NONE = { value: "\n", label: "none" };

export function JointTools({ model, index }: { model: Model; index: number }) {
  const recipe = recipeOf(model);
  const { name: joint, kind, parent } = model.joints[index];
  const kinds = [
    ...JOINT_KINDS.map((each) => ({ value: each.kind, label: `${each.label} (${each.kind})` })),
    { value: "fixed", label: "Fixed" },
  ];
  return (
    <>
      {kind !== "fixed" && <Travel model={model} index={index} />}
      <dl class="form">
        <Rename section="joints" name={joint} />
        <Row term="Type">
          {kind === "fixed" ? (
            "Fixed. To let it move, click the bore, shaft, edge or face that gives its axis."
          ) : (
            <Choice
              label="Type"
              value={kind}
              options={kinds}
              onChoose={(value) => act({ type: "set_joint_kind", joint, kind: value as JointKind })}
            />
          )}
        </Row>
        <Row term="Parent">
          {recipe?.has_assembly ? (
            <Choice
              label="Parent"
              value={model.links[parent].name}
              options={linkOptions(model)}
              onChoose={(value) => act({ type: "set_parent", joint, parent: value })}
            />
          ) : (
            model.links[parent].name
          )}
        </Row>
        {kind !== "fixed" && <Drive model={model} index={index} />}
      </dl>
    </>
  );
}

function Travel({ model, index }: { model: Model; index: number }) {
  const { name: joint, range, kind } = model.joints[index];
  const { unit, factor } = unitOf(model.joints[index]);
  useEffect(() => {
    const unlimit = (name: string | null) => void (latestModel.value && posture.unlimit(latestModel.value, name));
    unlimit(joint);
    return () => unlimit(null);
  }, [joint]);

  const position = () => positionOf(model, posture.positions.value, index);
  /** The robot stays as it stands, under the new name of its position. */
  const rename = (action: Action, renamed: number) =>
    act(action, (edited) => edited.joints[index].mimic || posture.move(edited, index, renamed));
  const reach = kind === "prismatic" ? model.floor.radius : Math.PI;
  const span: [number, number] = [Math.min(-reach, range?.[0] ?? 0), Math.max(reach, range?.[1] ?? 0)];
  const limit = (end: "lower" | "upper", label: string, stated: number | undefined) => (
    <Row term={label}>
      <div class="line">
        <Field
          label={`${label} limit in ${unit}`}
          isNumber
          value={stated === undefined ? "" : fixed(stated * factor, 1)}
          placeholder="none"
          onCommit={(text) => act({ type: "set_limit", joint, end, position: Number(text) / factor })}
        />
        {unit}
        <Button
          label={`Set the ${end} limit here`}
          onClick={() => act({ type: "set_limit", joint, end, position: position() })}
        >
          Set here
        </Button>
      </div>
    </Row>
  );
  const share = (end: number) => `${(100 * (end - span[0])) / (span[1] - span[0])}%`;
  const [lower, upper] = (range ?? span).map(share);
  return (
    <div class="travel" style={{ "--lower": lower, "--upper": upper }}>
      <Slider model={model} index={index} label="Position" range={span}>
        <small>Move it, even beyond its range</small>
      </Slider>
      <dl class="form">
        {limit("lower", "Lower", range?.[0])}
        {limit("upper", "Upper", range?.[1])}
        <Row term="">
          <div class="line">
            <Button
              title="Make this position the zero"
              onClick={() => rename({ type: "set_zero", joint, position: position() }, 0)}
            >
              Zero here
            </Button>
            <Button
              title="Make the other direction positive"
              onClick={() => rename({ type: "flip", joint }, -position())}
            >
              Flip
            </Button>
            <Button title="End the range where solids meet" onClick={() => act({ type: "sweep_range", joint })}>
              Auto
            </Button>
          </div>
        </Row>
      </dl>
    </div>
  );
}

/** A joint has an actuator or follows another, and not both. */
function Drive({ model, index }: { model: Model; index: number }) {
  const recipe = recipeOf(model);
  const { name: joint, kind } = model.joints[index];
  const stated = recipe?.joints[joint];
  if (!recipe || !stated) return null;
  const { actuator, leader, multiplier } = stated;
  const own = actuator === "" ? [{ value: "", label: "as the recipe has it" }] : [];
  const others = model.joints.filter((other) => other.kind !== "fixed" && other.name !== joint);
  const follow = (name: string) => {
    const leaderSlides = others.find((other) => other.name === name)?.kind === "prismatic";
    const slides = kind === "prismatic";
    const first = slides === leaderSlides ? "1" : slides ? "1 mm/rad" : "1 rad/mm";
    act({ type: "set_mimic", joint, mimic: name === NONE.value ? null : { leader: name, multiplier: first } });
  };
  return (
    <>
      <Row term="Actuator">
        {leader === null && (
          <Choice
            label="Actuator"
            value={actuator ?? NONE.value}
            options={[NONE, ...own, ...optionsOf(recipe.actuators)]}
            onChoose={(value) => act({ type: "set_actuator", joint, actuator: value === NONE.value ? null : value })}
          />
        )}
      </Row>
      <Row term="Follows">
        {actuator === null && others.length > 0 && (
          <Choice
            label="Follows"
            value={leader ?? NONE.value}
            options={[NONE, ...others.map(({ name }) => ({ value: name }))]}
            onChoose={follow}
          />
        )}
      </Row>
      <Row term="Times">
        {leader !== null && (
          <Field
            label="Multiplier"
            value={multiplier ?? "1"}
            onCommit={(text) => act({ type: "set_mimic", joint, mimic: { leader, multiplier: text } })}
          />
        )}
      </Row>
    </>
  );
}
