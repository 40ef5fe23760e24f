// One line of requests, of which only the latest counts. It shows their progress and their errors.

import { type Failure, type Progress, post } from "./api";
import { button, el, fill } from "./dom";
import { t } from "./words";

const PATIENCE = 350;

export function messageOf({ kind, message }: Failure): string {
  return kind === "token" ? t.noToken : message || t.unreachable;
}

export class Channel {
  readonly element = el("div", { class: "channel", role: "status" });
  /** Of the latest request. */
  error: Failure | undefined;
  private running = "";
  private timer = 0;

  /** It stops when its view goes. */
  constructor(private view: AbortSignal) {
    view.addEventListener("abort", () => this.stop());
    window.addEventListener("pagehide", () => this.stop(), { signal: view });
  }

  /** Undefined if the request failed, and null if it was cancelled or overtaken. */
  async ask<T>(route: string, body: object): Promise<T | undefined | null> {
    this.stop();
    if (this.view.aborted) return null;
    // Each has a name of its own, so that two which cross on the way cannot cancel the wrong one.
    const channel = (this.running = crypto.randomUUID());
    this.timer = window.setTimeout(() => this.watch(channel), PATIENCE);
    const reply = await post<T>(route, { ...body, channel });
    if (this.running !== channel) return null;
    this.running = "";
    this.stop();
    this.error = reply.error;
    if (reply.error) {
      const heading = reply.error.kind === "limit" ? t.unknown : t.error;
      fill(
        this.element,
        el("pre", { class: "error" }, el("b", {}, `${heading} `), messageOf(reply.error)),
      );
    }
    return reply.answer;
  }

  /** Cancels what is running, and clears what is shown. */
  stop(): void {
    const channel = this.running;
    const cancel = () => post<{ cancelled: boolean }>("cancel", { channel }, true);
    if (channel) {
      // The request itself may still be on its way.
      void cancel().then(({ answer }) => answer?.cancelled || setTimeout(cancel, 300));
    }
    this.running = "";
    clearTimeout(this.timer);
    fill(this.element);
  }

  private watch(channel: string): void {
    const began = performance.now() - PATIENCE;
    const text = el("span", { "aria-hidden": true });
    const bar = el("progress", { max: 100, "aria-label": t.working });
    const cancel = button(t.cancel, () => {
      this.stop();
      fill(this.element, el("p", { class: "muted" }, t.cancelled));
    });
    fill(this.element, el("div", { class: "working" }, bar, text, cancel));
    const poll = async (): Promise<void> => {
      const { answer } = await post<Progress>("progress", { channel });
      if (this.running !== channel) return;
      const seconds = ((performance.now() - began) / 1000).toFixed(1);
      text.textContent = t.progress(seconds, answer?.positions ?? 0);
      if (answer?.standing) text.textContent += `. ${answer.standing}`;
      if (typeof answer?.percent === "number") bar.value = answer.percent;
      this.timer = window.setTimeout(poll, 250);
    };
    void poll();
  }
}
