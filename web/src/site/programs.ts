// Fetches the engine and Z3, each once. They come gzipped, since a plain host compresses nothing.

import engineScript from "#parts/engine.js?url";
import engineModule from "#parts/engine.bin?url";
import z3Script from "#parts/z3.js?url";
import z3Module from "#parts/z3.bin?url";
import type { Program } from "./orders";

async function fetched(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** The script is kept in memory, so that a new worker needs no network. */
async function load(script: string, module: string): Promise<Program> {
  const [text, packed] = await Promise.all([fetched(script), fetched(module)]);
  const bytes = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return {
    module: await WebAssembly.compileStreaming(new Response(bytes, { headers })),
    script: URL.createObjectURL(new Blob([await text.text()], { type: "text/javascript" })),
  };
}

class Download {
  /** Once it has come. */
  program?: Program;
  private coming?: Promise<Program | undefined>;

  constructor(
    private script: string,
    private module: string,
  ) {}

  /** Undefined if it cannot be had now. The next call tries again. */
  get(): Promise<Program | undefined> {
    return (this.coming ??= load(this.script, this.module).then(
      (program) => (this.program = program),
      () => (this.coming = undefined),
    ));
  }
}

export const engine = new Download(engineScript, engineModule);
export const z3 = new Download(z3Script, z3Module);
