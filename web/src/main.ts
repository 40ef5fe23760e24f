// The frame of the page: its header, and the view that the address names.

import * as backend from "#backend";
import * as address from "./address";
import { dock } from "./dock";
import { button, el, fill, select } from "./dom";
import { guardDrafts, sendWaiting } from "./drafts/store";
import { resume } from "./drafts/typing";
import { draftsView } from "./drafts/view";
import { exploreView } from "./explore/view";
import { homeView } from "./home/view";
import { lessonView } from "./lessons/view";
import { messageOf } from "./messages";
import { playView } from "./play/view";
import { prefer, preference } from "./preferences";
import { onNewToken } from "./token";
import { valuesView } from "./values/view";
import { speak, t } from "./words";
import "./style.css";

const VIEWS = {
  home: homeView,
  lesson: lessonView,
  play: playView,
  explore: exploreView,
  values: valuesView,
  drafts: draftsView,
};
type ViewName = keyof typeof VIEWS;
const TABS: ViewName[] = ["home", "play", "explore", "values", "drafts"];

const unsaved = el("div", { class: "unsaved", role: "alert" });
let life = new AbortController();

function header(current: ViewName): HTMLElement {
  const tabs = TABS.map((name) => {
    const tab = button(t.views[name], () => go(name));
    tab.dataset.key = name;
    if (name === current) tab.setAttribute("aria-current", "page");
    return tab;
  });
  const other = button(t.otherLanguage, () => {
    prefer("lang", preference("lang") === "zh" ? "en" : "zh");
    void render();
  });
  other.dataset.key = "language";
  const themes = Object.entries(t.themes);
  const theme = select(t.theme, themes, preference("theme"), (own) => prefer("theme", own));
  return el(
    "header",
    {},
    el("h1", {}, "Bouton"),
    el("nav", {}, ...tabs),
    el("div", { class: "settings" }, theme, other),
  );
}

function go(view: string, change?: () => void): void {
  const isOther = view !== address.view();
  address.beginStep();
  change?.();
  address.set({ view });
  void render(!change).then(() => isOther && scrollTo(0, 0));
}

async function render(isByTab = false): Promise<void> {
  life.abort();
  const { signal } = (life = new AbortController());
  const view = Object.hasOwn(VIEWS, address.view()) ? (address.view() as ViewName) : "home";
  document.querySelector("main")?.setAttribute("inert", "");
  if (view === "explore" || view === "values") await resume(view);
  if (signal.aborted) return;
  for (const key of ["lang", "theme"] as const) {
    // A link that was written to ask for one is heeded once.
    if (address.get(key)) prefer(key, address.get(key));
    address.set({ view, [key]: null });
  }
  speak(preference("lang"));
  document.title = `${t.views[view]} · Bouton`;
  dock.setAttribute("aria-label", t.working);
  const content = VIEWS[view](signal, go, isByTab);
  fill(document.body, header(view), unsaved, el("main", { class: view }, ...content), dock);
}

async function start(): Promise<void> {
  await backend.start();
  guardDrafts((failure) => {
    const text = failure
      ? `${backend.IS_SITE ? t.notKept : t.unsaved(location.port)} ${messageOf(failure)}`
      : "";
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
