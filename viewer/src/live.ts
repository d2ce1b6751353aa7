// Under `--watch`: asks the server for the model whenever it has a new one.

import { unpack } from "./model";
import type { Viewer } from "./viewer";

/** In milliseconds: between questions, and after one that got no answer. */
const POLL = 300;
const RETRY = 2000;

export async function follow(viewer: Viewer): Promise<never> {
  let tag = "";
  for (;;) {
    const answer = await ask(tag).catch(() => null);
    if (answer?.status === 200) {
      viewer.show(await unpack(answer.body));
      tag = answer.tag;
    }
    if (answer) viewer.say(answer.status === 204 ? "Building…" : null);
    else viewer.say("assetbuild does not answer, so this page is not being updated.");
    await new Promise((resume) => setTimeout(resume, answer ? POLL : RETRY));
  }
}

/** `known` is the entity tag of the model on show. */
async function ask(known: string): Promise<{ status: number; tag: string; body: Blob }> {
  const answer = await fetch("/model", { headers: known ? { "If-None-Match": known } : {} });
  return { status: answer.status, tag: answer.headers.get("ETag") ?? "", body: await answer.blob() };
}
