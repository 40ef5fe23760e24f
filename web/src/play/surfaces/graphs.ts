// Games on graphs: those in which a vertex is taken, and Hackenbush, in which an edge is cut.
// Both are laid out from the opening, so that nothing moves during the game.

import type { Literal } from "../../api";
import { sentences } from "../../catalogue";
import { el } from "../../dom";
import { t } from "../../words";
import { type Maker, listOf } from "./surface";

type Point = [x: number, y: number];

const MOST_VERTICES = 48;
const MOST_EDGES = 60;
const MARKS = ["", "L", "R", ""];

const rowsOf = (data?: Literal): string[][] => listOf(data).map((row) => listOf(row).map(String));

/** Buttons over a drawing of lines, each given as a path and its class. */
function canvas(
  [width, height]: Point,
  lines: string[][],
  spots: [HTMLElement, Point][],
): HTMLElement {
  const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.setAttribute("aria-hidden", "true");
  for (const [path = "", kind = ""] of lines) {
    const line = document.createElementNS(drawing.namespaceURI, "path");
    line.setAttribute("d", path);
    line.setAttribute("class", kind);
    drawing.append(line);
  }
  for (const [spot, [x, y]] of spots) Object.assign(spot.style, { left: `${x}px`, top: `${y}px` });
  const box = el("div", { class: "graph" }, drawing, ...spots.map(([spot]) => spot));
  Object.assign(box.style, { width: `${width}px`, height: `${height}px` });
  return box;
}

/** Fruchterman and Reingold's springs, from a circle, within a square of that side. */
function spread(names: string[], edges: string[][], side: number): Map<string, Point> {
  const points = names.map((_, i): Point => {
    const angle = (2 * Math.PI * i) / names.length;
    return [side * (0.5 + 0.4 * Math.sin(angle)), side * (0.5 - 0.4 * Math.cos(angle))];
  });
  const joined = new Set(edges.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const ideal = (0.7 * side) / Math.sqrt(names.length);
  for (let heat = 10; heat > 0.2; heat *= 0.97) {
    points.forEach((own, i) => {
      const force: Point = [(side / 2 - own[0]) * 0.3, (side / 2 - own[1]) * 0.3];
      points.forEach((other, j) => {
        const distance = Math.max(1, Math.hypot(own[0] - other[0], own[1] - other[1]));
        const pull = joined.has(`${names[i]} ${names[j]}`) ? distance / ideal : 0;
        const push = (ideal / distance) ** 2 + (distance < 48 ? 20 : 0) - pull;
        for (const axis of [0, 1] as const) force[axis] += (own[axis] - other[axis]) * push;
      });
      const scale = heat / Math.max(heat, Math.hypot(...force));
      for (const axis of [0, 1] as const) {
        own[axis] = Math.min(side - 24, Math.max(24, own[axis] + force[axis] * scale));
      }
    });
  }
  return new Map(points.map((point, i) => [names[i] ?? "", point]));
}

export const vertices: Maker = ({ part, opening, turns, last, players }) => {
  const [all = [], edges = []] = listOf(opening.data).map(rowsOf);
  if (all.length > MOST_VERTICES) return null;
  const names = all.map(([name = ""]) => name);
  const open = new Map(rowsOf(listOf(part.data)[0]).map(([name, sides]) => [name, Number(sides)]));
  const side = Math.max(270, 95 * Math.sqrt(names.length));
  const places = spread(names, edges, side);
  return {
    help: players.length > 0 ? sentences(t.verticesHelp, t.marksHelp) : t.verticesHelp,
    waysOf: ({ ways }) => ways.map((cells) => ({ keys: cells.map(String) })),
    draw: (spot) => {
      const lines = edges.map(([a = "", b = ""]) => [
        `M${places.get(a)}L${places.get(b)}`,
        open.has(a) && open.has(b) ? "" : "spent",
      ]);
      const spots = [...places].map(([name, point]): [HTMLElement, Point] => {
        const turn = turns.find(({ cells }) => String(cells[0]) === name);
        const state = turn ? `by-${turn.side}` : open.has(name) ? "" : "spent";
        const mark = MARKS[open.get(name) ?? 0];
        const kind = `vertex ${state}${turn && turn === last ? " last" : ""}`;
        return [spot(name, t.vertex(name), kind, name, mark && el("small", {}, mark)), point];
      });
      return canvas([side, side], lines, spots);
    },
  };
};

/** A tree that is grown from the ground, with its leaves side by side. In columns and levels. */
function grown(edges: string[][]): Map<string, Point> {
  const children = new Map<string, string[]>([["0", []]]);
  for (const [vertex, own] of children) {
    for (const [a = "", b = ""] of edges) {
      const other = a === vertex ? b : b === vertex ? a : vertex;
      if (children.has(other)) continue;
      own.push(other);
      children.set(other, []);
    }
  }
  const places = new Map<string, Point>();
  let columns = 0;
  const place = (vertex: string, level: number): number => {
    const above = (children.get(vertex) ?? []).map((child) => place(child, level + 1));
    const x = above.length > 0 ? above.reduce((a, b) => a + b) / above.length : columns++;
    places.set(vertex, [x, level]);
    return x;
  };
  place("0", 0);
  return places;
}

export const edges: Maker = ({ part, opening }) => {
  const all = rowsOf(opening.data);
  if (all.length > MOST_EDGES) return null;
  const standing = rowsOf(part.data);
  const tree = grown(all);
  const extent = (axis: 0 | 1): number => Math.max(...[...tree.values()].map((at) => at[axis]));
  const size: Point = [160 + 90 * extent(0), 80 + 72 * extent(1)];
  const ground = size[1] - 12;
  const pointOf = (vertex: string, other: string): Point => {
    const [x = 0] = tree.get(vertex === "0" ? other : vertex) ?? [];
    return [80 + 90 * x, ground - 72 * (tree.get(vertex)?.[1] ?? 0)];
  };
  return {
    help: t.edgesHelp,
    waysOf: ({ ways }) => ways.map(([cell = 0]) => ({ keys: [String(standing[cell])] })),
    draw: (spot) => {
      const lines = [[`M0,${ground}H${size[0]}`, "ground"]];
      const spots: [HTMLElement, Point][] = [];
      const left = standing.map(String);
      all.forEach((edge, index) => {
        const [a = "", b = "", colour = "g"] = edge;
        const [[x1, y1], [x2, y2]] = [pointOf(a, b), pointOf(b, a)];
        // Edges with the same ends bend apart, and one within a level bends over what lies between.
        const twins = all.slice(0, index).filter((one) => one[0] === a && one[1] === b).length;
        const turn = twins + Number(y1 === y2);
        const bend = 30 * Math.ceil(turn / 2) * (turn % 2 ? 1 : -1);
        const length = Math.hypot(x2 - x1, y2 - y1);
        const [x, y]: Point = length
          ? [
              (x1 + x2) / 2 + (bend * (y2 - y1)) / length,
              (y1 + y2) / 2 - (bend * Math.abs(x2 - x1)) / length,
            ]
          : [x1 + 34 * (twins + 1), y1 - 28];
        const control = [2 * x - (x1 + x2) / 2, 2 * y - (y1 + y2) / 2];
        const path = length
          ? `M${x1},${y1}Q${control} ${x2},${y2}`
          : `M${x1},${y1}Q${x1},${y - 14} ${x},${y}Q${x + 14},${y1} ${x1},${y1}`;
        const at = left.indexOf(String(edge));
        lines.push([path, at < 0 ? "spent" : `stalk ${colour}`]);
        if (at < 0) return;
        left.splice(at, 1);
        const letter = colour.toUpperCase();
        spots.push([spot(String(edge), t.edge(a, b, colour), `link ${colour}`, letter), [x, y]]);
      });
      return canvas(size, lines, spots);
    },
  };
};
