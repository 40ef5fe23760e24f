// One line of requests, of which only the latest counts. It shows their progress and their errors.

import { type Failure, type Progress, type Reply, post } from "./api";
import { dock, pointTo } from "./dock";
import { button, el, fill } from "./dom";
import { errorBox, messageOf } from "./messages";
import { freshName } from "./names";
import { t } from "./words";

const PATIENCE = 350;

export class Channel {
  readonly element = el("div", { class: "channel", role: "status" });
  /** Of the latest request, as is what its rules printed. */
  error: Failure | undefined;
  printed = "";
  private running = "";
  private timer = 0;
  /** Takes back what it has put in the dock. */
  private leaveDock = (): void => {};

  /** It stops when its view goes. `again` is offered where the same request may yet succeed. */
  constructor(
    private view: AbortSignal,
    private again?: () => void,
  ) {
    view.addEventListener("abort", () => this.stop());
    window.addEventListener("pagehide", () => this.stop(), { signal: view });
  }

  /** Undefined if the request failed or the user cancelled it, and null if it was overtaken. */
  async ask<T>(route: string, body: object): Promise<T | undefined | null> {
    this.stop();
    if (this.view.aborted) return null;
    // Each has a name of its own, so that two which cross on the way cannot cancel the wrong one.
    const channel = (this.running = freshName());
    const cancelled = new Promise<undefined>((cancel) => {
      this.timer = window.setTimeout(() => this.watch(channel, () => cancel(undefined)), PATIENCE);
    });
    const asked = post<T>(route, { ...body, channel });
    const reply: Reply<T> | undefined = await Promise.race([asked, cancelled]);
    if (this.running !== channel) return null;
    if (reply) this.running = "";
    this.stop();
    this.error = reply?.error;
    this.printed = reply?.printed ?? "";
    const again = this.again && this.error?.kind !== "input" && button(t.runAgain, this.again);
    if (!reply) {
      this.say(el("div", { class: "notice" }, el("p", {}, t.cancelled), again));
    } else if (reply.error) {
      const heading = reply.error.kind === "limit" ? t.unknown : t.error;
      this.say(errorBox(heading, messageOf(reply.error), again));
    }
    return reply?.answer;
  }

  /** The message may be moved elsewhere, and goes with the next request all the same. */
  say(message: HTMLElement): void {
    this.stop();
    fill(this.element, message);
    const stopPointing = pointTo(message, message.querySelector("p")?.textContent ?? "");
    this.leaveDock = () => {
      stopPointing();
      message.remove();
    };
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
    this.leaveDock();
  }

  private watch(channel: string, cancel: () => void): void {
    const began = performance.now() - PATIENCE;
    const text = el("span", { "aria-hidden": true });
    const bar = el("progress", { max: 100, "aria-label": t.working });
    const working = el("div", { class: "working" }, bar, text, button(t.cancel, cancel));
    dock.append(working);
    this.leaveDock = () => working.remove();
    const poll = async (): Promise<void> => {
      const { answer } = await post<Progress>("progress", { channel });
      if (this.running !== channel) return;
      const seconds = ((performance.now() - began) / 1000).toFixed(1);
      text.textContent = t.progress(seconds, answer?.positions ?? 0);
      if (answer?.note) text.textContent = `${answer.note} ${text.textContent}`;
      if (answer?.standing) text.textContent += `. ${answer.standing}`;
      if (typeof answer?.percent === "number") bar.value = answer.percent;
      this.timer = window.setTimeout(poll, 250);
    };
    void poll();
  }
}
