// The choice of a game to play.

import * as address from "../address";
import { type GameInfo, type Subject, wordsOf } from "../api";
import { checkbox, el, fill, row, select, textInput } from "../dom";
import { currentRules } from "../explore/examples";
import { t } from "../words";

const SUM = 'domineering("2x3") + clobber("xoxo") + kayles(3)';
const OPENINGS: Record<string, string> = { domineering: "4x4", cram: "3x4", clobber: "3x3" };

const game = (): string => address.get("game", "nim");
const position = (): string => address.get("position", "3 4 5");

export function subject(): Subject & { as: string; first: string } {
  const given = Object.entries(address.group("p.")).filter(([, value]) => value.trim());
  return {
    ...(game() === "rules"
      ? { rules: currentRules() }
      : { game: game() === "sum" ? position() : game() }),
    position: game() === "sum" ? [] : wordsOf(position()),
    parameters: Object.fromEntries(given),
    misere: address.get("misere") === "1",
    as: address.get("as", "first"),
    first: address.get("first", "left"),
  };
}

export function setUp(name: string, words: string, parameters: Record<string, string>): void {
  address.set({ game: name, position: words, moves: null, misere: null });
  address.setGroup("p.", parameters);
}

function setUpExample(name: string, info: GameInfo | undefined): void {
  const [words = "", ...settings] = (info?.example.slice(name.length) ?? "").split(" -p ");
  const parameters = Object.fromEntries(settings.map((setting) => setting.split("=")));
  const own = name === "sum" ? SUM : name === "rules" ? "10" : words.trim();
  setUp(name, OPENINGS[name] ?? own, parameters);
}

export function drawSetup(
  place: HTMLElement,
  games: GameInfo[],
  changed: { now: () => void; soon: () => void },
): void {
  const info = games.find((one) => one.name === game());
  const setter = (key: string, then: () => void) => (value: string) => {
    address.set({ [key]: value, moves: null });
    then();
  };
  const choices = games.map(({ name }): [string, string] => [name, name]);
  choices.push(["sum", t.aSum], ["rules", t.yourRules]);
  if (!choices.some(([name]) => name === game())) choices.push([game(), game()]);
  const choose = (name: string): void => {
    const chosen = games.find((one) => one.name === name);
    setUpExample(name, chosen);
    drawSetup(place, games, changed);
    changed.now();
  };
  const parameters = Object.keys(info?.parameters ?? address.group("p.")).map((name) =>
    textInput(
      name,
      address.get(`p.${name}`),
      setter(`p.${name}`, changed.soon),
      info?.parameters[name],
    ),
  );
  const { as, first, misere = false } = subject();
  const hasPosition = info?.position !== "";
  fill(
    place,
    row(
      select(t.game, choices, game(), choose),
      hasPosition &&
        textInput(t.position, position(), setter("position", changed.soon), info?.position),
      ...parameters,
      select(t.youMove, Object.entries(t.sides), as, setter("as", changed.now)),
      select(t.firstPlayer, Object.entries(t.players), first, setter("first", changed.now)),
      checkbox(t.misere, misere, (on) => setter("misere", changed.now)(on ? "1" : "0")),
    ),
    info && el("p", { class: "muted" }, t.rulesOf(info.name, info.rules)),
  );
}
