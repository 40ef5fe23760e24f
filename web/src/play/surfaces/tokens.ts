// Coins, numbers in a row, the colours of Marbles, and any part at all as a fan of its moves.

import type { Literal } from "../../api";
import { el } from "../../dom";
import { t } from "../../words";
import { worthOf } from "../options";
import { type Maker, type Setting, type Surface, listOf } from "./surface";

const MOST_TOKENS = 60;

export const coins: Maker = ({ part, opening, options }) => {
  const headsIn = (data?: Literal): string[] => listOf(data).map(String);
  const places = [opening.data, ...options.map(({ after }) => after[0])]
    .flatMap((data) => listOf(data))
    .map((coin) => listOf(coin).map(Number));
  const span = (axis: number): number[] => {
    const all = [...new Set(places.map((place) => place.at(axis) ?? 1))];
    const [least, most] = [Math.min(1, ...all), Math.max(1, ...all)];
    return most > MOST_TOKENS ? [] : Array.from({ length: most - least + 1 }, (_, i) => least + i);
  };
  const rows = places[0]?.length === 2 ? span(0).map((row) => `${row},`) : [""];
  const columns = span(-1);
  if (rows.length === 0 || columns.length === 0) return null;
  const heads = headsIn(part.data);
  return {
    help: t.coinsHelp,
    waysOf: ({ after }) => {
      const next = headsIn(after[0]);
      const keys = [...heads, ...next].filter((one) => heads.includes(one) !== next.includes(one));
      return [{ keys, inAnyOrder: true }];
    },
    draw: (spot) => {
      const coin = (key: string): HTMLElement => {
        const face = heads.includes(key) ? "heads" : "tails";
        return spot(key, t.coin(key, face), `coin ${face}`, key);
      };
      const lines = rows.map((row) =>
        el("div", { class: "stones" }, ...columns.map((column) => coin(row + column))),
      );
      return el("div", { class: "heaps" }, ...lines);
    },
  };
};

export const numbers: Maker = ({ part }) => {
  const row = listOf(part.data).map(String);
  if (row.length > MOST_TOKENS) return null;
  return {
    help: t.numbersHelp,
    waysOf: ({ after }) =>
      [0, row.length - 1]
        .filter((end) => String(row.filter((_, i) => i !== end)) === String(after[0]))
        .map((end) => ({ keys: [`${end}`] })),
    draw: (spot) =>
      el(
        "div",
        { class: "stones" },
        ...row.map((number, i) => spot(`${i}`, t.numberAt(number, i + 1), "coin heads", number)),
      ),
  };
};

export const colours: Maker = ({ part, turns, last, options, players }) => {
  const rows = listOf(part.data).map((row) => listOf(row).map((count) => BigInt(String(count))));
  if (rows.length > MOST_TOKENS) return null;
  const pickOf = (colour: number) => turns.find(({ cells }) => cells[0] === colour);
  const held = (colour: number, player: number): bigint => {
    const [count = 0n, pick] = [rows[colour]?.[player], pickOf(colour)];
    return !pick ? count : pick.side === ["left", "right"][player] ? count - 1n : 0n;
  };
  const hand = (colour: number, player: number): HTMLElement => {
    const [had = 0n, has] = [rows[colour]?.[player], held(colour, player)];
    const dots = had > 12n ? "" : "●".repeat(Number(has)) + "○".repeat(Number(had - has));
    const count = el("b", {}, has === had ? `${has}` : `${had} → ${has}`);
    const picture = el("i", { "aria-hidden": true }, dots);
    return el("span", { class: "hand" }, `${players[player]} `, count, picture);
  };
  const totals = players.map((name, player) =>
    t.holds(name, String(rows.reduce((sum, _, colour) => sum + held(colour, player), 0n))),
  );
  return {
    help: t.marblesHelp,
    waysOf: ({ cells }) => [{ keys: cells.map(String) }],
    draw: (spot) => {
      const cards = rows.map((_, colour) => {
        const pick = pickOf(colour);
        const option = options.find(({ cells }) => cells[0] === colour);
        const card = spot(
          `${colour}`,
          "",
          `colour${pick && pick === last ? " last" : ""}`,
          el("strong", {}, t.colour(colour + 1)),
          hand(colour, 0),
          hand(colour, 1),
          pick && el("em", {}, t.pickedBy(pick.yours ? t.you : "Bouton")),
          option && worthOf(option),
        );
        card.style.setProperty("--hue", String((210 + 137 * colour) % 360));
        return card;
      });
      return el("div", { class: "marbles" }, ...cards, el("p", {}, totals.join(" ")));
    },
  };
};

export function fan({ part, options }: Setting): Surface {
  const shown = options.slice(0, MOST_TOKENS / 2);
  return {
    help: t.fanHelp,
    waysOf: (option) => (shown.includes(option) ? [{ keys: [option.move] }] : []),
    draw: (spot) => {
      const leaves = shown.map((option) => {
        const { action, leaves } = option.name;
        // The names of moves in a number say nothing to a player, so there it shows what is left.
        const words =
          action === "label" && leaves && typeof option.after[0] === "string"
            ? `→ ${option.after[0]}`
            : option.name.bare;
        return spot(option.move, words, "leaf", words);
      });
      const node = el("code", { class: "node" }, part.text);
      return el("div", { class: "fan" }, node, leaves.length > 0 && el("div", {}, ...leaves));
    },
  };
}
