// Drafts on their way to the server's disk, and back. Until the server has one, it is in the
// browser's storage, from where any later visit to this port sends it on.

import { type Failure, post } from "../api";
import * as storage from "../storage";

export interface Draft {
  /** It starts with the name of its view. */
  name: string;
  time: number;
  entries: Record<string, string>;
}

export interface Listing {
  folder: string;
  drafts: Draft[];
  next: number | null;
}

const PREFIX = "bouton-draft:";
const PAUSE = { usual: 200, afterFailure: 2000 };
/** Browsers send no more than 64 KiB from a page that is closing. */
const LAST_BYTES = 60_000;

const unsent = new Map<string, Draft>();
let latest = 0;
let isSending = false;
let failure: Failure | undefined;
let report: (failure: Failure | undefined) => void = () => {};

/** Those of any tab that the server does not have yet, the newest first. */
export function waiting(): Draft[] {
  const stored = storage.keys().filter((key) => key.startsWith(PREFIX));
  const others = stored.flatMap((key): Draft | [] => JSON.parse(storage.read(key) ?? "[]"));
  const all = [...others.filter(({ name }) => !unsent.has(name)), ...unsent.values()];
  return all.sort((a, b) => b.time - a.time);
}

async function send(draft: Draft): Promise<Failure | undefined> {
  const { error } = await post("keep", draft);
  if (error) return error;
  if (unsent.get(draft.name) === draft) unsent.delete(draft.name);
  const key = PREFIX + draft.name;
  if (storage.read(key) === JSON.stringify(draft)) storage.remove(key);
}

export async function sendWaiting(): Promise<void> {
  for (const draft of waiting()) await send(draft);
}

async function sendUnsent(): Promise<void> {
  isSending = true;
  while (unsent.size > 0) {
    failure = (await Promise.all([...unsent.values()].map(send))).find(Boolean);
    report(failure);
    await new Promise((done) => setTimeout(done, failure ? PAUSE.afterFailure : PAUSE.usual));
  }
  report((failure = undefined));
  isSending = false;
}

export function keep(name: string, entries: Draft["entries"]): void {
  latest = Math.max(latest + 1, Date.now());
  const draft = { name, time: latest, entries };
  unsent.set(name, draft);
  storage.write(PREFIX + name, JSON.stringify(draft));
  if (!isSending) void sendUnsent();
}

export async function newest(prefix: string): Promise<Draft | undefined> {
  const own = waiting().filter(({ name }) => name.startsWith(prefix));
  const { answer } = await post<Listing>("drafts", { prefix, "max-drafts": 1 });
  return [...own, ...(answer?.drafts ?? [])].sort((a, b) => b.time - a.time)[0];
}

/** Reports whether drafts are failing to be kept, and sends the last of them as the tab closes. */
export function guardDrafts(onChange: typeof report): void {
  report = onChange;
  window.addEventListener("beforeunload", (event) => {
    const bytes = new Blob([JSON.stringify([...unsent.values()])]).size;
    if (unsent.size > 0 && (failure || bytes > LAST_BYTES)) event.preventDefault();
  });
  window.addEventListener("pagehide", () => {
    for (const draft of unsent.values()) void post("keep", draft, true);
  });
}
