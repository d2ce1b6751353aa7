// Under `--watch`: asks the server for the model whenever it has a new one.

import { unpack } from "./model";
import type { Viewer } from "./viewer";

/** In milliseconds: between questions, and after one that got no answer. */
const POLL = 300;
const RETRY = 2000;

export async function follow(viewer: Viewer): Promise<never> {
  let tag = "";
  for (;;) {
    let pause = POLL;
    try {
      const answer = await fetch("/model", { headers: tag ? { "If-None-Match": tag } : {} });
      if (answer.status === 200) {
        viewer.show(await unpack(await answer.blob()));
        tag = answer.headers.get("ETag") ?? "";
      }
      viewer.say(answer.status === 204 ? "Building…" : null);
    } catch {
      viewer.say("assetbuild does not answer, so this page is not being updated.");
      pause = RETRY;
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
