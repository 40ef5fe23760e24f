// Explore's rules as a game to play. A game has a copy of its own, so that no edit can change it.

import * as address from "../address";
import { type Columns, type Outline, type Subject, post } from "../api";
import type { Channel } from "../channel";
import { resume } from "../drafts/typing";
import { subjectAt, subjectOf } from "../explore/domain";
import { currentRules } from "../explore/examples";
import { positionText, setUp } from "./setup";

export interface Explored {
  /** Undefined if the rules have an error. */
  outline: Outline | undefined;
  domain: Subject;
}

/** Plays one position of a domain, as the table's cell has it: with its mover, and you first. */
export function setUpFrom(domain: Subject, one: Subject): void {
  setUp("rules", positionText(one.position), one.parameters);
  address.setGroup("played.", {
    rules: domain.rules ?? "",
    position: JSON.stringify(domain.position),
    parameters: JSON.stringify(domain.parameters),
  });
  address.set({ first: domain.first ?? null });
}

/** Null if the request was cancelled. */
export async function explored(channel: Channel): Promise<Explored | null> {
  await resume("explore");
  const rules = currentRules();
  const outline = await channel.ask<Outline>("outline", { rules });
  if (outline === null) return null;
  channel.stop();
  return {
    outline,
    domain: outline ? subjectOf(outline) : { rules, position: [], parameters: {} },
  };
}

export function isBeingPlayed({ domain }: Explored): boolean {
  const has = (key: "position" | "parameters"): boolean => {
    const own = JSON.stringify(domain[key]);
    return address.get(`played.${key}`, own) === own;
  };
  return (
    address.part("play")["played.rules"] === domain.rules && has("position") && has("parameters")
  );
}

/** Where the domain has many, one that is quick to solve and that the first player can win. */
export async function openingOf({ outline, domain }: Explored): Promise<Subject> {
  for (const samples of outline ? [40, 8, 1] : []) {
    const request = { ...domain, samples, fields: ["outcome"], format: "columns", "max-time": 2 };
    const { answer: table } = await post<Columns>("table", request);
    if (outline && table) {
      const won = table.losing.lastIndexOf(false);
      return subjectAt(outline, table, won > 0 ? won : table.losing.length - 1);
    }
  }
  return domain;
}

/** What was chosen in Play stays, as far as it still applies. */
export function takeOver({ domain }: Explored, opening: Subject): void {
  const { as = null, first, misere = null, position = "" } = address.part("play");
  const isSame = address.get("played.position") === JSON.stringify(domain.position);
  setUpFrom(domain, opening);
  address.set({ as, misere, ...(first && { first }), ...(isSame && { position }) });
}
