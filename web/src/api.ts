// The server's answers, as docs/page.md describes them.

import { send } from "#backend";

export type Outcome = "win" | "loss" | "draw";
export type Literal = number | string | boolean | null | Literal[];

/** The members that name a game and a position. */
export interface Subject {
  game?: string;
  rules?: string;
  position: string[];
  parameters: Record<string, string>;
  misere?: boolean;
  first?: string;
  where?: string;
}

export interface Failure {
  kind: string;
  message: string;
  line?: number;
  column?: number;
  cause?: string;
}

export interface GameInfo {
  name: string;
  rules: string;
  position: string;
  parameters: Record<string, string>;
  example: string;
}

export interface Board {
  rows: number;
  columns: number;
  cells: { kind: string; label: string; name: string }[];
}

/** A move as data, from which each language makes its own words. */
export interface MoveName {
  /** In words, without what it leaves. */
  brief: string;
  /** The same, without its part. */
  bare: string;
  action: string;
  values: string[];
  part: number | null;
  points: string | null;
  again: boolean;
  leaves: string;
}

export interface Option {
  move: string;
  text: string;
  name: MoveName;
  part: number;
  into: Literal[];
  after: Literal[];
  cells: number[];
  ways: number[][];
  worth?: { outcome: Outcome; score: string | null; grundy: string | null };
}

export interface Quotient {
  status: "complete" | "partial";
  order: number;
  "p-elements": number;
  preperiod?: number;
  period?: number;
  computed: number;
  generators: string[];
  relations: string[];
  losing: string[];
  heaps: string[];
  method: string;
  limit?: string;
}

/** A game in which the solver plays by a certificate. */
export interface Offer extends Subject {
  at: boolean;
  first: string;
  as: string;
}

export interface Part {
  shape: string;
  data: Literal;
  labels: string[];
  text: string;
  summand: boolean;
  board: Board | null;
  origin: number;
}

export interface Turn {
  move: string;
  yours: boolean;
  text: string;
  name: MoveName;
  side: "left" | "right";
  origin: number;
  cells: number[];
}

export interface Scene {
  certified: boolean;
  "all-reviewed": boolean;
  game: string;
  position: string;
  parts: Part[];
  opening: Omit<Part, "origin">[];
  you: string;
  players: string[];
  "may-be-misere": boolean;
  "your-turn": boolean;
  turns: Turn[];
  lead: string | null;
  result: Outcome | null;
  "move-count": number;
  "all-counted": boolean;
  "all-moves": boolean;
  "all-best": boolean;
  options: Option[];
  blunder: {
    turn: number;
    played: string;
    "played-name": MoveName;
    better: string;
    "better-name": MoveName;
    had: Outcome;
    points: string | null;
  } | null;
  prospect?: Outcome;
  explanation?: string[];
}

export interface Outline {
  position: string[];
  "takes-entries": boolean;
  parameters: Record<string, string>;
  strings: string[];
  derived: string[];
  partizan: boolean;
}

export interface Columns {
  axes: string[];
  fields: string[];
  seed: number | null;
  at: string[][];
  values: string[][];
  losing: boolean[];
}

export interface Guess {
  for: string;
  formula: string | null;
  "proved-for": string | null;
  positions: number;
  seed: number | null;
  hints: string[];
  limits: string[];
}

export interface Counterexample {
  position: string;
  claimed: string;
  exact: string;
  detail: string;
}

export interface Check {
  positions: number;
  seed: number | null;
  counterexample: Counterexample | null;
}

export interface Proof {
  verdict: "proved" | "refuted" | "unknown";
  claim: string | null;
  method: string | null;
  steps: { title: string; text: string }[];
  latex: string | null;
  counterexample: Counterexample | null;
  missing: string | null;
  checked: string | null;
}

export interface Solution {
  program: string;
  notes: string[];
}

/** A line that fails has only `line`, `error` and `column`. */
export interface ValueResult {
  line: number;
  error?: string;
  column?: number;
  expression: string;
  value: string;
  "is-game": boolean;
  explanation?: string[];
  svg?: string;
  [field: string]: unknown;
}

export interface Progress {
  running: boolean;
  positions: number;
  percent: number | null;
  standing: string;
  note: string;
}

export type Reply<T> = { printed?: string } & (
  { answer: T; error?: undefined } | { answer?: undefined; error: Failure }
);

export async function post<T>(route: string, body: object, keepalive = false): Promise<Reply<T>> {
  try {
    const reply = (await send(route, body, keepalive)) as { printed?: string; error?: Failure };
    const { printed, ...json } = reply;
    return json.error ? { error: json.error, printed } : { answer: json as T, printed };
  } catch {
    return { error: { kind: "unreachable", message: "" } };
  }
}

/** Blanks part the words, except within quotes or brackets, and after a comma. */
export function wordsOf(text: string): string[] {
  const words = [""];
  let depth = 0;
  let quote = "";
  let isEscaped = false;
  for (const letter of text) {
    if (isEscaped || (quote && letter === "\\")) isEscaped = !isEscaped;
    else if (quote) quote = letter === quote ? "" : quote;
    else if (`"'`.includes(letter)) quote = letter;
    else depth += Number("([{".includes(letter)) - Number(")]}".includes(letter));
    const last = words.at(-1) ?? "";
    if (/\S/.test(letter) || depth > 0 || quote) words[words.length - 1] = last + letter;
    else if (last && !last.endsWith(",")) words.push("");
  }
  return words.filter(Boolean);
}
