// Writes the bundle that the Rust crate embeds. With --check it writes nothing, and fails if that is stale.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const licence = readFileSync(join(here, "node_modules/three/LICENSE"), "utf8").trim();
const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/main.ts", out: "viewer" },
    { in: "src/style.css", out: "viewer" },
  ],
  outdir: "../pipeline/view/src/page",
  banner: { js: `/*! Built from viewer/ in assetbuild. It holds three.js, under this licence:\n\n${licence}\n*/` },
  bundle: true,
  minify: true,
  legalComments: "none",
  target: "es2022",
  write: false,
});

for (const { path, text } of outputFiles) {
  if (/<\/(script|style)|<!--/i.test(text)) {
    throw new Error(`${path} holds markup that would end its element in the page`);
  }
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} does not match its source; run \`npm run build\` in viewer/`);
    process.exitCode = 1;
  }
}
