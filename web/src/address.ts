// The page's whole state, kept after the # of its address. That part never reaches a server.

/** The keys that belong to each view. */
const PARTS = {
  play: /^((game|position|misere|as|first|moves|typed|at)$|(p|played)\.)/,
  explore:
    /^((example|rules|formula|for|display|cell|guessed|where|mover|layout|proof|ends|program|code)$|(d|own)\.)/,
  values: /^value$/,
  lesson: /^lesson($|\.)/,
};
/** Marks a step of the history as made by this page, and not by a link. */
const OURS = "bouton";

export type Owner = keyof typeof PARTS;
export const OWNERS = Object.keys(PARTS) as Owner[];

/** Shows a view, as a step that Back undoes. The change is part of that step. */
export type Go = (view: string, change?: () => void) => void;

let state = new URLSearchParams();
let timer = 0;

export function load(): void {
  clearTimeout(timer);
  timer = 0;
  state = new URLSearchParams(location.hash.slice(1));
}

/** A link that gives some state and no view is to a game. */
export function view(): string {
  const isBlank = OWNERS.every((owner) => Object.keys(part(owner)).length === 0);
  return get("view", isBlank ? "home" : "play");
}

/** Back and Forward change only the view that they show. A link replaces everything. */
export function follow(): void {
  const parts = OWNERS.map((view) => [view, part(view)] as const);
  const isOurs = history.state === OURS;
  load();
  for (const [owner, entries] of isOurs ? parts : []) {
    if (owner !== view() && Object.keys(entries).length > 0) setPart(owner, entries);
  }
}

export function part(view: Owner): Record<string, string> {
  return Object.fromEntries([...state].filter(([key]) => PARTS[view].test(key)));
}

export function setPart(view: Owner, entries: Record<string, string>): void {
  for (const key of Object.keys(part(view))) state.delete(key);
  set(entries);
}

export function get(key: string, otherwise = ""): string {
  return state.get(key) ?? otherwise;
}

/** The entries whose keys start with the prefix, without it. */
export function group(prefix: string): Record<string, string> {
  const own = [...state].filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
}

function write(): void {
  if (location.hash !== `#${state}` || history.state !== OURS) {
    history.replaceState(OURS, "", `#${state}`);
  }
}

/** Null removes an entry. Browsers limit how often the address may change, so typing is pooled. */
export function set(changes: Record<string, string | null>): void {
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) state.delete(key);
    else state.set(key, value);
  }
  if (timer === 0) write();
  timer ||= window.setTimeout(() => {
    timer = 0;
    write();
  }, 100);
}

/** The moves of a game, under that key. They are written at once, so that a reload loses none. */
export function movesAt(key: string): { moves: () => string[]; keep: (moves: string[]) => void } {
  return {
    moves: () => get(key).split(".").filter(Boolean),
    keep: (moves) => {
      set({ [key]: moves.join(".") || null });
      write();
    },
  };
}

export function setGroup(prefix: string, entries: Record<string, string>): void {
  for (const key of Object.keys(group(prefix))) state.delete(prefix + key);
  set(Object.fromEntries(Object.entries(entries).map(([key, value]) => [prefix + key, value])));
}

/** Makes what follows a step that the browser's Back undoes. */
export function beginStep(): void {
  write();
  history.pushState(OURS, "", `#${state}`);
}
