// The example rule files, and a domain that shows each of them well.

import * as address from "../address";

const FILES = import.meta.glob<string>("../../../examples/rules/*.py", {
  query: "?raw",
  import: "default",
  eager: true,
});

const DOMAINS: Record<string, Record<string, string>> = {
  bash: { n: "0..30", M: "1..8" },
  chomp: { height: "1..6", width: "1..8" },
  coins_in_a_row: { COINS: "[1..4]*3" },
  cop_and_robber: { cop: "0..4", robber: "0..4" },
  domineering: { rows: "1..4", columns: "1..4" },
  dots_and_boxes: { HEIGHT: "1..2", WIDTH: "1..2" },
  doubling: { n: "1..100" },
  kayles: { pins: "0..150" },
  marbles: { A: "[1..3]*2", B: "[1..3]*2" },
  node_kayles: { N: "3..20" },
  tic_tac_toe: { board: "each('.........', 'XO.......', 'X...O....')" },
  toads_and_frogs: { strip: "['TF.']*4" },
  wythoff: { a: "0..99", b: "0..99" },
};

export const EXAMPLES = new Map(
  Object.entries(FILES).map(([path, text]) => [
    path.slice(path.lastIndexOf("/") + 1, -".py".length),
    text.replace(/^# (Shows:| +bouton ).*\n/gm, ""),
  ]),
);

/** "" once the rules have been edited. */
export function currentExample(): string {
  return address.get("rules", "\0") === "\0" ? address.get("example", "bash") : "";
}

export function currentRules(): string {
  return address.get("rules", EXAMPLES.get(currentExample()) ?? "");
}

/** What the user has typed for a field or a parameter, or else the example's choice. */
export function domainOf(name: string): string | undefined {
  const chosen = new Map(Object.entries(DOMAINS[address.get("example", "bash")] ?? {}));
  return new Map(Object.entries(address.group("d."))).get(name) ?? chosen.get(name);
}

export function chooseExample(name: string): void {
  address.beginStep();
  address.set({ example: name, rules: null, cell: null, formula: null, guessed: null, for: null });
  address.setGroup("d.", {});
}
