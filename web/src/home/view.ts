// The first screen: what Bouton does, the lessons, and a gallery of games that are ready to run.

import * as address from "../address";
import type { GameInfo } from "../api";
import { Channel } from "../channel";
import { button, el, fill, row } from "../dom";
import { EXAMPLES, aboutExample, chooseExample } from "../explore/examples";
import { LESSONS } from "../lessons/lessons";
import { setUpNamed } from "../play/setup";
import { t } from "../words";

function tile(name: string, about: string, ...actions: HTMLElement[]): HTMLElement {
  for (const action of actions) action.setAttribute("aria-label", `${action.textContent}: ${name}`);
  return el(
    "li",
    { class: "card" },
    el("h3", {}, name),
    el("p", { class: "muted" }, about),
    row(...actions),
  );
}

function shelf(title: string, tiles: HTMLElement[]): HTMLElement {
  return el("section", {}, el("h2", {}, title), el("ul", { class: "tiles" }, ...tiles));
}

export function homeView(life: AbortSignal, go: address.Go): HTMLElement[] {
  const channel = new Channel(life, () => void listGames());
  const builtIn = el("div");
  const play = (name: string, games: GameInfo[] = []): HTMLElement =>
    button(t.views.play, () => go("play", () => setUpNamed(name, games)));
  const explore = (name: string, guessed: string | null = null): void =>
    go("explore", () => {
      chooseExample(name);
      address.set({ guessed });
    });

  async function listGames(): Promise<void> {
    const { games = [] } = (await channel.ask<{ games: GameInfo[] }>("games", {})) ?? {};
    const tiles = games.map(({ name, rules }) => tile(name, rules, play(name, games)));
    fill(
      builtIn,
      games.length > 0 && shelf(t.builtInGames, [...tiles, tile(t.aSum, t.aboutSums, play("sum"))]),
    );
  }

  const lessons = (Object.keys(LESSONS) as (keyof typeof LESSONS)[]).map((name) => {
    const begin = (): void => go("lesson", () => address.setPart("lesson", { lesson: name }));
    return tile(
      t.lessons[name].title,
      t.lessons[name].teaser,
      button(t.beginLesson, begin, "primary"),
    );
  });
  const examples = [...EXAMPLES.keys()].map((name) =>
    tile(
      `${name}.py`,
      aboutExample(name),
      play(`${name}.py`),
      button(t.views.explore, () => explore(name)),
    ),
  );
  void listGames();
  return [
    el(
      "section",
      { class: "opening" },
      el(
        "div",
        {},
        el("h2", {}, t.tagline),
        el("p", {}, t.introduction),
        row(
          button(t.tryRules, () => explore("bash", "win"), "primary"),
          button(t.seeGallery, () => builtIn.scrollIntoView()),
        ),
      ),
      el("pre", { class: "card", tabindex: 0, lang: "en" }, EXAMPLES.get("bash")?.trim()),
    ),
    shelf(t.lessonsTitle, lessons),
    channel.element,
    builtIn,
    shelf(t.exampleGames, examples),
  ];
}
