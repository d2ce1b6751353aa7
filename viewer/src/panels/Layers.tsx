import type { Layer } from "../model";
import { layers, model, toggleLayer } from "../state";

export const LAYERS: { layer: Layer; label: string; meaning: string }[] = [
  { layer: "visuals", label: "Visuals", meaning: "The meshes that are drawn" },
  { layer: "links", label: "Links", meaning: "A colour for each link, or for each part of a CAD file" },
  { layer: "hulls", label: "Hulls", meaning: "The colliders, each in its own colour" },
  { layer: "error", label: "Collision error", meaning: "How far the colliders stand off the solid" },
  { layer: "frames", label: "Frames", meaning: "Of links, and named ones: x red, y green, z blue" },
  { layer: "axes", label: "Joint axes", meaning: "The arrows point the way that a position grows" },
  { layer: "centers", label: "Centres", meaning: "The centre of mass of each link" },
  {
    layer: "inertia",
    label: "Inertia",
    meaning: "The uniform box with each link's moments; red where no body has those",
  },
  { layer: "regions", label: "Regions", meaning: "Where colliders must be tight, in amber, or absent, in green" },
];

export function Layers() {
  const present = new Set(model.value?.items.map(({ layer }) => layer));
  if (present.has("visuals")) present.add("links");
  // These come when the build has ended.
  if (model.value?.standing === "sketched") present.add("hulls").add("error");
  return (
    <div id="layers" class="chips">
      {LAYERS.map(({ layer, label, meaning }, index) => (
        <label key={layer} class="chip" title={`${meaning} (${index + 1})`}>
          <input
            type="checkbox"
            checked={layers.value.has(layer) && present.has(layer)}
            disabled={!present.has(layer)}
            onChange={() => toggleLayer(layer)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}
