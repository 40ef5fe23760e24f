// The inputs for the fields and parameters of the rules, and the requests that they make.

import * as address from "../address";
import type { Columns, Outline, Subject } from "../api";
import { textInput } from "../dom";
import { currentRules, domainOf } from "./examples";

function usualDomain(outline: Outline): string {
  if (outline["takes-entries"]) return "[0..4]*1..3";
  return ["0..40", "0..20"][outline.position.length - 1] ?? "0..5";
}

export function domainInputs(outline: Outline, changed: () => void): HTMLElement[] {
  const input = (name: string, hint: string): HTMLElement => {
    const change = (value: string): void => {
      address.set({ [`d.${name}`]: value });
      changed();
    };
    return textInput(name, domainOf(name) ?? "", change, hint);
  };
  return [
    ...outline.position.map((name) => input(name, usualDomain(outline))),
    ...Object.entries(outline.parameters)
      .filter(([name]) => name !== "LAYOUT")
      .map(([name, value]) => input(name, value)),
  ];
}

export function subjectOf(outline: Outline): Subject {
  const given = Object.keys(outline.parameters).map((name) => [name, domainOf(name)?.trim()]);
  return {
    rules: currentRules(),
    position: outline.position.map((name) => domainOf(name)?.trim() || usualDomain(outline)),
    parameters: Object.fromEntries(given.filter(([, value]) => value)),
  };
}

/** The one position of an entry. The table's axes are the parameters that vary, then the fields. */
export function subjectAt(outline: Outline, table: Columns, entry: number): Subject {
  const subject = subjectOf(outline);
  table.axes.forEach((axis, index) => {
    const value = table.at[index]?.[entry] ?? "";
    const field = outline.position.indexOf(axis);
    if (Object.hasOwn(subject.parameters, axis)) subject.parameters[axis] = value;
    else if (field >= 0) subject.position[field] = value;
    else subject.position = [axis === "heaps" ? `split${value}` : value];
  });
  return subject;
}
