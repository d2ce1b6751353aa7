import { follow } from "./live";
import { unpack } from "./model";
import { element } from "./panels/dom";
import { probe } from "./probe";
import { Viewer } from "./viewer";

async function start(): Promise<void> {
  const text = atob(document.getElementById("model")?.textContent ?? "");
  const viewer = new Viewer();
  Object.assign(window, { probe: probe(viewer) });
  if (!text) return follow(viewer);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  viewer.show(await unpack(new Blob([bytes])));
}

start().catch((error) => {
  const remedy = "It needs a browser with WebGL 2. Without one, use `assetbuild view --out model.png`.";
  document.body.replaceChildren(element("p", { id: "notice" }, `The model cannot be shown: ${error} ${remedy}`));
});
