// The page's whole state, kept after the # of its address. That part never reaches a server.

let state = new URLSearchParams();
let timer = 0;

export function load(): void {
  clearTimeout(timer);
  timer = 0;
  state = new URLSearchParams(location.hash.slice(1));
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
  if (location.hash !== `#${state}`) history.replaceState(null, "", `#${state}`);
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

export function setGroup(prefix: string, entries: Record<string, string>): void {
  for (const key of Object.keys(group(prefix))) state.delete(prefix + key);
  set(Object.fromEntries(Object.entries(entries).map(([key, value]) => [prefix + key, value])));
}

/** Makes what follows a step that the browser's Back undoes. */
export function beginStep(): void {
  write();
  history.pushState(null, "", `#${state}`);
}
