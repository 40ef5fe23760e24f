// Narrows the moves down as things are clicked, until one is left.

import type { Option, Scene } from "../api";
import { sentences } from "../catalogue";
import { button, el, fill } from "../dom";
import { t } from "../words";
import { briefly, optionList, worthOf } from "./options";
import { surfacesOf } from "./surfaces/parts";
import type { Spot, Way } from "./surfaces/surface";

const MOST_FINISHERS = 12;

interface Route extends Way {
  option: Option;
}

function fits({ keys, inAnyOrder }: Way, chosen: string[]): boolean {
  return chosen.every((key, i) => (inAnyOrder ? keys.includes(key) : keys[i] === key));
}

function nextKeys({ keys, inAnyOrder }: Way, chosen: string[]): string[] {
  if (inAnyOrder) return keys.filter((key) => !chosen.includes(key));
  return keys.slice(chosen.length, chosen.length + 1);
}

const optionsOf = (routes: Route[]): Option[] => [...new Set(routes.map(({ option }) => option))];

export function offerMoves(
  scene: Scene,
  places: { surface: HTMLElement; list: HTMLElement },
  play: (option: Option) => void,
): void {
  const surfaces = surfacesOf(scene);
  const routes = scene.options.flatMap((option) =>
    (surfaces[option.part]?.waysOf(option) ?? [])
      .filter(({ keys }) => keys.length > 0)
      .map((way) => ({ ...way, option, keys: way.keys.map((key) => `${option.part}/${key}`) })),
  );
  const drawn = new Set(optionsOf(routes));
  const undrawn = scene.options.filter((option) => !drawn.has(option));
  const fitting = (chosen: string[]): Route[] => routes.filter((one) => fits(one, chosen));
  const opens = (some: Route[], chosen: string[]): Set<string> =>
    new Set(some.flatMap((route) => nextKeys(route, chosen)));
  const firstKeys = opens(routes, []);

  function click(key: string, chosen: string[], isDouble: boolean): void {
    const single = fitting(chosen).find(({ keys }) => String(keys) === key);
    if (String(chosen) === key && single && surfaces[single.option.part]?.confirmsByRepeat) {
      return play(single.option);
    }
    if (isDouble) return;
    const goesOn = opens(fitting(chosen), chosen).has(key);
    if (!goesOn && (chosen.includes(key) || !firstKeys.has(key))) return show([]);
    const next = goesOn ? [...chosen, key] : [key];
    const left = fitting(next);
    const [only, other] = optionsOf(left);
    const isWhole = left.some(({ keys }) => keys.length === next.length);
    const isEager = only && surfaces[only.part]?.isEager;
    // A click that only drops an earlier choice makes no move.
    if (only && !other && (isWhole || isEager) && (goesOn || chosen.length === 0)) play(only);
    else show(next);
  }

  function finishers(options: Option[]): HTMLElement[] {
    return options.map((option) => {
      const finisher = button(briefly(option), () => play(option), "finisher");
      finisher.append(" ", worthOf(option) ?? "");
      return finisher;
    });
  }

  function show(chosen: string[]): void {
    const left = fitting(chosen);
    const open = opens(left, chosen);
    const wins = left.filter(({ option }) => option.worth?.outcome === "win");
    const winning = opens(wins, chosen);
    const spotIn =
      (part: number): Spot =>
      (own, label, kind, ...children) => {
        const key = `${part}/${own}`;
        const isLive = open.has(key) || chosen.includes(key);
        const attributes = {
          type: "button",
          class: `spot ${kind}${open.has(key) ? " open" : ""}${winning.has(key) ? " winning" : ""}`,
          "data-key": key,
          "aria-label":
            label && winning.has(key) ? `${label}: ${t.outcomes.win}` : label || undefined,
          "aria-pressed": chosen.includes(key),
          "aria-disabled": !isLive,
          tabindex: isLive ? 0 : -1,
          onclick: (event: Event) => click(key, chosen, (event as MouseEvent).detail > 1),
        };
        return el("button", attributes, ...children);
      };
    const isMixed =
      new Set(scene.opening.map(({ shape }) => shape)).size > 1 ||
      scene.opening.some(({ summand }) => summand);
    const parts = surfaces.map((surface, index) => {
      const caption = `${t.part(index + 1)}: ${scene.parts[index]?.text}`;
      const drawing = surface.draw(spotIn(index));
      const label = isMixed && el("p", { class: "muted" }, caption);
      return el("div", { class: "part", hidden: drawing.hidden }, label, drawing);
    });
    if (parts.every((part) => part.hidden)) parts.splice(0, Infinity, el("div", {}, t.nothingLeft));
    const whole = optionsOf(left.filter(({ keys }) => keys.length === chosen.length));
    const offered = chosen.length > 0 ? whole : undrawn.slice(0, MOST_FINISHERS);
    const helps = new Set(scene.options.map(({ part }) => surfaces[part]?.help));
    const onward = open.size === 0 ? t.pickOne : whole.length > 0 ? t.finishOrGoOn : t.goOn;
    fill(
      places.surface,
      el("div", { class: "parts" }, ...parts),
      el("p", { class: "muted" }, sentences(...helps)),
      el(
        "div",
        { class: "row" },
        chosen.length > 0 && el("span", { class: "onward" }, onward),
        ...finishers(offered),
        chosen.length > 0 && button(t.chooseAnew, () => show([])),
      ),
    );
    fill(places.list, optionList(chosen.length > 0 ? optionsOf(left) : scene.options, play));
  }

  show([]);
}
