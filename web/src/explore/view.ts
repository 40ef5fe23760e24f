// Rules on one side, and on the other a picture of their values that follows the typing.

import * as address from "../address";
import type { Columns, Outline, Scene } from "../api";
import { Channel } from "../channel";
import { button, card, debounced, download, el, fill, row, select } from "../dom";
import { optionList } from "../play/options";
import { setUp } from "../play/setup";
import { t } from "../words";
import { domainInputs, subjectAt, subjectOf } from "./domain";
import { makeEditor, markError } from "./editor";
import { EXAMPLES, chooseExample, currentExample, currentRules } from "./examples";
import { Formulas } from "./formulas";
import { gridOf } from "./grid";
import { describeEntry, plotOf, plotsFor } from "./plot";

class Explorer {
  private readonly tabling: Channel;
  private readonly listing: Channel;
  private readonly saving: Channel;
  private readonly formulas: Formulas;
  private readonly refreshSoon: () => void;
  private readonly editor = makeEditor(currentRules(), (rules) => this.edited(rules));
  private readonly examples = el("div");
  private readonly inputs = row();
  private readonly ruleError = el("div", { role: "status" });
  private readonly figure = el("div", { class: "figure" });
  private readonly cell = el("div");
  private figureLife = new AbortController();
  private found: { outline: Outline; table: Columns } | undefined;
  private inputsAreFor = "";

  constructor(
    life: AbortSignal,
    private go: (view: string) => void,
  ) {
    this.tabling = new Channel(life);
    this.listing = new Channel(life);
    this.saving = new Channel(life);
    this.formulas = new Formulas(life);
    this.refreshSoon = debounced(life, () => void this.refresh());
    life.addEventListener("abort", () => {
      this.editor.destroy();
      this.figureLife.abort();
    });
    this.drawExamples();
    void this.refresh();
  }

  columns(): HTMLElement[] {
    const help = (text: string): HTMLElement => el("p", { class: "muted" }, text);
    const saveRules = button(t.saveRules, () => download("rules.py", currentRules()));
    const quantity = select(t.quantity, Object.entries(t.quantities), address.get("for"), (own) => {
      address.set({ for: own || null });
      this.changed();
    });
    const display = select(t.display, Object.entries(t.displays), address.get("display"), (own) => {
      address.set({ display: own || null });
      this.drawFigure();
    });
    const saves = [
      button(t.saveCsv, () => void this.save("csv")),
      button(t.saveSvg, () => void this.save("svg")),
    ];
    const notices = [this.tabling.element, this.saving.element];
    return [
      el(
        "div",
        { class: "column" },
        card(
          t.rules,
          row(this.examples, saveRules),
          this.editor.dom,
          this.ruleError,
          help(t.editorHelp),
        ),
        card(t.domain, this.inputs, help(t.domainHelp)),
        this.formulas.element,
      ),
      el(
        "div",
        { class: "column" },
        card("", row(quantity, display, ...saves), ...notices, this.figure),
        this.cell,
      ),
    ];
  }

  private drawExamples(): void {
    const names = [...EXAMPLES.keys()].map((name): [string, string] => [name, name]);
    if (!currentExample()) names.unshift(["", t.ownRules]);
    const choose = (name: string): void => {
      chooseExample(name);
      this.go("explore");
    };
    fill(this.examples, select(t.example, names, currentExample(), choose));
  }

  private edited(rules: string): void {
    address.set({ rules });
    this.drawExamples();
    this.changed();
  }

  private changed(): void {
    address.set({ cell: null, guessed: null });
    this.found = undefined;
    this.figure.inert = true;
    this.tabling.stop();
    this.listing.stop();
    this.formulas.clear();
    fill(this.cell);
    this.refreshSoon();
  }

  private tableRequest(outline: Outline, format: string): object {
    const quantity = address.get("for");
    const fields = quantity ? [quantity === "win" ? "outcome" : quantity] : [];
    return { ...subjectOf(outline), fields, format };
  }

  private async refresh(): Promise<void> {
    const outline = await this.tabling.ask<Outline>("outline", { rules: currentRules() });
    if (outline && this.inputsAreFor !== JSON.stringify(outline)) {
      this.inputsAreFor = JSON.stringify(outline);
      fill(this.inputs, ...domainInputs(outline, () => this.changed()));
    }
    const table =
      outline && (await this.tabling.ask<Columns>("table", this.tableRequest(outline, "columns")));
    if (table === null) return;
    const error = this.tabling.error;
    markError(this.editor, error);
    fill(this.ruleError, ...(error?.line ? this.tabling.element.children : []));
    if (!outline || !table) return;
    this.found = { outline, table };
    this.drawFigure();
    this.formulas.follow(subjectOf(outline), table.fields[0]);
    if (address.get("cell")) void this.showMoves(Number(address.get("cell")));
  }

  private drawFigure(): void {
    if (!this.found) return;
    const { table } = this.found;
    const plots = plotsFor(table);
    const wish = address.get("display") || (plots[0] ?? "table");
    const choose = (entry: number): void => void this.showMoves(entry);
    this.figureLife.abort();
    this.figureLife = new AbortController();
    this.figure.inert = false;
    fill(
      this.figure,
      wish !== "table" && !plots.includes(wish) && el("p", { class: "muted" }, t.needsNumbers),
      plots.includes(wish)
        ? plotOf(table, wish === "heat", this.figureLife.signal, choose)
        : gridOf(table, choose),
      table.seed !== null && el("p", { class: "muted" }, t.sampled(table.seed)),
    );
  }

  private async showMoves(entry: number): Promise<void> {
    if (!this.found || this.found.table.losing[entry] === undefined) return;
    const { outline, table } = this.found;
    address.set({ cell: String(entry) });
    const subject = subjectAt(outline, table, entry);
    const box = card(t.movesAt(describeEntry(table, entry)), this.listing.element);
    fill(this.cell, box);
    const scene = await this.listing.ask<Scene>("play", { ...subject, worths: true });
    if (!scene) return;
    const play = (): void => {
      setUp("rules", subject.position.join(" "), subject.parameters);
      this.go("play");
    };
    const rank = (index: number): number => Number(scene.options[index]?.worth?.outcome !== "win");
    const sorted = [...scene.options.entries()].sort(([a], [b]) => rank(a) - rank(b));
    if (sorted.length === 0) box.append(el("p", {}, t.noMoves));
    else box.append(optionList(sorted.map(([, option]) => option)), button(t.playFromHere, play));
  }

  private async save(format: string): Promise<void> {
    if (!this.found) return;
    const request = this.tableRequest(this.found.outline, format);
    const file = await this.saving.ask<{ text: string }>("table", request);
    if (file) download(`table.${format}`, file.text);
  }
}

export function exploreView(life: AbortSignal, go: (view: string) => void): HTMLElement[] {
  return new Explorer(life, go).columns();
}
