// A list of moves, with what each is worth.

import type { Option } from "../api";
import { el } from "../dom";
import { t } from "../words";

const MARKS = { win: "✓", loss: "✗", draw: "=" };

export function worthOf(option: Option): HTMLElement | null {
  if (!option.worth) return null;
  const { outcome, score, grundy } = option.worth;
  const number = score !== null ? ` · ${t.score} ${score}` : grundy ? ` · *${grundy}` : "";
  const text = `${MARKS[outcome]} ${t.outcomes[outcome]}${number}`;
  return el("span", { class: `worth ${outcome}` }, text);
}

/** Without `choose`, the moves are only shown. */
export function optionList(options: Option[], choose?: (option: Option) => void): HTMLElement {
  const items = options.map((option) => {
    const content = [el("span", {}, t.move(option.text)), worthOf(option)];
    const item = choose
      ? el("button", { type: "button", onclick: () => choose(option) }, ...content)
      : el("div", {}, ...content);
    return el("li", {}, item);
  });
  return el("ul", { class: "options", "aria-label": t.moves }, ...items);
}
