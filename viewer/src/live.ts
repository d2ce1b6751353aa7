// Under `--watch`: waits for the server's status to change, and fetches each new model.

import { signal } from "@preact/signals";
import { unpack } from "./model";
import { model, show } from "./state";

/** In milliseconds, after a question that got no answer. */
const RETRY = 1000;

interface Status {
  subject: string;
  model: string | null;
  building: string | null;
}

/** While a build is running, its latest step, which may be none yet. */
export const building = signal<string | null>(null);
export const isCutOff = signal(false);

let subject = "";
let modelTag = "";
let fetching: Promise<unknown> = Promise.resolve();

export async function follow(): Promise<never> {
  let statusTag = "";
  for (;;) {
    try {
      const answer = await fetch("/status", { headers: { "If-None-Match": statusTag } });
      const status: Status = await answer.json();
      subject = status.subject;
      await fetchModel(status.model);
      statusTag = answer.headers.get("ETag") ?? "";
      building.value = status.building;
      isCutOff.value = false;
    } catch {
      statusTag = "";
      isCutOff.value = true;
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

/** Shows the model with a tag, or a later one. Requests go one at a time, as each answer builds on the model before. */
export function fetchModel(tag: string | null): Promise<void> {
  const done = fetching.then(async () => {
    if (tag === null || tag === modelTag) return;
    const answer = await fetch("/model", { headers: { "If-None-Match": modelTag } });
    if (answer.status !== 200) return;
    const latest = await unpack(await answer.blob(), model.value);
    modelTag = answer.headers.get("ETag") ?? "";
    show(latest, subject);
  });
  fetching = done.catch(() => {});
  return done;
}
