// The requests that are being worked on, each in a worker of its own.

import type { Progress } from "../api";
import { language } from "../catalogue";
import { t } from "../words";
import type { Order, Report } from "./orders";
import { engine, z3 } from "./programs";
import Engine from "./worker?worker&inline";

const MOST_WORKERS = 3;
/** A worker's memory never shrinks, so one that has grown past this is not used again. */
const MOST_KEPT = 256 << 20;
/** In milliseconds. A request that is nearly over is let finish, which saves starting a worker. */
const GRACE = 200;
/** The engine stops by itself after a minute, unless Z3 is in one of the loops that count no work. */
const DEADLINE = 70_000;

const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let running = 0;

const failure = (kind: string, message: string): object => ({ error: { kind, message } });

export class Job {
  progress: Partial<Progress> = {};
  private isCancelled = false;
  private stop = (): void => {};

  constructor(
    private route: string,
    private body: object,
  ) {}

  /** JSON as the server would send it. */
  async run(): Promise<object> {
    const proves = this.route === "prove" || this.route === "guess";
    const program = await engine.get();
    if (!program) return failure("unreachable", t.noEngine);
    const { route } = this;
    const order = { engine: program, route, body: JSON.stringify(this.body), language: language() };
    if (proves) void z3.get();
    const first = await this.send({
      ...order,
      z3: proves ? z3.program : undefined,
      mayWaitForZ3: true,
    });
    if (first) return first;
    this.progress = { note: t.fetchingZ3 };
    const prover = await z3.get();
    this.progress = {};
    return (await this.send({ ...order, z3: prover, mayWaitForZ3: false })) ?? {};
  }

  cancel(): void {
    this.isCancelled = true;
    setTimeout(() => this.stop(), GRACE);
  }

  /** Undefined if it takes Z3. */
  private async send(order: Order): Promise<object | undefined> {
    while (running >= MOST_WORKERS) await new Promise<void>((turn) => waiting.push(turn));
    running++;
    const reply = this.isCancelled ? failure("cancelled", "") : await this.work(order);
    running--;
    waiting.shift()?.();
    return reply;
  }

  private work(order: Order): Promise<object | undefined> {
    const worker = idle.pop() ?? new Engine();
    return new Promise((resolve) => {
      const end = (reply: object | undefined, isFit = false): void => {
        clearTimeout(timer);
        this.stop = () => {};
        if (isFit) idle.push(worker);
        else worker.terminate();
        resolve(reply);
      };
      const timer = setTimeout(() => end(failure("limit", t.tooLong)), DEADLINE);
      this.stop = () => end(failure("cancelled", ""));
      worker.onerror = ({ message }) => end(failure("internal", message));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("progress" in data) this.progress = JSON.parse(data.progress);
        else if ("reply" in data) {
          end(data.lacksZ3 ? undefined : JSON.parse(data.reply), data.memory <= MOST_KEPT);
        } else
          end(data.isTooDeep ? failure("limit", t.tooDeep) : failure("internal", data.failure));
      };
      worker.postMessage(order);
    });
  }
}
