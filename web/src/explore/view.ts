// One column of steps, from rules to a program. The table follows the typing.

import * as address from "../address";
import type { Columns, Outline } from "../api";
import { Channel } from "../channel";
import {
  type Child,
  button,
  card,
  debounced,
  download,
  el,
  fill,
  row,
  select,
  textInput,
} from "../dom";
import { typed } from "../drafts/typing";
import { errorBox } from "../messages";
import { setUpNamed } from "../play/setup";
import { t } from "../words";
import { Programming, Proving } from "./conclusions";
import { domainInputs, mendDomain, replacementsIn, slipIn, subjectOf } from "./domain";
import { makeEditor, markError } from "./editor";
import { EXAMPLES, chooseExample, currentExample, currentRules } from "./examples";
import { Formulas } from "./formulas";
import { Quotients } from "./quotient";
import { Tabling, tableRequest } from "./tabling";

const help = (text: string): HTMLElement => el("p", { class: "muted" }, text);

class Explorer {
  private readonly channel: Channel;
  private readonly tabling: Tabling;
  private readonly formulas: Formulas;
  private readonly proving: Proving;
  private readonly programming: Programming;
  private readonly quotients: Quotients;
  private readonly refreshSoon: () => void;
  private readonly editor = makeEditor(currentRules(), (rules) => this.edited(rules));
  private readonly examples = el("div");
  private readonly inputs = row();
  private readonly replacements = el("p");
  private readonly stale = el("p", { class: "notice" });
  private readonly ruleError = el("div", { role: "status" });
  private readonly printed = el("div");
  private outline: Outline | undefined;
  private inputsAreFor = "";

  constructor(
    life: AbortSignal,
    private go: address.Go,
  ) {
    this.channel = new Channel(life, () => this.changed());
    this.tabling = new Tabling(life, go);
    this.proving = new Proving(life);
    this.programming = new Programming(life);
    this.formulas = new Formulas(life, (claims) => {
      this.proving.follow(claims);
      this.programming.follow(claims, this.outline);
    });
    this.quotients = new Quotients(life);
    this.refreshSoon = debounced(life, () => void this.refresh());
    life.addEventListener("abort", () => this.editor.destroy());
    address.set({ example: address.get("example", "bash") });
    this.formulas.clear();
    this.drawExamples();
    void this.refresh();
  }

  steps(): HTMLElement[] {
    const saveRules = button(t.saveRules, () => download("rules.py", currentRules()));
    const play = button(t.playRules, () => this.go("play", () => setUpNamed("rules", [])));
    const quantity = select(t.quantity, Object.entries(t.quantities), address.get("for"), (own) => {
      address.set({ for: own || null });
      this.changed();
    });
    const condition = (text: string): void => {
      typed("explore", "where", text);
      this.changed();
    };
    const { display, saves, figure, cell } = this.tabling;
    const controls = el(
      "div",
      {},
      this.inputs,
      this.replacements,
      row(textInput(t.where, address.get("where"), condition, "a <= b")),
      row(quantity, display),
      el("details", {}, el("summary", {}, t.domainTitle), ...t.domainHelp.map(help)),
      saves,
    );
    const results = el("div", {}, this.channel.element, this.stale, figure, cell);
    const steps: [string, Child[], Child[]][] = [
      [
        t.rules,
        [this.examples, saveRules, play],
        [this.editor.dom, this.ruleError, this.printed, help(t.editorHelp)],
      ],
      [
        t.table,
        [button(t.runAgain, () => this.changed())],
        [el("div", { class: "tabling" }, controls, results)],
      ],
      [t.formula, [], this.formulas.parts],
      [t.proof, [], this.proving.parts],
      [t.program, [], this.programming.parts],
    ];
    const cards = steps.map(([title, tools, parts], index) => {
      const heading = el("h2", {}, el("i", {}, String(index + 1)), title);
      return card("", el("div", { class: "row step" }, heading, ...tools), ...parts);
    });
    return [...cards, this.quotients.element];
  }

  private drawExamples(): void {
    const names = [...EXAMPLES.keys()].map((name): [string, string] => [name, name]);
    if (!currentExample()) names.unshift(["", t.ownRules]);
    const choose = (name: string): void => this.go("explore", () => chooseExample(name));
    fill(this.examples, select(t.example, names, currentExample(), choose));
  }

  private edited(rules: string): void {
    this.changed();
    typed("explore", "rules", rules);
    this.drawExamples();
  }

  private changed(): void {
    address.set({ cell: null, guessed: null, proof: null, program: null });
    this.channel.stop();
    this.tabling.clear();
    this.formulas.clear();
    this.quotients.clear();
    this.refreshSoon();
  }

  private drawInputs(outline: Outline): void {
    const inputsAreFor = JSON.stringify([outline, currentExample()]);
    if (this.inputsAreFor !== inputsAreFor) {
      this.inputsAreFor = inputsAreFor;
      fill(this.inputs, ...domainInputs(outline, () => this.changed()));
    }
    fill(this.replacements, replacementsIn(outline));
  }

  /** Returns whether a box has a slip, which is then blamed in place of the rules. */
  private blameDomain(outline: Outline, hasFailed: boolean): boolean {
    const slip = slipIn(outline, hasFailed);
    if (!slip) return false;
    const mend = button(t.useInstead(slip.mend), () => {
      mendDomain(slip);
      this.inputsAreFor = "";
      this.changed();
    });
    this.channel.say(errorBox(t.error, t.slip(slip.name, slip.text, slip.mend), mend));
    return true;
  }

  private async refresh(): Promise<void> {
    markError(this.editor, undefined);
    const outline = await this.channel.ask<Outline>("outline", { rules: currentRules() });
    if (outline === null) return;
    if (outline) this.drawInputs((this.outline = outline));
    const isAsked = outline && !this.blameDomain(outline, false);
    const table = isAsked
      ? await this.channel.ask<Columns>("table", tableRequest(outline, "columns"))
      : undefined;
    if (table === null) return;
    const { error, printed } = this.channel;
    const listing = el("pre", { class: "listing", tabindex: 0 }, printed);
    fill(this.printed, printed && el("h3", {}, t.printed), printed && listing);
    fill(this.stale, !table && this.tabling.figure.hasChildNodes() && t.stale);
    if (error && !(outline && this.blameDomain(outline, true)) && error.line) {
      markError(this.editor, error);
      fill(this.ruleError, ...this.channel.element.children);
    }
    if (!outline || !table) return;
    this.tabling.follow(outline, table);
    this.formulas.follow(subjectOf(outline), table.fields[0] ?? "");
    this.quotients.follow(outline, subjectOf(outline));
  }
}

export function exploreView(life: AbortSignal, go: address.Go): HTMLElement[] {
  return new Explorer(life, go).steps();
}
