import { render } from "preact";
import { follow } from "./live";
import { unpack } from "./model";
import { Page } from "./panels/Page";
import { probe } from "./probe";
import { Viewport } from "./scene/viewport";
import { listenForShortcuts } from "./shortcuts";
import { show } from "./state";
import { restoreTheme } from "./theme";

async function start(): Promise<void> {
  const text = atob(document.getElementById("model")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  // It is unpacked while the rest of the page is set up.
  const embedded = text ? unpack(new Blob([bytes]), null) : null;

  restoreTheme();
  const viewport = new Viewport();
  Object.assign(window, { probe: probe(viewport) });
  render(<Page viewport={viewport} />, document.body.appendChild(document.createElement("div")));
  listenForShortcuts(viewport);
  if (embedded) show(await embedded, "");
  else await follow();
}

start().catch((error) => {
  const remedy = "It needs a browser with WebGL 2. Without one, use `assetbuild view --out model.png`.";
  document.body.replaceChildren();
  render(<p id="notice">{`The model cannot be shown: ${error} ${remedy}`}</p>, document.body);
});
