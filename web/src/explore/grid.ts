// A table as text: a grid if two things vary, a run of cells if one number does, or else a list.

import type { Columns } from "../api";
import { button, el, fill } from "../dom";
import { t } from "../words";
import { describeEntry, plotsFor } from "./plot";

/** At first, and again for each "Show more". */
const MOST_CELLS = 2000;
const MOST_ROWS = 300;

function tableOf(
  table: Columns,
  isPlain: boolean,
  shown: number,
  choose: (entry: number) => void,
): HTMLElement {
  const values = table.values[0] ?? [];
  const [first = [], second = []] = table.at;
  const entries = Array.from({ length: shown }, (_, entry) => entry);
  const heading = (text = ""): HTMLElement => el("th", {}, text);
  const cell = (entry: number | undefined): HTMLElement => {
    if (entry === undefined) return el("td");
    const attributes = {
      type: "button",
      class: table.losing[entry] ? "losing" : "",
      "aria-label": [describeEntry(table, entry), values[entry]]
        .filter((one) => one !== "")
        .join(": "),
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
  const kind = isPlain && table.axes.length === 1 ? "" : "headed";
  return el("table", { class: kind }, ...rows.map((cells) => el("tr", {}, ...cells)));
}

export function gridOf(table: Columns, choose: (entry: number) => void): HTMLElement {
  const [grid, caption] = [el("div", { class: "grid" }), el("figcaption")];
  const isPlain = plotsFor(table).length > 0 && table.seed === null;
  const { length } = table.losing;
  const show = (before: number): void => {
    let shown = Math.min(length, before + (isPlain ? MOST_CELLS : MOST_ROWS));
    // A row of a grid is never shown in part.
    const first = isPlain && table.axes.length === 2 ? table.at[0] : undefined;
    while (first && shown < length && first[shown] === first[shown - 1]) shown++;
    const { scrollTop, scrollLeft } = grid;
    fill(grid, tableOf(table, isPlain, shown, choose));
    grid.scrollTo(scrollLeft, scrollTop);
    fill(
      caption,
      el("span", {}, el("b", { class: "losing" }, "◆ "), t.losing),
      shown < length && el("span", {}, t.firstRows(shown, length)),
      shown < length && button(t.showMore, () => show(shown), "chip"),
    );
  };
  show(0);
  return el("figure", {}, grid, caption);
}
