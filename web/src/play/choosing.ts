// Narrows the moves down as things are clicked, until one is left.

import type { Option } from "../api";
import { button, el, fill } from "../dom";
import { t } from "../words";
import { optionList } from "./options";
import type { Spot, Surface } from "./surfaces";

export function offerMoves(
  surface: Surface | null,
  options: Option[],
  places: { surface: HTMLElement; list: HTMLElement },
  play: (option: Option) => void,
): void {
  const keys = new Map(options.map((option) => [option, surface?.keysOf(option) ?? []]));
  const keysOf = (option: Option): string[] => keys.get(option) ?? [];

  /** Those that start with these keys; or failing any, those that have them in another order. */
  function fitting(chosen: string[]): Option[] {
    const inOrder = options.filter((one) => chosen.every((key, i) => keysOf(one)[i] === key));
    const anyOrder = options.filter((one) => chosen.every((key) => keysOf(one).includes(key)));
    return chosen.length > 1 && inOrder.length > 0 ? inOrder : anyOrder;
  }

  function click(key: string, chosen: string[]): void {
    const longer = [...chosen, key];
    const comesAgain = options.some((one) => longer.every((own, i) => keysOf(one)[i] === own));
    if (chosen.includes(key) && !comesAgain) return show([]);
    const next = fitting(longer).length > 0 ? longer : [key];
    const [only, ...others] = fitting(next);
    if (only && others.length === 0 && keysOf(only).length === next.length) {
      play(only);
    } else {
      show(only ? next : []);
    }
  }

  function show(chosen: string[]): void {
    const left = fitting(chosen);
    const open = new Set(left.flatMap(keysOf));
    const winning = new Set(left.filter((one) => one.worth?.outcome === "win").flatMap(keysOf));
    const spot: Spot = (key, label, kind, ...children) => {
      const attributes = {
        type: "button",
        class: `${kind}${winning.has(key) ? " winning" : ""}`,
        "data-key": key,
        "aria-label": winning.has(key) ? `${label}: ${t.outcomes.win}` : label,
        "aria-pressed": chosen.includes(key),
        "aria-disabled": !open.has(key),
        tabindex: open.has(key) ? 0 : -1,
        onclick: () => click(key, chosen),
      };
      return el("button", attributes, ...children);
    };
    const help = options.length > 0 && el("p", { class: "muted" }, surface?.help);
    fill(places.surface, surface?.draw(spot), surface && help);
    fill(
      places.list,
      optionList(left, play),
      chosen.length > 0 && button(t.allMoves, () => show([])),
    );
  }

  show([]);
}
