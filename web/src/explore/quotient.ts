// The misere quotient of a game whose position is one number.

import type { Outline, Quotient, Subject } from "../api";
import { Channel } from "../channel";
import { reveal } from "../dock";
import { button, card, el, fill, prose, row, textInput } from "../dom";
import { t } from "../words";

export class Quotients {
  readonly element: HTMLElement;
  private readonly channel: Channel;
  private readonly result = el("div", { "aria-live": "polite" });
  private subject: Subject | undefined;
  private largestHeap = "";

  constructor(life: AbortSignal) {
    this.channel = new Channel(life, () => void this.find());
    const limit = textInput(
      t.heapsUpTo,
      "",
      (text) => (this.largestHeap = text.trim()),
      t.allHeaps,
    );
    this.element = card(
      t.miserePlay,
      el("p", { class: "muted" }, t.quotientHelp),
      row(
        limit,
        button(t.findQuotient, () => void this.find()),
      ),
      this.channel.element,
      this.result,
    );
    this.element.classList.add("quotient");
    this.clear();
  }

  clear(): void {
    this.channel.stop();
    fill(this.result);
    this.element.hidden = true;
  }

  follow(outline: Outline, subject: Subject): void {
    this.subject = { rules: subject.rules, position: [], parameters: subject.parameters };
    this.element.hidden =
      outline.position.length !== 1 || outline.partizan || outline["takes-entries"];
  }

  private async find(): Promise<void> {
    fill(this.result);
    const heaps = Number(this.largestHeap);
    const to = this.largestHeap && { to: Number.isInteger(heaps) ? heaps : this.largestHeap };
    const found = await this.channel.ask<Quotient>("quotient", { ...this.subject, ...to });
    if (!found) return;
    const lists = (["generators", "relations", "losing", "heaps"] as const).flatMap((part) => [
      el("dt", {}, t.quotientParts[part]),
      el("dd", {}, el("code", {}, found[part].join(", "))),
    ]);
    const largest = found.status === "complete" ? undefined : found.computed;
    fill(
      this.result,
      el("p", { class: "verdict" }, t.quotientSize(found.order, found["p-elements"], largest)),
      el("dl", {}, ...lists),
      found.period !== undefined && el("p", {}, t.heapsRepeat(found.preperiod ?? 0, found.period)),
      prose([t.provedBy(found.method), ...(found.limit ? [found.limit] : [])]),
    );
    reveal(this.result);
  }
}
