// A table as text: a grid if two things vary, a run of cells if one number does, or else a list.

import type { Columns } from "../api";
import { el } from "../dom";
import { t } from "../words";
import { describeEntry, plotsFor } from "./plot";

const MOST_CELLS = 2000;
const MOST_ROWS = 300;

export function gridOf(table: Columns, choose: (entry: number) => void): HTMLElement {
  const values = table.values[0] ?? [];
  const [first = [], second = []] = table.at;
  const isPlain = plotsFor(table).length > 0 && table.seed === null;
  const shown = Math.min(values.length, isPlain ? MOST_CELLS : MOST_ROWS);
  const entries = Array.from({ length: shown }, (_, entry) => entry);
  const heading = (text = ""): HTMLElement => el("th", {}, text);
  const cell = (entry: number | undefined): HTMLElement => {
    if (entry === undefined) return el("td");
    const attributes = {
      type: "button",
      class: table.losing[entry] ? "losing" : "",
      "aria-label": `${describeEntry(table, entry)}: ${values[entry]}`,
      onclick: () => choose(entry),
    };
    return el("td", {}, el("button", attributes, table.losing[entry] && "◆ ", values[entry]));
  };
  let rows: HTMLElement[][];
  if (isPlain && table.axes.length === 2) {
    const columns = [...new Set(second.slice(0, shown))].sort((a, b) => Number(a) - Number(b));
    const places = new Map(entries.map((entry) => [`${first[entry]} ${second[entry]}`, entry]));
    rows = [...new Set(first.slice(0, shown))].map((own) => [
      heading(own),
      ...columns.map((column) => cell(places.get(`${own} ${column}`))),
    ]);
    rows.unshift([table.axes.join(" \\ "), ...columns].map(heading));
  } else if (isPlain) {
    rows = [];
    for (let start = 0; start < shown; start += 10) {
      const some = entries.slice(start, start + 10);
      rows.push([heading(table.axes[0]), ...some.map((entry) => heading(first[entry]))]);
      rows.push([heading(table.fields[0]), ...some.map(cell)]);
    }
  } else {
    rows = entries.map((entry) => [
      ...table.at.map((axis) => el("td", {}, axis[entry])),
      cell(entry),
    ]);
    rows.unshift([...table.axes, ...table.fields].map(heading));
  }
  const grid = el("table", {}, ...rows.map((cells) => el("tr", {}, ...cells)));
  const caption = el(
    "figcaption",
    {},
    el("span", {}, el("b", { class: "losing" }, "◆ "), t.losing),
    shown < values.length && el("span", {}, t.firstRows(shown, values.length)),
  );
  return el("figure", {}, el("div", { class: "grid" }, grid), caption);
}
