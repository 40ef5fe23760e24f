// The frame of the page: its header, and the view that the address names.

import * as address from "./address";
import { post } from "./api";
import { messageOf } from "./channel";
import { button, el, fill, select } from "./dom";
import { guardDrafts, sendWaiting } from "./drafts/store";
import { resume } from "./drafts/typing";
import { draftsView } from "./drafts/view";
import { exploreView } from "./explore/view";
import { playView } from "./play/view";
import { adoptToken, onNewToken } from "./token";
import { valuesView } from "./values";
import { speak, t } from "./words";
import "./style.css";

const VIEWS = { play: playView, explore: exploreView, values: valuesView, drafts: draftsView };
type ViewName = keyof typeof VIEWS;

const unsaved = el("div", { class: "unsaved", role: "alert" });
let life = new AbortController();

function header(current: ViewName, language: string): HTMLElement {
  const change = (key: string) => (value: string) => {
    address.set({ [key]: value });
    void render();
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

function go(view: string, change?: () => void): void {
  address.beginStep();
  change?.();
  address.set({ view });
  void render(!change);
}

async function render(isByTab = false): Promise<void> {
  life.abort();
  const { signal } = (life = new AbortController());
  const named = address.get("view");
  const view = Object.hasOwn(VIEWS, named) ? (named as ViewName) : "play";
  document.querySelector("main")?.setAttribute("inert", "");
  if (view === "explore" || view === "values") await resume(view);
  if (signal.aborted) return;
  const language = address.get("lang", navigator.language.slice(0, 2));
  speak(language);
  document.documentElement.dataset.theme = address.get("theme", "auto");
  document.title = `${t.views[view]} · Bouton`;
  const content = VIEWS[view](signal, go, isByTab);
  fill(document.body, header(view, language), unsaved, el("main", { class: view }, ...content));
}

async function start(): Promise<void> {
  await adoptToken(async () => (await post("progress", {})).error?.kind !== "token");
  guardDrafts((failure) => {
    const text = failure ? `${t.unsaved(location.port)} ${messageOf(failure)}` : "";
    if (text !== unsaved.textContent) fill(unsaved, text && el("p", { class: "error" }, text));
  });
  window.addEventListener("popstate", () => {
    address.follow();
    void render();
  });
  onNewToken(() => void render());
  void sendWaiting();
  address.load();
  await render();
}

void start();
