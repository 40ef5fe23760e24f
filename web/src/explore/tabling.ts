// The step that shows the values over a domain, the moves of one cell, and saves them.

import * as address from "../address";
import type { Columns, Outline, Scene } from "../api";
import { Channel } from "../channel";
import { reveal } from "../dock";
import { button, download, el, fill, row, select } from "../dom";
import { setUpFrom } from "../play/explored";
import { cutNotice, optionList } from "../play/options";
import { t } from "../words";
import { subjectAt, subjectOf } from "./domain";
import { currentRules } from "./examples";
import { gridOf } from "./grid";
import { describeEntry, plotOf, plotsFor } from "./plot";

export function tableRequest(outline: Outline, format: string): object {
  const quantity = address.get("for");
  const fields = quantity ? [quantity === "win" ? "outcome" : quantity] : [];
  return { ...subjectOf(outline), fields, format };
}

export class Tabling {
  readonly display: HTMLElement;
  readonly saves: HTMLElement;
  readonly figure = el("div", { class: "figure" });
  readonly cell = el("div", { class: "cell-moves" });
  private readonly listing: Channel;
  private readonly saving: Channel;
  private readonly savePicture = button(t.saveSvg, () => void this.save("svg"));
  private figureLife = new AbortController();
  private found: { outline: Outline; table: Columns } | undefined;

  constructor(
    life: AbortSignal,
    private go: address.Go,
  ) {
    this.listing = new Channel(life);
    this.saving = new Channel(life);
    life.addEventListener("abort", () => this.figureLife.abort());
    this.display = select(t.display, Object.entries(t.displays), address.get("display"), (own) => {
      address.set({ display: own || null });
      this.draw();
    });
    const saveCsv = button(t.saveCsv, () => void this.save("csv"));
    this.saves = el("div", {}, row(saveCsv, this.savePicture), this.saving.element);
  }

  /** What it shows is about to be out of date. */
  clear(): void {
    this.found = undefined;
    this.figure.inert = true;
    this.listing.stop();
    fill(this.cell);
  }

  follow(outline: Outline, table: Columns): void {
    this.found = { outline, table };
    this.draw();
    if (address.get("cell")) void this.showMoves(Number(address.get("cell")));
  }

  private draw(): void {
    if (!this.found) return;
    const { outline, table } = this.found;
    const plots = plotsFor(table);
    const wish = address.get("display") || (plots[0] ?? "table");
    const choose = (entry: number): void => void this.showMoves(entry, true);
    this.figureLife.abort();
    this.figureLife = new AbortController();
    this.figure.inert = false;
    this.savePicture.hidden = !plots.includes(wish);
    const mover = subjectOf(outline).first === "right" ? t.right : t.left;
    fill(
      this.figure,
      table.seed !== null && el("p", { class: "notice" }, t.sampled(table.seed)),
      wish !== "table" && !plots.includes(wish) && el("p", { class: "muted" }, t.needsNumbers),
      plots.includes(wish)
        ? plotOf(table, wish === "heat", this.figureLife.signal, choose)
        : gridOf(table, choose),
      el("p", { class: "muted" }, outline.partizan ? t.valuesFor(mover) : t.valuesForMover),
    );
  }

  private async showMoves(entry: number, isPressed = false): Promise<void> {
    if (!this.found || this.found.table.losing[entry] === undefined) return;
    const { outline, table } = this.found;
    address.set({ cell: String(entry) });
    const subject = subjectAt(outline, table, entry);
    fill(this.cell, el("h3", {}, t.movesAt(describeEntry(table, entry))), this.listing.element);
    const scene = await this.listing.ask<Scene>("play", { ...subject, worths: true });
    if (!scene) return;
    const play = (): void => this.go("play", () => setUpFrom(subjectOf(outline), subject));
    const wins = scene.options.filter(({ worth }) => worth?.outcome === "win");
    const list = optionList([...new Set([...wins, ...scene.options])]);
    if (scene.options.length === 0) this.cell.append(el("p", {}, t.noMoves));
    else this.cell.append(cutNotice(scene) ?? "", button(t.playFromHere, play), list);
    if (isPressed) reveal(this.cell);
  }

  /** It asks for the table itself, and so needs none on show. */
  private async save(ending: string): Promise<void> {
    const outline = await this.saving.ask<Outline>("outline", { rules: currentRules() });
    if (!outline) return;
    const format = ending === "svg" && address.get("display") === "scatter" ? "scatter" : ending;
    const file = await this.saving.ask<{ text: string; seed: number | null }>(
      "table",
      tableRequest(outline, format),
    );
    if (!file) return;
    download(`${file.seed === null ? "table" : `sample-seed-${file.seed}`}.${ending}`, file.text);
  }
}
