// The frame of the page: its header, and the view that the address names.

import * as address from "./address";
import { button, el, fill, select } from "./dom";
import { exploreView } from "./explore/view";
import { playView } from "./play/view";
import { valuesView } from "./values";
import { speak, t } from "./words";
import "./style.css";

const VIEWS = { play: playView, explore: exploreView, values: valuesView };
type ViewName = keyof typeof VIEWS;

let life = new AbortController();

function header(current: ViewName, language: string): HTMLElement {
  const change = (key: string) => (value: string) => {
    address.set({ [key]: value });
    render();
  };
  const tabs = (Object.keys(VIEWS) as ViewName[]).map((name) => {
    const tab = button(t.views[name], () => go(name));
    tab.dataset.key = name;
    if (name === current) tab.setAttribute("aria-current", "page");
    return tab;
  });
  const other = button(t.otherLanguage, () => change("lang")(language === "zh" ? "en" : "zh"));
  other.dataset.key = "language";
  return el(
    "header",
    {},
    el("h1", {}, "Bouton", el("small", {}, t.tagline)),
    el("nav", {}, ...tabs),
    el(
      "div",
      { class: "settings" },
      select(t.theme, Object.entries(t.themes), address.get("theme", "auto"), change("theme")),
      other,
    ),
  );
}

function go(view: string): void {
  address.beginStep();
  address.set({ view });
  render();
}

function render(): void {
  life.abort();
  life = new AbortController();
  const language = address.get("lang", navigator.language.slice(0, 2));
  speak(language);
  document.documentElement.dataset.theme = address.get("theme", "auto");
  const named = address.get("view");
  const view = Object.hasOwn(VIEWS, named) ? (named as ViewName) : "play";
  document.title = `${t.views[view]} · Bouton`;
  const content = VIEWS[view](life.signal, go);
  fill(document.body, header(view, language), el("main", { class: view }, ...content));
}

function start(): void {
  address.load();
  render();
}

window.addEventListener("popstate", start);
start();
