// Everything that is typed goes through here, into the address and into a draft.
//
// A draft follows the typing. A new one starts when the text has been changed in some other way, as
// by Back or an example, and when a good part of it is deleted. So the earlier text stays.

import * as address from "../address";
import { freshName } from "../names";
import { type Draft, keep, newest } from "./store";

type Entries = Draft["entries"];

interface Run {
  name: string;
  text: string;
  /** How things stood before the deleting that is going on. */
  deleting?: { entries: Entries; length: number; removed: number; isKept: boolean };
}

const MUCH = 10;
const runs = new Map<address.Owner, Run>();

/** What tells a draft from another, as it is shown. */
export function textOf(entries: Entries): string {
  const names = Object.keys(entries).filter((key) =>
    /^([dp]\.|position$|formula$|where$|layout$)/.test(key),
  );
  const settings = names
    .filter((key) => entries[key])
    .map((key) => `${key.replace(/^.\./, "")}: ${entries[key]}`);
  const { value, rules, example, game, "played.rules": played } = entries;
  return [value ?? rules ?? example ?? played ?? game, ...settings.sort()].join("\n").trim();
}

/** The numbers of letters that are removed and added, between the ends that the two share. */
function difference(before: string, after: string): [number, number] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [before.length - start - end, after.length - start - end];
}

export function typed(view: address.Owner, key: string, text: string): void {
  const newName = (): string => `${view}-${freshName()}`;
  const before = address.part(view);
  const after = { ...before, [key]: text };
  const last = runs.get(view);
  const run: Run = last?.text === textOf(before) ? last : { name: newName(), text: "" };
  const old = before[key] ?? "";
  const [removed, added] = difference(old, text);
  const deleting = run.deleting ?? {
    entries: before,
    length: old.length,
    removed: 0,
    isKept: false,
  };
  deleting.removed += removed;
  if (!deleting.isKept && deleting.removed >= Math.min(MUCH, Math.max(2, deleting.length / 2))) {
    keep(run.name, deleting.entries);
    deleting.isKept = true;
    run.name = newName();
  }
  runs.set(view, { name: run.name, text: textOf(after), deleting: added ? undefined : deleting });
  keep(run.name, after);
  address.set({ [key]: text });
}

/** If the address says nothing of the view, it carries on from its newest draft. */
export async function resume(view: address.Owner): Promise<void> {
  const isBlank = (): boolean => Object.keys(address.part(view)).length === 0;
  const draft = isBlank() && (await newest(`${view}-`));
  if (draft && isBlank()) address.setPart(view, draft.entries);
}
