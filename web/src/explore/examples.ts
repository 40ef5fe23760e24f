// The example rule files, and a domain that shows each of them well.

import * as address from "../address";
import { tr } from "../catalogue";

const FILES = import.meta.glob<string>(
  ["../../../examples/rules/*.py", "../../../examples/boards/connect_four.py"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

type Domains = Record<string, Record<string, string>>;

const FIELDS: Domains = {
  backsliding: { strip: "['TF.']*4" },
  bash: { n: "0..30" },
  chomp: { height: "1..6", width: "1..8" },
  cop_and_robber: { cop: "0..4", robber: "0..4" },
  domineering: { rows: "1..4", columns: "1..4" },
  doubling: { n: "1..100" },
  kayles: { pins: "0..150" },
  tic_tac_toe: { board: "each('.........', 'XO.......', 'X...O....')" },
  toads_and_frogs: { strip: "['TF.']*4" },
  wythoff: { a: "0..99", b: "0..99" },
};

const PARAMETERS: Domains = {
  bash: { M: "1..8" },
  coins_in_a_row: { COINS: "[1..4]*3" },
  connect_four: { WIDTH: "3..5", HEIGHT: "3..4" },
  dots_and_boxes: { HEIGHT: "1..2", WIDTH: "1..2" },
  fox_and_geese: { ROWS: "2..4" },
  marbles: { A: "[1..3]*2", B: "[1..3]*2" },
  node_kayles: { N: "3..20" },
};

/** Where the command in the file is for something slower than a game. */
const OPENINGS: Record<string, string> = {
  backsliding: "TT..FF",
  connect_four: "-p WIDTH=5 -p HEIGHT=4",
  dots_and_boxes: "",
  doubling: "20",
  take_away: "30",
  tic_tac_toe: ".........",
};

const TEXTS = new Map(
  Object.entries(FILES)
    .map(([path, text]): [string, string] => [
      path.slice(path.lastIndexOf("/") + 1, -".py".length),
      text,
    ])
    .sort(),
);

export const EXAMPLES = new Map(
  [...TEXTS].map(([name, text]) => [name, text.replace(/^# (Shows:| +bouton ).*\n/gm, "")]),
);

/** Its opening comment. */
export function aboutExample(name: string): string {
  const comment = /^(# .*\n)*/.exec(EXAMPLES.get(name) ?? "")?.[0] ?? "";
  return tr(comment.replace(/^# /gm, "").trim().replaceAll("\n", " "));
}

/** The words after the file's name in a command that solves it. */
export function openingOfExample(name: string): string {
  return OPENINGS[name] ?? /bouton solve \S+ (.*?)( --|$)/m.exec(TEXTS.get(name) ?? "")?.[1] ?? "";
}

/** "" once the rules have been edited. */
export function currentExample(): string {
  return address.get("rules", "\0") === "\0" ? address.get("example", "bash") : "";
}

export function currentRules(): string {
  return address.get("rules", EXAMPLES.get(currentExample()) ?? "");
}

function chosen(domains: Domains, example: string, name: string): string | undefined {
  return new Map(Object.entries(domains[example] ?? {})).get(name);
}

/** It outlasts an edit of the example, since it only says which positions to look at. */
export function exampleField(name: string): string | undefined {
  return chosen(FIELDS, address.get("example", "bash"), name);
}

/** It ends with the first edit, since it would change the game. */
export function exampleParameter(name: string): string | undefined {
  return chosen(PARAMETERS, currentExample(), name);
}

export function chooseExample(name: string): void {
  const display = address.get("display");
  address.setPart("explore", { example: name, ...(display && { display }) });
}
