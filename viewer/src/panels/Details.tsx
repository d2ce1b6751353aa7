// The card that describes what is selected, and offers its edits. It has its own place beside the canvas.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { recipeOf } from "../editing/actions";
import { FeatureTools } from "../editing/FeatureTools";
import { JointTools } from "../editing/JointTools";
import { FrameTools, LinkTools, PartTools } from "../editing/PartTools";
import { carrierOf, type Model, namesOf, type Part } from "../model";
import type { Feature } from "../scene/features";
import type { Viewport } from "../scene/viewport";
import { NOTHING, ofJoint, ofLinks, ofParts } from "../selection";
import { isolate, selectedParts, selection, toggleHidden } from "../state";
import { counted, cubicCentimetres, fixed, millimetres, positionIn, significant, weight, withOnePower } from "../units";
import { Button, Name, Row } from "./controls";

/** A longer list of sources or links is cut short. */
const MOST_LISTED = 8;

export function Details({ model, viewport }: { model: Model; viewport: Viewport }) {
  const { links, parts, feature, joint, frame } = selection.value;
  if (links.length === 0 && frame === null) return null;
  const showsLinks = model.has_masses && joint === null && (parts.length === 0 || links.length === 1);
  return (
    <div id="details">
      <div class="line heading">
        {links.length > 0 && (
          <>
            <Button icon="frame" title="Frame it (F)" onClick={() => viewport.frameSelection()}>
              Frame
            </Button>
            <Button icon="isolate" title="Hide all else (I)" onClick={() => isolate(selectedParts())}>
              Isolate
            </Button>
            <Button icon="eye" title="Hide it (H)" onClick={() => toggleHidden(selectedParts())}>
              Hide
            </Button>
          </>
        )}
        <Button icon="close" label="Close" title="Close (Escape)" onClick={() => (selection.value = NOTHING)} />
      </div>
      <div class="cards" key={`${parts[0]} ${joint}`}>
        {parts.length > 0 && <PartCard model={model} parts={parts} />}
        {feature && <FeatureCard model={model} feature={feature} />}
        {joint !== null && <JointCard model={model} index={joint} />}
        {frame !== null && <FrameCard model={model} index={frame} />}
        {showsLinks && links.slice(0, MOST_LISTED).map((link) => <LinkCard key={link} model={model} index={link} />)}
      </div>
    </div>
  );
}

function Card({ kind, title, children }: { kind: string; title: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class={kind.toLowerCase()}>
      <h2>{kind}</h2>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** A name that selects what it names. */
function Reference({ text, onClick }: { text: string; onClick(): void }) {
  return (
    <button type="button" class="reference" onClick={onClick}>
      <Name text={text} />
    </button>
  );
}

function LinkReference({ model, link }: { model: Model; link: number }) {
  return <Reference text={model.links[link].name} onClick={() => (selection.value = ofLinks([link]))} />;
}

function PartCard({ model, parts }: { model: Model; parts: number[] }) {
  const part = model.parts[parts[0]];
  const total = (figure: (part: Part) => number | null) =>
    parts.reduce((sum, each) => sum + (figure(model.parts[each]) ?? 0), 0);
  const mass = total(({ mass }) => mass);
  const volume = parts.every((each) => model.parts[each].volume) ? total(({ volume }) => volume) : null;
  return (
    <Card kind="Part" title={parts.length === 1 ? <Name text={part.name} /> : counted(parts.length, "part")}>
      {parts.length === 1 ? (
        <dl>
          <Row term="Path">{part.path && <Path model={model} part={part} />}</Row>
          <Row term="File">{part.file && <Name text={part.file} />}</Row>
          <Row term="Mass">
            {part.mass ? `${weight(part.mass)}, from ${part.mass_source}` : `none: ${part.mass_source}`}
          </Row>
          <Row term="Volume">{part.volume && cubicCentimetres(part.volume)}</Row>
          <Row term="Taken as">{part.fill}</Row>
          <Row term="Printed">{printing(part)}</Row>
          <Row term="Colliders">{part.collision}</Row>
        </dl>
      ) : (
        <dl>
          <Row term="Mass">{model.has_masses && weight(mass)}</Row>
          <Row term="Volume">{volume && cubicCentimetres(volume)}</Row>
        </dl>
      )}
      <PartTools model={model} parts={parts} />
    </Card>
  );
}

function printing({ wall, infill, material_volume }: Part): string | null {
  if (wall === null || infill === null || material_volume === null) return null;
  return `${millimetres(wall)} walls and ${significant(100 * infill, 3)}% infill, which use ${cubicCentimetres(material_volume)} of material`;
}

/** Each name above the part selects that whole component, on whichever links it lies. */
function Path({ model, part }: { model: Model; part: Part }) {
  const names = namesOf(part);
  const choose = (depth: number) => {
    const isWithin = (other: Part) =>
      namesOf(other)
        .slice(0, depth + 1)
        .join("\n") === names.slice(0, depth + 1).join("\n");
    selection.value = ofParts(
      model,
      [...model.parts.keys()].filter((other) => isWithin(model.parts[other])),
    );
  };
  return (
    <>
      {names.slice(0, -1).map((name, depth) => (
        <span key={depth}>
          <Reference text={name} onClick={() => choose(depth)} />/
        </span>
      ))}
      <Name text={names[names.length - 1]} />
    </>
  );
}

function FeatureCard({ model, feature }: { model: Model; feature: Feature }) {
  const { kind, radius = 0, length = 0, area = 0, cylinder, center, axis } = feature;
  const round = `Ø ${millimetres(2 * radius)}`;
  const title = {
    bore: `${round} × ${millimetres(length)}`,
    shaft: `${round} × ${millimetres(length)}`,
    circle: round,
    edge: `${millimetres(length)} long`,
    face: `${significant(area * 1e6)} mm², flat`,
    point: "On the surface",
  }[kind];
  const isEditable = recipeOf(model) !== null;
  return (
    <Card
      kind={kind[0].toUpperCase() + kind.slice(1)}
      title={feature.isExact || kind === "point" ? title : `${title}, as drawn`}
    >
      {isEditable ? (
        <FeatureTools model={model} feature={feature} />
      ) : cylinder ? (
        <Paste key={cylinder.text} text={cylinder.text} />
      ) : (
        <dl title={model.has_masses ? "In the link's frame" : undefined}>
          <Row term={kind === "point" ? "Point" : "Middle"}>{millimetres(...center)}</Row>
          <Row term={kind === "face" || kind === "point" ? "Normal" : "Axis"}>
            {[...axis].map((each) => Number(fixed(each, 4))).join(", ")}
          </Row>
        </dl>
      )}
    </Card>
  );
}

/** Text for a recipe, with a button that copies it. */
function Paste({ text }: { text: string }) {
  const outcome = useSignal("Copy");
  const copy = async ({ currentTarget }: MouseEvent) => {
    getSelection()?.selectAllChildren((currentTarget as Element).previousElementSibling as Node);
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = "Copied";
    } catch {
      outcome.value = "Press Ctrl-C";
    }
  };
  return (
    <div class="line">
      <code class="paste">{text}</code>
      <Button onClick={copy}>{outcome.value}</Button>
    </div>
  );
}

function LinkCard({ model, index }: { model: Model; index: number }) {
  const link = model.links[index];
  const isWhole = selection.value.parts.length === 0;
  const weighty = model.parts.filter((part) => part.link === index && part.mass);
  const isSaid = selection.value.parts.some((part) => model.parts[part].mass);
  const sources = [...new Set(weighty.map((part) => part.mass_source))];
  const rest = sources.length > MOST_LISTED ? [`and ${sources.length - MOST_LISTED} more`] : [];
  const joint = carrierOf(model, index);
  return (
    <Card kind="Link" title={isWhole ? <Name text={link.name} /> : <LinkReference model={model} link={index} />}>
      <dl>
        <Row term="Joint">
          {joint !== null && (
            <Reference text={model.joints[joint].name} onClick={() => (selection.value = ofJoint(model, joint))} />
          )}
        </Row>
        <Row term="Mass">{weight(link.mass)}</Row>
        <Row term="From">{!isSaid && [...sources.slice(0, MOST_LISTED), ...rest].join("\n")}</Row>
        <Row term="Centre">{link.mass > 0 && millimetres(...link.center)}</Row>
        <Row term="Moments">{link.mass > 0 && withOnePower(link.moments.map(Number), "kg·m²")}</Row>
        <Row term="Colliders">{link.colliders}</Row>
        <Row term="Stand off">{link.standoff !== null && `by up to ${significant(link.standoff * 1e3, 3)} mm`}</Row>
      </dl>
      {isWhole && selection.value.links.length === 1 && <LinkTools model={model} index={index} />}
    </Card>
  );
}

function JointCard({ model, index }: { model: Model; index: number }) {
  const joint = model.joints[index];
  const span = (ends: (number | null)[]) =>
    ends.map((end) => (end === null ? "no end" : positionIn(joint, end))).join(" to ");
  const travel = joint.free_travel?.some((end) => end !== null) ? span(joint.free_travel) : "nothing stops it";
  const isEditable = recipeOf(model)?.joints[joint.name] !== undefined;
  return (
    <Card kind="Joint" title={<Name text={joint.name} />}>
      <dl>
        <Row term="Type">{!isEditable && joint.kind}</Row>
        <Row term="Parent">{!isEditable && <LinkReference model={model} link={joint.parent} />}</Row>
        <Row term="Moves">
          <LinkReference model={model} link={joint.child} />
        </Row>
        <Row term="Range">{!isEditable && joint.range && span(joint.range)}</Row>
        <Row term="Free travel">{joint.free_travel && travel}</Row>
      </dl>
      {isEditable && <JointTools model={model} index={index} />}
    </Card>
  );
}

function FrameCard({ model, index }: { model: Model; index: number }) {
  const { name, link, pose } = model.frames[index];
  return (
    <Card kind="Frame" title={<Name text={name} />}>
      <dl>
        <Row term="Link">
          <LinkReference model={model} link={link} />
        </Row>
        <Row term="Position">{millimetres(...pose.position)}</Row>
      </dl>
      {recipeOf(model) && <FrameTools name={name} />}
    </Card>
  );
}
