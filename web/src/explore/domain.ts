// The inputs for the fields and parameters of the rules, and the requests that they make.

import * as address from "../address";
import type { Columns, Outline, Subject } from "../api";
import { type Child, select, textInput } from "../dom";
import { typed } from "../drafts/typing";
import { t } from "../words";
import { currentRules, exampleField, exampleParameter } from "./examples";

const LONGEST_SHOWN = 40;

/** Strings are made of the letters that the rules have in quotes. */
function usualDomain(outline: Outline, name: string): string {
  if (outline.strings.includes(name)) {
    const quoted = [...currentRules().matchAll(/#.*|(['"])([^'"\\\n]{1,8})\1/g)];
    const letters = [...new Set(quoted.flatMap((match) => [...(match[2] ?? "")]))];
    const strings = `['${letters.slice(0, 3).join("") || "01"}']`;
    return outline["takes-entries"] ? `[${strings}*2]*2` : `${strings}*1..4`;
  }
  if (outline["takes-entries"]) return "[0..4]*1..3";
  return ["0..40", "0..20"][outline.position.length - 1] ?? "0..5";
}

export function parametersOf({ parameters, derived }: Outline): [name: string, own: string][] {
  return Object.entries(parameters).filter(([name]) => ![...derived, "LAYOUT"].includes(name));
}

function fieldDomain(name: string): string {
  return address.get(`d.${name}`, exampleField(name));
}

/** What was typed takes the place of one value. Once the rules have another, that is the later word. */
function parameterDomain(name: string, own: string): string {
  const applies = address.get(`own.${name}`, own) === own;
  return applies ? address.get(`d.${name}`, exampleParameter(name)) : "";
}

export function domainInputs(outline: Outline, changed: () => void): Child[] {
  const input = (name: string, text: string, hint: string, own: string): HTMLElement => {
    // A link need not say which value it replaces.
    if (address.get(`d.${name}`)) address.set({ [`own.${name}`]: address.get(`own.${name}`, own) });
    const change = (value: string): void => {
      address.set({ [`own.${name}`]: own });
      typed("explore", `d.${name}`, value);
      changed();
    };
    return textInput(name, text, change, hint);
  };
  const moveFirst = (side: string): void => {
    address.set({ mover: side });
    changed();
  };
  const sides = Object.entries({ left: t.left, right: t.right });
  return [
    ...outline.position.map((name) =>
      input(name, fieldDomain(name), usualDomain(outline, name), ""),
    ),
    ...parametersOf(outline).map(([name, own]) =>
      input(name, parameterDomain(name, own), own, own),
    ),
    outline.partizan && select(t.firstPlayer, sides, address.get("mover", "left"), moveFirst),
  ];
}

export function subjectOf(outline: Outline): Subject {
  const given = parametersOf(outline).map(([name, own]) => [
    name,
    parameterDomain(name, own).trim(),
  ]);
  return {
    rules: currentRules(),
    position: outline.position.map(
      (name) => fieldDomain(name).trim() || usualDomain(outline, name),
    ),
    parameters: Object.fromEntries(given.filter(([, value]) => value)),
    ...(outline.partizan && { first: address.get("mover", "left") }),
    ...(address.get("where").trim() && { where: address.get("where").trim() }),
  };
}

interface Slip {
  name: string;
  text: string;
  mend: string;
}

function mendOf(text: string): string | undefined {
  const plain = text.normalize("NFKC").trim();
  const [, from, to] = /^(\d+) *[-~–—:] *(\d+)$/.exec(plain) ?? [];
  if (from) return `${from}..${to}`;
  return /^-?\d+([, ]+-?\d+)+$/.test(plain)
    ? `each(${plain.split(/[, ]+/).join(", ")})`
    : undefined;
}

/**
 * A box whose text is a string or a tuple, but was meant as several numbers. That is certain for a
 * parameter that is a number. A field is suspected only once the rules have failed on it.
 */
export function slipIn(outline: Outline, hasFailed: boolean): Slip | undefined {
  const { position, parameters } = subjectOf(outline);
  const boxes = Object.entries(parameters).filter(([name]) =>
    /^-?\d+$/.test(outline.parameters[name] ?? ""),
  );
  if (hasFailed && !outline["takes-entries"]) {
    boxes.push(...outline.position.map((name, i): [string, string] => [name, position[i] ?? ""]));
  }
  return boxes
    .map(([name, text]) => ({ name, text, mend: mendOf(text) ?? "" }))
    .find(({ mend }) => mend);
}

export function mendDomain({ name, mend }: Slip): void {
  typed("explore", `d.${name}`, mend);
}

/** Says where the game is not the one that the rules alone would give. */
export function replacementsIn(outline: Outline): string {
  const short = (text = ""): string =>
    text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return Object.entries(subjectOf(outline).parameters)
    .map(([name, value]) => t.replaces(name, short(value), short(outline.parameters[name])))
    .join(" ");
}

/** The one position of an entry. The table's axes are the parameters that vary, then the fields. */
export function subjectAt(outline: Outline, table: Columns, entry: number): Subject {
  const subject = { ...subjectOf(outline), where: undefined };
  table.axes.forEach((axis, index) => {
    const value = table.at[index]?.[entry] ?? "";
    const field = outline.position.indexOf(axis);
    if (Object.hasOwn(subject.parameters, axis)) subject.parameters[axis] = value;
    else if (field >= 0) subject.position[field] = value;
    else subject.position = [axis === "heaps" ? `split${value}` : value];
  });
  return subject;
}
