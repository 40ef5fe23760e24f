// Heaps of stones, and rows of pins that a move may break.

import type { Literal } from "../../api";
import { sentences } from "../../catalogue";
import { type Child, el } from "../../dom";
import { t } from "../../words";
import { type Maker, type Way, listOf } from "./surface";

const MOST_STONES = 100;
const MOST_HEAPS = 30;

function sizesIn(data: Literal | undefined): number[] | null {
  const isSmall = (item: Literal): item is number =>
    typeof item === "number" && item >= 0 && item <= MOST_STONES;
  const items = listOf(data);
  return items.length <= MOST_HEAPS && items.every(isSmall) ? items : null;
}

function heapRow(name: string, size: number, stones: Child[]): HTMLElement {
  const label = el("span", { class: "name" }, name, el("b", {}, String(size)));
  return el("div", { class: "heap" }, label, el("div", { class: "stones" }, ...stones));
}

export const heaps: Maker = ({ part, number, options }) => {
  const sizes = sizesIn(part.data);
  if (!sizes) return null;
  const nameOf = (index: number): string =>
    part.labels[index] ??
    (part.shape === "stairs" ? t.stair : t.heap)(Array.isArray(part.data) ? index + 1 : number);
  const waysOf = ({ after }: { after: Literal[] }): Way[] => {
    const left = after.length > 1 ? [] : listOf(after[0] ?? 0);
    const keys = sizes.flatMap((size, i) => (Number(left[i]) < size ? `${i}:${left[i]}` : []));
    return [{ keys, inAnyOrder: true }];
  };
  const isOfSeveral =
    part.labels.length === 0 && options.flatMap(waysOf).some(({ keys }) => keys.length > 1);
  return {
    help:
      part.shape === "stairs"
        ? t.stairsHelp
        : isOfSeveral
          ? sentences(t.stonesHelp, t.severalHelp)
          : t.stonesHelp,
    isEager: true,
    waysOf,
    draw: (spot) => {
      const rows = sizes.map((size, index) => {
        const stone = (_: unknown, left: number): HTMLElement =>
          spot(`${index}:${left}`, t.stone(nameOf(index), left), "stone");
        return heapRow(nameOf(index), size, Array.from({ length: size }, stone));
      });
      return el("div", { class: "heaps" }, ...rows);
    },
  };
};

function orders(items: number[]): number[][] {
  if (items.length < 2) return [items];
  return items.flatMap((first, i) =>
    orders(items.filter((_, other) => other !== i)).map((rest) => [first, ...rest]),
  );
}

/** The pins that fall lie after the first piece, or before a sole one. Other pieces part at gaps. */
function waysToLeave(size: number, pieces: number[]): Way[] {
  const taken = size - pieces.reduce((a, b) => a + b, 0);
  const run = (from: number): string[] => [...new Set([`${from}`, `${from + taken - 1}`])];
  if (taken < 0 || pieces.length > 4) return [];
  if (pieces.length < 2) return taken ? [{ keys: run(0) }, { keys: run(size - taken) }] : [];
  return orders(pieces).map(([first = 0, ...rest]) => {
    let end = first + taken;
    const gaps = rest.slice(0, -1).map((piece) => `gap ${(end += piece)}`);
    return { keys: [...(taken ? run(first) : [`gap ${first}`]), ...gaps] };
  });
}

export const pins: Maker = ({ part, number, options }) => {
  const size = sizesIn(part.data)?.[0];
  if (size === undefined) return null;
  const waysOf = ({ after }: { after: Literal[] }): Way[] =>
    waysToLeave(size, after.map(Number).filter(Boolean)).map((way) => ({
      ...way,
      inAnyOrder: true,
    }));
  const keys = new Set(options.flatMap(waysOf).flatMap((way) => way.keys));
  const hasGaps = [...keys].some((key) => key.startsWith("gap"));
  const name = t.heap(number);
  return {
    help: [hasGaps && t.gapsHelp, [...keys].some((key) => !key.startsWith("gap")) && t.pinsHelp]
      .filter(Boolean)
      .join(" "),
    confirmsByRepeat: true,
    waysOf,
    draw: (spot) => {
      const row = Array.from({ length: size }, (_, pin) => [
        hasGaps && pin > 0 && spot(`gap ${pin}`, t.gap(name, pin), "cut", "✂"),
        spot(`${pin}`, t.pin(name, pin + 1), "stone pin"),
      ]);
      return el("div", { class: "heaps", hidden: size === 0 }, heapRow(name, size, row.flat()));
    },
  };
};
