// What the page and a worker say to each other.

/** A module that Emscripten made, and the address of its script. */
export interface Program {
  module: WebAssembly.Module;
  script: string;
}

export interface Order {
  engine: Program;
  z3?: Program;
  mayWaitForZ3: boolean;
  route: string;
  body: string;
  language: string;
}

export type Report =
  | { progress: string }
  | { reply: string; lacksZ3: boolean; memory: number }
  | { failure: string; isTooDeep: boolean };
