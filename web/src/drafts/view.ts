// The list of all that has been typed, from which any of it can be opened again.

import * as address from "../address";
import { Channel } from "../channel";
import { button, card, el, fill, row } from "../dom";
import { t } from "../words";
import { type Draft, type Listing, waiting } from "./store";
import { textOf } from "./typing";

export function draftsView(life: AbortSignal, go: address.Go): HTMLElement[] {
  const channel = new Channel(life);
  const list = el("ul", { class: "drafts", "aria-label": t.views.drafts });
  const [folder, end] = [el("p", { class: "muted" }), el("div")];
  const [names, seen] = [new Set<string>(), new Set<string>()];

  function add({ name, time, entries }: Draft): void {
    const view = address.OWNERS.find((one) => name.startsWith(`${one}-`));
    const text = [textOf(entries), entries.typed].join("\n").trim();
    // A draft that is empty by now hides the server's older copy too.
    const isOutdated = names.has(name);
    names.add(name);
    if (!view || !text || isOutdated || seen.has(view + text)) return;
    seen.add(view + text);
    const open = button(t.open, () => go(view, () => address.setPart(view, entries)));
    const when = new Date(time).toLocaleString(document.documentElement.lang);
    const heading = row(el("b", {}, t.views[view]), el("span", { class: "muted" }, when), open);
    list.append(el("li", {}, heading, el("pre", { tabindex: 0 }, text)));
  }

  async function load(from: number): Promise<void> {
    const unsent = from === 0 ? waiting() : [];
    const found = await channel.ask<Listing>("drafts", { from });
    [...unsent, ...(found?.drafts ?? [])].sort((a, b) => b.time - a.time).forEach(add);
    if (!found) return;
    const { next } = found;
    fill(folder, found.folder ? t.draftsAreIn(found.folder) : t.draftsAreHere);
    if (next !== null)
      fill(
        end,
        button(t.olderDrafts, () => void load(next)),
      );
    else fill(end, seen.size === 0 && el("p", {}, t.noDrafts));
  }

  void load(0);
  const box = card(t.draftsTitle, folder, list, channel.element, end);
  box.classList.add("wide");
  return [box];
}
