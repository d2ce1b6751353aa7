// Writes the bundle that the Rust crate embeds. With --check it writes nothing, and fails if that is stale.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const licences = ["three", "preact", "@preact/signals"].map(
  (name) => `${name}:\n\n${readFileSync(join(here, "node_modules", name, "LICENSE"), "utf8").trim()}`,
);
const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/main.tsx", out: "viewer" },
    { in: "src/style.css", out: "viewer" },
  ],
  outdir: "../pipeline/view/src/page",
  banner: { js: `/*! Built from viewer/ in assetbuild. It holds these libraries.\n\n${licences.join("\n\n")}\n*/` },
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
