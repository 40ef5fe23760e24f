// What is said of a game: whose turn it is, the moves so far, and the move that lost it.

import type { Scene } from "../api";
import { sentences } from "../catalogue";
import { type Child, card, el } from "../dom";
import { t } from "../words";
import { briefly, inFull } from "./options";

export function reviewOf({ blunder, result, "all-reviewed": isWhole }: Scene): Child[] {
  if (!result || (!blunder && !isWhole)) return [];
  if (!blunder) return [el("p", {}, result === "loss" ? t.lostFromStart : t.noMistake)];
  const { turn, had, points, played, better } = blunder;
  const pair = (label: string, text: string): HTMLElement =>
    el("div", {}, el("dt", {}, label), el("dd", {}, text));
  return [
    el("p", {}, points ? t.costPoints(turn, points) : t.threwAway(turn, had)),
    el("dl", { class: "measures" }, pair(t.youPlayed, played), pair(t.betterWas, better)),
  ];
}

/** Always three lines, so that the picture under them stays where it is. */
export function statusOf(scene: Scene, whileNotYours: string): Child[] {
  const side = ["left", "right"][scene.players.indexOf(scene.you)];
  const facts = [
    scene.you && t.youAre(scene.you),
    scene.lead &&
      (scene.parts[0]?.shape === "colours" && !scene.result ? t.pickedLead : t.lead)(scene.lead),
    scene.certified && t.certified,
  ];
  const last = scene.turns.at(-1);
  const turn = scene["your-turn"] ? t.yourTurn : whileNotYours;
  return [
    el(
      "div",
      { class: "row" },
      el("h2", { class: "verdict" }, scene.result ? t.results[scene.result] : turn),
      el("span", {}, side && el("i", { class: `swatch by-${side}` }), sentences(...facts)),
    ),
    el(
      "p",
      { class: "muted" },
      `${scene.game.replace(/^rules/, t.position)}: `,
      el("code", {}, scene.position),
    ),
    el("p", {}, last && el("b", {}, `${last.yours ? t.you : "Bouton"}: `), last && briefly(last)),
  ];
}

export function historyOf({ turns, blunder }: Scene): Child {
  const items = turns.map((turn, index) => {
    const mark = blunder?.turn === index + 1 && el("span", { class: "worth loss" }, "✗");
    return el("li", {}, el("b", {}, turn.yours ? t.you : "Bouton"), " ", inFull(turn), " ", mark);
  });
  return items.length > 0 && card(t.history, el("ol", { class: "history" }, ...items));
}
