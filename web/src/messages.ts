// The solver's messages, as a page has to show them.

import type { Failure } from "./api";
import { type Child, el } from "./dom";
import { t } from "./words";

/** A line of the user's text, and the caret under it. */
const QUOTED = /^ *\d+ \| (.*)\n *\| ( *)\^.*$/m;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/;

export function messageOf({ kind, message }: Failure): string {
  return kind === "token" ? t.noToken : message || t.unreachable;
}

/** A mark on the letter itself stays in place however the line is wrapped. */
export function marked(line: string, index: number): HTMLElement {
  const letters = [...line];
  const mark = el("mark", {}, letters[index] ?? " ");
  return el("code", {}, letters.slice(0, index).join(""), mark, letters.slice(index + 1).join(""));
}

export function errorBox(heading: string, message: string, ...more: Child[]): HTMLElement {
  const [before = "", line, indent = "", after = ""] = message.split(QUOTED);
  let width = 0;
  const index = [...(line ?? "")].filter(
    (one) => (width += WIDE.test(one) ? 2 : 1) <= indent.length,
  );
  return el(
    "div",
    { class: "error" },
    el("p", {}, el("b", {}, `${heading} `), before.trim()),
    line !== undefined && marked(line, index.length),
    after.trim() && el("p", {}, after.trim()),
    ...more,
  );
}
