// The proof of a formula, its counterexample, or what is missing.

import type { Proof, Subject } from "../api";
import { Channel } from "../channel";
import { type Child, button, download, el, fill } from "../dom";
import { t } from "../words";

function withCode(text: string): Child[] {
  return text.split("`").map((piece, index) => (index % 2 ? el("code", {}, piece) : piece));
}

function box(...children: Child[]): HTMLElement {
  return el("div", { class: "prose" }, ...children);
}

/** A line that starts with "- " is an item of a list. */
function paragraphs(text: string): HTMLElement[] {
  const blocks: HTMLElement[] = [];
  for (const line of text.split("\n").filter(Boolean)) {
    if (!line.startsWith("- ")) {
      blocks.push(el("p", {}, ...withCode(line)));
      continue;
    }
    if (!(blocks.at(-1) instanceof HTMLUListElement)) blocks.push(el("ul"));
    blocks.at(-1)?.append(el("li", {}, ...withCode(line.slice("- ".length))));
  }
  return blocks;
}

function groundsOf(found: Proof): Child[] {
  const { counterexample: wrong, latex } = found;
  if (wrong) {
    return [
      el("p", {}, t.refuted(wrong.position, wrong.claimed, wrong.exact)),
      box(...paragraphs(wrong.detail)),
    ];
  }
  if (found.verdict === "unknown") {
    const checked = found.checked && el("p", {}, t.formulaWas(found.checked));
    return [box(el("pre", { tabindex: 0 }, found.missing), checked)];
  }
  const steps = found.steps.flatMap((step) => [
    el("h3", {}, ...withCode(step.title)),
    ...paragraphs(step.text),
  ]);
  return [
    box(...paragraphs(t.provedBy(found.method ?? "")), ...steps),
    latex && button(t.saveLatex, () => download("proof.tex", latex)),
  ];
}

export class Prover {
  readonly element: HTMLElement;
  private readonly proving: Channel;
  private readonly result = el("div", { class: "result", "aria-live": "polite" });
  private question: Subject | undefined;

  constructor(life: AbortSignal) {
    this.proving = new Channel(life, () => void (this.question && this.prove(this.question)));
    this.element = el("div", { class: "proof" }, this.proving.element, this.result);
  }

  clear(): void {
    this.proving.stop();
    fill(this.result);
  }

  async prove(question: Subject): Promise<Proof["verdict"] | undefined> {
    this.question = question;
    this.clear();
    const found = await this.proving.ask<Proof>("prove", question);
    if (!found) return;
    fill(
      this.result,
      el("p", { class: `verdict ${found.verdict}` }, t.verdicts[found.verdict]),
      found.claim && box(...paragraphs(t.claim(found.claim))),
      ...groundsOf(found),
    );
    return found.verdict;
  }
}
