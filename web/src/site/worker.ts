// A worker, which runs one request at a time in the engine. It is cancelled by being ended.

import type { Order, Report } from "./orders";

/** Pointers are 64 bits wide. */
interface Engine {
  _bouton_ask(route: bigint, body: bigint, language: bigint): bigint;
  _bouton_cancel(): void;
  _free(text: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(text: number): string;
  HEAPU8: Uint8Array;
}

type Start<T> = (settings: object) => Promise<T>;
declare const startEngine: Start<Engine>;
declare const initZ3: Start<object>;
declare function importScripts(address: string): void;

const report = (message: Report): void => postMessage(message);
let engine: Engine | undefined;
let z3: object | undefined;
let lacksZ3 = false;
let mayWaitForZ3 = false;

/** Emscripten's way to start a module that has been compiled already. */
function from(module: WebAssembly.Module): object {
  type Done = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;
  return {
    instantiateWasm: (imports: WebAssembly.Imports, done: Done) =>
      void WebAssembly.instantiate(module, imports).then((own) => done(own, module), fail),
  };
}

/** The engine cannot wait for Z3 to come, so the request ends and is sent again with it. */
function needZ3(): object | undefined {
  lacksZ3 = !z3 && mayWaitForZ3;
  if (lacksZ3) engine?._bouton_cancel();
  return z3;
}

function fail(error: unknown): void {
  // Firefox calls it an InternalError.
  const isTooDeep = error instanceof Error && /call stack|too much recursion/.test(error.message);
  report({ failure: String(error), isTooDeep });
}

async function obey(order: Order): Promise<void> {
  if (!engine) {
    importScripts(order.engine.script);
    const onProgress = (progress: string): void => report({ progress });
    engine = await startEngine({ ...from(order.engine.module), onProgress, z3: needZ3 });
  }
  if (order.z3 && !z3) {
    importScripts(order.z3.script);
    z3 = await initZ3(from(order.z3.module));
  }
  [lacksZ3, mayWaitForZ3] = [false, order.mayWaitForZ3];
  const { stringToNewUTF8: pointerTo } = engine;
  const texts = [pointerTo(order.route), pointerTo(order.body), pointerTo(order.language)] as const;
  const address = engine._bouton_ask(BigInt(texts[0]), BigInt(texts[1]), BigInt(texts[2]));
  const reply = engine.UTF8ToString(Number(address));
  texts.forEach((text) => engine?._free(text));
  report({ reply, lacksZ3, memory: engine.HEAPU8.length });
}

onmessage = ({ data }: MessageEvent<Order>) => void obey(data).catch(fail);
