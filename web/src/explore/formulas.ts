// The step that guesses a formula, and checks one of your own.

import * as address from "../address";
import type { Check, Guess, Subject } from "../api";
import { Channel } from "../channel";
import { reveal } from "../dock";
import { type Child, button, debounced, el, fill, prose, row, textInput } from "../dom";
import { typed } from "../drafts/typing";
import { t } from "../words";
import { isCondition } from "./editor";

/** A formula, with the domain that it is about. */
export interface Claim extends Subject {
  for: string;
  formula: string;
}

/** Those for which a counterexample has been shown. */
export const refuted = new WeakSet<Claim>();

export type Claims = { guessed?: Claim; own?: Claim };

export class Formulas {
  readonly parts: Child[];
  private readonly guessing: Channel;
  private readonly checking: Channel;
  private readonly guessed = el("div", { "aria-live": "polite" });
  private readonly checked = el("p", { "aria-live": "polite" });
  private readonly guessButton = button(
    t.guess,
    () => void this.guess(this.usualTarget(), true),
    "primary",
  );
  private readonly checkSoon: () => void;
  private claims: Claims = {};
  /** `field` is what the table shows. */
  private table: { subject: Subject; field: string } | undefined;

  constructor(
    life: AbortSignal,
    private onClaims: (claims: Claims) => void,
  ) {
    this.guessing = new Channel(life, () => void this.guess(this.usualTarget(), true));
    this.checking = new Channel(life, () => void this.check());
    this.checkSoon = debounced(life, () => void this.check());
    const changed = (formula: string): void => {
      typed("explore", "formula", formula);
      this.claim({ own: undefined });
      this.checking.stop();
      fill(this.checked);
      this.checkSoon();
    };
    const box = textInput(t.ownFormula, address.get("formula"), changed, "n % 4 != 0");
    const guesser = el("div", {}, this.guessButton, this.guessing.element, this.guessed);
    this.parts = [guesser, row(box), this.checking.element, this.checked];
    this.guessButton.disabled = true;
  }

  /** What it shows is about to be out of date. */
  clear(): void {
    this.table = undefined;
    this.guessButton.disabled = true;
    this.claim({ guessed: undefined, own: undefined });
    this.guessing.stop();
    this.checking.stop();
    fill(this.guessed);
    fill(this.checked);
  }

  follow(subject: Subject, field: string): void {
    this.table = { subject, field };
    this.guessButton.disabled = false;
    void this.check();
    const earlier = address.get("guessed");
    if (earlier) void this.guess(Object.hasOwn(t.claims, earlier) ? earlier : this.usualTarget());
  }

  private claim(changes: Claims): void {
    this.onClaims((this.claims = { ...this.claims, ...changes }));
  }

  /** Who wins has a formula far more often than the Grundy value has. */
  private usualTarget(): string {
    return address.get("for") || (this.table?.field === "score" ? "score" : "win");
  }

  private async guess(target: string, isPressed = false): Promise<void> {
    if (!this.table) return;
    const { subject, field } = this.table;
    address.set({ guessed: target });
    this.claim({ guessed: undefined });
    fill(this.guessed);
    const found = await this.guessing.ask<Guess>("guess", { ...subject, for: target });
    if (found === undefined) address.set({ guessed: null });
    if (!found) return;
    const { formula, "proved-for": range } = found;
    const status = range ? t.provedFor(range) : t.checkedOn(found.positions);
    const goesOn = field === "grundy" && target === "win";
    fill(
      this.guessed,
      el("p", {}, formula ? t.claims[found.for] : t.noFormula),
      formula && el("output", { class: "formula" }, formula),
      formula && el("p", { class: "muted" }, status),
      found.seed !== null && el("p", { class: "muted" }, t.sampled(found.seed)),
      prose(formula ? found.limits : found.hints),
      goesOn && button(t.guessGrundy, () => void this.guess("grundy", true)),
    );
    if (formula) this.claim({ guessed: { ...subject, for: found.for, formula } });
    if (isPressed) reveal(this.guessed);
  }

  private async check(): Promise<void> {
    const formula = address.get("formula").trim();
    if (!formula || !this.table) return this.checking.stop();
    const { subject, field } = this.table;
    const isOfWins = field === "outcome" || isCondition(formula);
    const own = { ...subject, for: address.get("for") || (isOfWins ? "win" : field), formula };
    this.claim({ own });
    const found = await this.checking.ask<Check>("check", own);
    if (!found) return;
    const wrong = found.counterexample;
    if (wrong) refuted.add(own);
    const reading = el("span", { class: "muted" }, ` ${t.readAs[own.for]}`);
    if (!wrong && found.seed !== null) {
      return fill(this.checked, t.holdsOnSample(found.positions, found.seed), reading);
    }
    const mark = el("span", { class: `worth ${wrong ? "loss" : "win"}` }, wrong ? "✗" : "✓");
    const text = wrong
      ? t.refuted(wrong.position, wrong.claimed, wrong.exact)
      : t.holdsOnAll(found.positions);
    fill(this.checked, mark, " ", text, reading);
  }
}

/** A button for each claim, which is off while there is none. */
export function claimButtons(
  labels: Record<keyof Claims, string>,
  claims: Claims,
  use: (claim: Claim) => void,
): HTMLElement[] {
  return (["guessed", "own"] as const).map((kind) => {
    const claim = claims[kind];
    const one = button(labels[kind], () => claim && use(claim));
    one.disabled = !claim;
    one.dataset.key = labels[kind];
    return one;
  });
}
