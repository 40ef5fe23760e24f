// A game against the solver. The address holds its moves, and each request plays them again.

import * as address from "../address";
import { type GameInfo, type Scene, post } from "../api";
import { Channel } from "../channel";
import { type Child, button, card, checkbox, debounced, el, fill, prose, row } from "../dom";
import { t } from "../words";
import { offerMoves } from "./choosing";
import { drawSetup, subject } from "./setup";
import { surfaceFor } from "./surfaces";

function review({ blunder, result }: Scene): Child[] {
  if (!blunder) return [el("p", {}, result === "loss" ? t.lostFromStart : t.noMistake)];
  const { turn, had, points, played, better } = blunder;
  const pair = (name: string, move: string): HTMLElement =>
    el("div", {}, el("dt", {}, name), el("dd", {}, t.move(move)));
  return [
    el("p", {}, points ? t.costPoints(turn, points) : t.threwAway(turn, had)),
    el("dl", { class: "measures" }, pair(t.youPlayed, played), pair(t.betterWas, better)),
  ];
}

function statusOf(scene: Scene): Child[] {
  const facts = [scene.you && t.youAre(scene.you), scene.lead && t.lead(scene.lead)];
  const last = scene.turns.at(-1);
  return [
    el("h2", { class: "verdict" }, scene.result ? t.results[scene.result] : t.yourTurn),
    el("p", { class: "muted" }, `${scene.game}: `, el("code", {}, scene.position)),
    facts.some(Boolean) && el("p", {}, facts.filter(Boolean).join(" ")),
    last && !last.yours && el("p", {}, el("b", {}, "Bouton: "), t.move(last.text)),
    ...(scene.result ? review(scene) : []),
  ];
}

function historyOf({ turns, blunder }: Scene): Child {
  const items = turns.map(({ yours, text }, index) => {
    const mark = blunder?.turn === index + 1 && el("span", { class: "worth loss" }, "✗");
    return el("li", {}, el("b", {}, yours ? t.you : "Bouton"), " ", t.move(text), " ", mark);
  });
  return items.length > 0 && card(t.history, el("ol", { class: "history" }, ...items));
}

export function playView(life: AbortSignal): HTMLElement[] {
  const channel = new Channel(life);
  const setup = el("div");
  const status = el("div", { "aria-live": "polite", tabindex: -1 });
  const places = { surface: el("div", { class: "surface" }), list: el("div") };
  const [why, history, more] = [el("div"), el("div"), el("p", { class: "muted" })];
  const typed = el("input", { type: "text", "aria-label": t.typeMove, placeholder: t.typeMove });
  const form = el("form", { class: "row" }, typed, el("button", {}, t.playIt));
  const movesCard = card(t.moves, places.list, more, form);
  let turns: Scene["turns"] = [];

  const isOn = (key: string): boolean => address.get(key) === "1";
  const movesSoFar = (): string[] => address.get("moves").split(".").filter(Boolean);

  function show(scene: Scene): void {
    const hadFocus = document.activeElement;
    turns = scene.turns;
    const moves = turns.map((turn) => turn.move);
    address.set({ moves: moves.join(".") || null });
    fill(status, ...statusOf(scene));
    const { game, parameters } = subject();
    offerMoves(surfaceFor(game, parameters, scene), scene.options, places, (move) => {
      void update([...moves, String(move + 1)]);
    });
    movesCard.hidden = scene.result !== null;
    fill(more, !scene["all-moves"] && t.moreMoves);
    const verdict = scene.prospect && el("p", {}, el("b", {}, t.prospects[scene.prospect]));
    fill(why, scene.explanation && card(t.why, verdict, prose(scene.explanation)));
    fill(history, historyOf(scene));
    undo.disabled = !turns.some((turn) => turn.yours);
    if (hadFocus !== document.body && document.activeElement === document.body) {
      status.focus({ preventScroll: true });
    }
  }

  async function update(moves = movesSoFar()): Promise<void> {
    const wishes = { worths: isOn("worths"), explain: isOn("why") };
    const scene = await channel.ask<Scene>("play", { ...subject(), moves, ...wishes });
    if (scene) {
      typed.value = "";
      show(scene);
    }
  }

  /** The moves on show belong to the game before. */
  function leaveGame(): void {
    channel.stop();
    for (const place of [status, places.surface, places.list, why, history]) fill(place);
    undo.disabled = true;
  }

  const undo = button(t.undo, () => {
    const kept = turns.slice(0, turns.map((turn) => turn.yours).lastIndexOf(true));
    void update(kept.map((turn) => turn.move));
  });
  const toggle = (label: string, key: string): HTMLElement =>
    checkbox(label, isOn(key), (on) => {
      address.set({ [key]: on ? "1" : null });
      void update();
    });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (typed.value.trim()) void update([...movesSoFar(), typed.value.trim()]);
  });
  const restartBy = (start: () => void) => (): void => {
    leaveGame();
    start();
  };
  const changed = { now: restartBy(update), soon: restartBy(debounced(life, update)) };
  void post<{ games: GameInfo[] }>("games", {}).then(({ answer }) => {
    drawSetup(setup, answer?.games ?? [], changed);
  });
  void update();

  const restart = button(t.restart, () => void update([]));
  const controls = row(undo, restart, toggle(t.showWorths, "worths"), toggle(t.showWhy, "why"));
  return [
    el("section", { class: "card wide" }, setup),
    el(
      "div",
      { class: "column" },
      card("", status, channel.element, places.surface, controls),
      movesCard,
    ),
    el("div", { class: "column" }, why, history),
  ];
}
