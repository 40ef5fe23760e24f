// The browser's storage for this port, which all its tabs share. It may be full, or turned off.

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function read(key: string): string | undefined {
  return attempt(() => localStorage.getItem(key)) ?? undefined;
}

export function write(key: string, value: string): void {
  attempt(() => localStorage.setItem(key, value));
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(key));
}

export function keys(): string[] {
  return attempt(() => Object.keys(localStorage)) ?? [];
}
