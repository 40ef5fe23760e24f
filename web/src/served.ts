// What answers the page when `bouton serve` has sent it. The static site has site/backend.ts instead.

import { language } from "./catalogue";
import { adoptToken, token } from "./token";

export const IS_SITE: boolean = false;

/** The JSON of the reply. With `keepalive` the request outlasts the page. */
export async function send(route: string, body: object, keepalive = false): Promise<object> {
  const headers = {
    "Content-Type": "application/json",
    "Accept-Language": language(),
    Authorization: `token ${token()}`,
  };
  const request = { method: "POST", headers, body: JSON.stringify(body), keepalive };
  const response = await fetch(`/api/${route}`, request);
  return response.json();
}

export function start(): Promise<void> {
  const isRight = (reply: { error?: { kind: string } }): boolean => reply.error?.kind !== "token";
  return adoptToken(() => send("progress", {}).then(isRight, () => true));
}
