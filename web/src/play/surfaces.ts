// A position as something to click: heaps, boards or marbles.
//
// Each thing that can be clicked has a key, and each move is a row of keys. So a surface knows
// nothing of the rules beyond the moves that the solver lists.

import type { Board, Literal, Option, Scene } from "../api";
import { type Child, el } from "../dom";
import { t } from "../words";
import { worthOf } from "./options";

const MOST_STONES = 100;
const GAMES_ON_A_TUPLE_OF_HEAPS = ["wythoff", "moore", "staircase"];

/** Makes a thing clickable, and shows whether it is chosen and whether it leads to a move. */
export type Spot = (key: string, label: string, kind: string, ...children: Child[]) => HTMLElement;

export interface Surface {
  help: string;
  keysOf(option: Option): string[];
  draw(spot: Spot): HTMLElement;
}

function sizesIn(items: Literal | undefined): number[] | null {
  const isSmall = (item: Literal): boolean => typeof item === "number" && item <= MOST_STONES;
  return Array.isArray(items) && items.length <= 30 && items.every(isSmall)
    ? (items as number[])
    : null;
}

function heaps(sizes: number[], after: (option: Option) => number[]): Surface {
  const heap = (spot: Spot, size: number, index: number): HTMLElement => {
    const stones = Array.from({ length: size }, (_, left) =>
      spot(`${index}:${left}`, t.stone(index + 1, left), "stone"),
    );
    const name = el("span", { class: "name" }, t.heap(index + 1), el("b", {}, String(size)));
    return el("div", { class: "heap" }, name, el("div", { class: "stones" }, ...stones));
  };
  return {
    help: t.stonesHelp,
    keysOf: (option) =>
      after(option).flatMap((left, index) =>
        left < (sizes[index] ?? 0) ? `${index}:${left}` : [],
      ),
    draw: (spot) => el("div", { class: "heaps" }, ...sizes.map((size, i) => heap(spot, size, i))),
  };
}

function drawBoard(board: Board, part: number, spot: Spot): HTMLElement {
  const grid = el("div", { class: "board" });
  grid.style.setProperty("--columns", String(board.columns));
  const edge = (text = ""): HTMLElement => el("span", { class: "edge", "aria-hidden": true }, text);
  const letters = board.cells.slice(0, board.columns).map(({ name }) => /^\D+|\d+/.exec(name)?.[0]);
  grid.append(edge(), ...letters.map(edge));
  board.cells.forEach(({ kind, label, name }, index) => {
    if (index % board.columns === 0) grid.append(edge(/\D(\d+)$/.exec(name)?.[1]));
    const piece = label && el("span", { class: "piece" }, label);
    grid.append(spot(`${part}:${index}`, `${name}, ${t.cells[kind]}`, `cell ${kind}`, piece));
  });
  return grid;
}

function boards(scene: Scene): Surface {
  return {
    help: t.boardHelp,
    keysOf: (option) => option.cells.map((cell) => `${option.part}:${cell}`),
    draw: (spot) =>
      el(
        "div",
        { class: "boards" },
        ...scene.parts.map(({ board }, part) => board && drawBoard(board, part, spot)),
      ),
  };
}

function marbles(scene: Scene, parameters: Record<string, string>): Surface | null {
  const [a = [], b = []] = [parameters.a, parameters.b].map((text) => text?.match(/\w+/g) ?? []);
  const picks = sizesIn(scene.parts[0]?.position);
  if (!picks || a.length > 30 || /\*/.test(`${parameters.a}${parameters.b}`)) return null;
  const keysOf = (option: Option): string[] => [String(sizesIn(option.into[0])?.at(-1))];
  const hand = (name: string, count = "0"): HTMLElement =>
    el(
      "span",
      { class: "hand" },
      `${name} `,
      el("b", {}, count),
      el("i", { "aria-hidden": true }, Number(count) <= 12 ? "●".repeat(Number(count)) : "●●●…"),
    );
  const colour = (spot: Spot, index: number): HTMLElement => {
    const turn = scene.turns[picks.indexOf(index)];
    const option = scene.options.find((one) => keysOf(one)[0] === String(index));
    const element = spot(
      String(index),
      `${t.colour(index + 1)}: Alice ${a[index]}, Bob ${b[index]}`,
      "colour",
      el("strong", {}, t.colour(index + 1)),
      hand("Alice", a[index]),
      hand("Bob", b[index]),
      turn && el("em", {}, t.pickedBy(turn.yours ? t.you : "Bouton")),
      option && worthOf(option),
    );
    element.style.setProperty("--hue", String((210 + 137 * index) % 360));
    return element;
  };
  return {
    help: t.marblesHelp,
    keysOf,
    draw: (spot) => el("div", { class: "marbles" }, ...a.map((_, index) => colour(spot, index))),
  };
}

/** Null where the game is played from its list of moves alone. */
export function surfaceFor(
  game: string | undefined,
  parameters: Record<string, string>,
  scene: Scene,
): Surface | null {
  if (scene.parts.some((part) => part.board)) return boards(scene);
  if (game === "marbles") return marbles(scene, parameters);
  const tuple = GAMES_ON_A_TUPLE_OF_HEAPS.includes(game ?? "") && sizesIn(scene.parts[0]?.position);
  if (tuple) return heaps(tuple, (option) => sizesIn(option.into[0]) ?? []);
  const sizes = game && sizesIn(scene.parts.map((part) => part.position));
  if (!sizes || sizes.some((size) => size < 0)) return null;
  const left = (option: Option): number => (sizesIn(option.into) ?? []).reduce((a, b) => a + b, 0);
  return heaps(sizes, (option) =>
    sizes.map((size, i) => (i === option.part ? left(option) : size)),
  );
}
