// The server's token. It comes in the address and moves to the browser's storage, so that a copied
// link does not give it away. A cookie would be sent to every other port of this machine.

import * as storage from "./storage";

const KEY = "bouton-token";

export function token(): string {
  return new URLSearchParams(location.search).get("token") ?? storage.read(KEY) ?? "";
}

/** An old address must not displace the token of the server that is running. */
export async function adoptToken(isRight: () => Promise<boolean>): Promise<void> {
  if (!location.search) return;
  if (await isRight()) {
    storage.write(KEY, token());
    if (storage.read(KEY) !== token()) return;
  }
  history.replaceState(history.state, "", `/${location.hash}`);
}

/** When another tab has been given that of a new server. */
export function onNewToken(action: () => void): void {
  window.addEventListener("storage", ({ key }) => key === KEY && action());
}
