// What answers the page on the static site, in place of served.ts: the routes of the server, but in
// the browser.

import type { Draft } from "../drafts/store";
import { Job } from "./jobs";
import { engine } from "./programs";
import * as shelf from "./shelf";

export const IS_SITE: boolean = true;

const jobs = new Map<unknown, Job>();

export async function send(route: string, body: object): Promise<object> {
  const { channel = Symbol(), ...rest } = body as { channel?: string };
  if (route === "offer") return { offer: null };
  if (route === "progress") return { running: false, ...jobs.get(channel)?.progress };
  if (route === "cancel") return (jobs.get(channel)?.cancel(), { cancelled: true });
  if (route === "keep" || route === "drafts") {
    const work = route === "keep" ? shelf.keep(body as Draft) : shelf.list(rest);
    return work.catch((error) => ({ error: { kind: "input", message: String(error) } }));
  }
  const job = new Job(route, rest);
  jobs.set(channel, job);
  return job.run().finally(() => jobs.delete(channel));
}

/** A host without HTTPS has no service workers. The page then works offline only while it is open. */
export async function start(): Promise<void> {
  void engine.get().then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}));
}
