// The two steps that take a formula further: to a proof, and to a program for a contest's judge.

import * as address from "../address";
import type { Outline, Solution, Subject } from "../api";
import { Channel } from "../channel";
import { reveal } from "../dock";
import {
  type Child,
  button,
  checkbox,
  debounced,
  download,
  el,
  fill,
  prose,
  row,
  select,
  textInput,
} from "../dom";
import { typed } from "../drafts/typing";
import { t } from "../words";
import { type Claim, type Claims, claimButtons, refuted } from "./formulas";
import { Prover } from "./proof";

/** A string, or the numeral that ends a range. */
const UPPER_END = /('(?:\\.|[^'])*'|"(?:\\.|[^"])*")|(?<=\.\.)\s*-?\d+(?=\s*(?:\]|$))/g;

function withNoEnds(claim: Claim): Claim {
  const endless = (domain: string): string => domain.replace(UPPER_END, "$1");
  const parameters = Object.entries(claim.parameters).map(([name, own]) => [name, endless(own)]);
  return {
    ...claim,
    position: claim.position.map(endless),
    parameters: Object.fromEntries(parameters),
  };
}

/** The claim that a step is about. The address keeps which it is, under `key`. */
class Choice {
  claim: Claim | undefined;
  private claims: Claims = {};

  constructor(private key: string) {}

  take(claim: Claim): void {
    this.claim = claim;
    address.set({ [this.key]: claim === this.claims.own ? "own" : "guessed" });
  }

  /** Drops a claim that has gone. Returns one that the address asks for, and that has just come. */
  follow(claims: Claims): Claim | undefined {
    this.claims = claims;
    if (!this.claim) return new Map(Object.entries(claims)).get(address.get(this.key));
    if (!Object.values(claims).includes(this.claim)) {
      this.claim = undefined;
      address.set({ [this.key]: null });
    }
    return undefined;
  }
}

export class Proving {
  readonly parts: Child[];
  private readonly prover: Prover;
  private readonly buttons = row();
  private readonly choice = new Choice("proof");

  constructor(life: AbortSignal) {
    this.prover = new Prover(life);
    const ends = checkbox(t.noEnds, !address.get("ends"), (on) => {
      address.set({ ends: on ? null : "1" });
      if (this.choice.claim) void this.prove(this.choice.claim, true);
    });
    this.parts = [
      el("p", { class: "muted" }, t.proofHelp),
      this.buttons,
      ends,
      this.prover.element,
    ];
  }

  follow(claims: Claims): void {
    const linked = this.choice.follow(claims);
    if (linked) void this.prove(linked);
    if (!this.choice.claim) this.prover.clear();
    const labels = { guessed: t.proveGuess, own: t.proveOwn };
    fill(this.buttons, ...claimButtons(labels, claims, (claim) => void this.prove(claim, true)));
  }

  private async prove(claim: Claim, isPressed = false): Promise<void> {
    this.choice.take(claim);
    const verdict = await this.prover.prove(address.get("ends") ? claim : withNoEnds(claim));
    if (verdict === "refuted") refuted.add(claim);
    if (verdict && isPressed) reveal(this.prover.element);
  }
}

/** The rules' own, or else one that reads whatever varies. */
function usualLayout(outline: Outline, { parameters }: Subject, target: string): string {
  const own = outline.parameters.LAYOUT;
  if (own) return own.slice(1, -1);
  const fields = outline.position.map((name) =>
    outline["takes-entries"] ? `n / ${name}[n]` : name,
  );
  const varying = Object.keys(parameters).filter((name) =>
    /^\s*(-?\d+\s*\.\.|each)/.test(parameters[name] ?? ""),
  );
  return `t: ${[...fields, ...varying].join(" ")} -> ${target === "win" ? "Yes No" : target}`;
}

const languageOfProgram = (): string => (address.get("code") === "python" ? "python" : "cpp");

export class Programming {
  readonly parts: Child[];
  private readonly channel: Channel;
  private readonly buttons = row();
  private readonly result = el("div", { "aria-live": "polite" });
  private readonly layout: HTMLElement;
  private outline: Outline | undefined;
  private readonly choice = new Choice("program");

  constructor(life: AbortSignal) {
    const again = (): void => void (this.choice.claim && this.write(this.choice.claim));
    this.channel = new Channel(life, again);
    const soon = debounced(life, again);
    this.layout = textInput(t.layout, address.get("layout"), (text) => {
      typed("explore", "layout", text);
      fill(this.result);
      soon();
    });
    const languages = Object.entries({ cpp: "C++", python: "Python" });
    const language = select(t.language, languages, languageOfProgram(), (own) => {
      address.set({ code: own });
      again();
    });
    const help = el("p", { class: "muted" }, t.layoutHelp);
    this.parts = [
      row(this.layout, language),
      help,
      this.buttons,
      this.channel.element,
      this.result,
    ];
  }

  follow(claims: Claims, outline: Outline | undefined): void {
    this.outline = outline;
    const linked = this.choice.follow(claims);
    if (linked) void this.write(linked);
    if (!this.choice.claim) this.clear();
    const claim = claims.guessed ?? claims.own;
    const hint = outline && claim ? usualLayout(outline, claim, claim.for) : "t: n -> Yes No";
    this.layout.querySelector("input")?.setAttribute("placeholder", hint);
    const labels = { guessed: t.programGuess, own: t.programOwn };
    fill(this.buttons, ...claimButtons(labels, claims, (one) => void this.write(one, true)));
  }

  private clear(): void {
    this.channel.stop();
    fill(this.result);
  }

  private async write(claim: Claim, isPressed = false): Promise<void> {
    if (!this.outline) return;
    this.clear();
    this.choice.take(claim);
    const language = languageOfProgram();
    const layout = address.get("layout").trim() || usualLayout(this.outline, claim, claim.for);
    const found = await this.channel.ask<Solution>("solution", { ...claim, language, layout });
    if (!found) return;
    const { program, notes } = found;
    fill(
      this.result,
      refuted.has(claim) && el("p", { class: "error" }, t.fromRefuted),
      el("p", {}, el("code", {}, claim.formula)),
      el("p", { class: "muted" }, t.untested, " ", el("code", {}, layout)),
      prose(notes),
      row(
        button(t.saveProgram, () =>
          download(`solution.${language === "cpp" ? "cpp" : "py"}`, program),
        ),
        navigator.clipboard &&
          button(t.copy, () => void navigator.clipboard.writeText(program).catch(() => {})),
      ),
      el("pre", { class: "listing", tabindex: 0, lang: "en" }, program),
    );
    if (isPressed) reveal(this.result);
  }
}
