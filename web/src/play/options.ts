// A list of moves, with what each is worth.

import type { MoveName, Option, Scene } from "../api";
import { sentences } from "../catalogue";
import { el } from "../dom";
import { t } from "../words";

const LONGEST_POSITION = 30;
const MARKS = { win: "✓", loss: "✗", draw: "=" };

/** Without the position that it leaves. */
export function briefly({ name }: { name: MoveName }): string {
  return name.brief;
}

/** With that position, unless it is too long to take in. */
export function inFull(move: { text: string; name: MoveName }): string {
  return move.name.leaves.length > LONGEST_POSITION ? briefly(move) : move.text;
}

/** Those that are listed in these very words. */
export function optionsCalled(words: string, options: Option[]): Option[] {
  const plain = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?<!\d)\s+|\s+(?!\d)/g, "");
  return options.filter((one) => [one.text, briefly(one)].map(plain).includes(plain(words)));
}

export function worthOf(option: Option): HTMLElement | null {
  if (!option.worth) return null;
  const { outcome, score, grundy } = option.worth;
  const number = score !== null ? ` · ${t.score} ${score}` : grundy ? ` · *${grundy}` : "";
  const text = `${MARKS[outcome]} ${t.outcomes[outcome]}${number}`;
  return el("span", { class: `worth ${outcome}` }, text);
}

/** Null if the scene has every move. */
export function cutNotice(scene: Scene): HTMLElement | null {
  if (scene["all-moves"] || scene.result) return null;
  const count = t.someMoves(scene.options.length, scene["move-count"], scene["all-counted"]);
  let best = scene["all-best"] ? t.withAllBest : t.withOneBest;
  if (scene.options.every(({ worth }) => worth?.outcome === "loss")) best = t.allLose;
  if (!scene.options[0]?.worth) best = "";
  return el("p", { class: "notice" }, sentences(count, best));
}

/** Without `choose`, the moves are only shown. */
export function optionList(options: Option[], choose?: (option: Option) => void): HTMLElement {
  const items = options.map((option) => {
    const content = [el("span", {}, inFull(option)), worthOf(option)];
    const item = choose
      ? el("button", { type: "button", onclick: () => choose(option) }, ...content)
      : el("div", {}, ...content);
    return el("li", {}, item);
  });
  return el("ul", { class: "options", "aria-label": t.moves }, ...items);
}
