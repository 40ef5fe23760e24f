// The choice of a game to play.

import * as address from "../address";
import { type GameInfo, type Offer, type Outline, type Scene, wordsOf } from "../api";
import { checkbox, el, fill, row, select, textInput } from "../dom";
import { typed } from "../drafts/typing";
import { parametersOf } from "../explore/domain";
import { EXAMPLES, aboutExample, openingOfExample } from "../explore/examples";
import { t } from "../words";

const SUM = 'domineering("2x3") + clobber("xoxo") + kayles(3)';
const OPENINGS: Record<string, string> = { domineering: "4x4", cram: "3x4", clobber: "3x3" };

const game = (): string => address.get("game", "nim");
const position = (): string => address.get("position", "3 4 5");
/** An example goes by the name of its file. */
const exampleNamed = (name: string): string | undefined => /^(.*)\.py$/.exec(name)?.[1];

export function subject(): Offer {
  const given = Object.entries(address.group("p.")).filter(([, value]) => value.trim());
  const rules =
    game() === "rules" ? address.get("played.rules") : EXAMPLES.get(exampleNamed(game()) ?? "");
  return {
    ...(rules !== undefined ? { rules } : { game: game() === "sum" ? position() : game() }),
    position: game() === "sum" ? [] : wordsOf(position()),
    parameters: Object.fromEntries(given),
    misere: address.get("misere") === "1",
    at: address.get("at") === "1",
    as: address.get("as", "first"),
    first: address.get("first", "left"),
  };
}

/** Nothing of the game before is kept. */
export function setUp(name: string, words: string, parameters: Record<string, string>): void {
  address.setPart("play", { game: name, position: words });
  address.setGroup("p.", parameters);
}

/** Some words, as the box for a position takes them. */
export function positionText(words: string[]): string {
  return words.map((word) => (wordsOf(word).length > 1 ? JSON.stringify(word) : word)).join(" ");
}

export function setUpOffer(offer: Offer): void {
  setUp(offer.game ?? "rules", positionText(offer.position), offer.parameters);
  const flag = (on?: boolean): string | null => (on ? "1" : null);
  address.set({ as: offer.as, first: offer.first, at: flag(offer.at), misere: flag(offer.misere) });
  address.set({ "played.rules": offer.rules ?? null });
}

/** At an opening that is ready to play. */
export function setUpNamed(name: string, games: GameInfo[]): void {
  const builtIn = games.find((one) => one.name === name)?.example.slice(name.length);
  const command = builtIn ?? openingOfExample(exampleNamed(name) ?? "");
  const [words = "", ...settings] = ` ${command}`.split(" -p ");
  const parameters = Object.fromEntries(settings.map((setting) => setting.split("=")));
  setUp(name, name === "sum" ? SUM : (OPENINGS[name] ?? words.trim()), parameters);
}

/** Back returns to a game that had begun. */
function forgetMoves(): void {
  if (address.get("moves")) address.beginStep();
  address.set({ moves: null });
}

export function drawSetup(
  place: HTMLElement,
  games: GameInfo[],
  outline: Outline | undefined,
  changed: { game: () => void; soon: () => void },
): void {
  const info = games.find((one) => one.name === game());
  const hints = info?.parameters ?? Object.fromEntries(outline ? parametersOf(outline) : []);
  const input = (label: string, key: string, text: string, hint?: string): HTMLElement => {
    const change = (value: string): void => {
      forgetMoves();
      typed("play", key, value);
      changed.soon();
    };
    return textInput(label, text, change, hint);
  };
  const names = [
    ...games.map(({ name }) => name),
    ...[...EXAMPLES.keys()].map((one) => `${one}.py`),
  ];
  const choices = names.map((name): [string, string] => [name, name]);
  choices.push(["sum", t.aSum], ["rules", t.yourRules]);
  if (!choices.some(([name]) => name === game())) choices.push([game(), game()]);
  const choose = (name: string): void => {
    address.beginStep();
    setUpNamed(name, games);
    changed.game();
  };
  const parameters = Object.keys({ ...hints, ...address.group("p.") }).map((name) =>
    input(name, `p.${name}`, address.get(`p.${name}`), hints[name]),
  );
  const hint = info?.position ?? outline?.position.join(" ");
  const hasPosition = hint !== "" || address.get("position") !== "";
  const about = info ? info.rules : aboutExample(exampleNamed(game()) ?? "");
  fill(
    place,
    row(
      select(t.game, choices, game(), choose),
      hasPosition && input(t.position, "position", position(), hint),
      ...parameters,
    ),
    about && el("p", { class: "muted if-normal" }, about),
    about && el("p", { class: "muted if-misere" }, t.underMisere(about)),
  );
}

/** Only those that mean something for the game; or until that is known, those that are in use. */
export function drawVariants(
  place: HTMLElement,
  scene: Scene | undefined,
  changed: () => void,
): void {
  const setter = (key: string) => (value: string) => {
    forgetMoves();
    address.set({ [key]: value });
    place.parentElement?.classList.toggle("misere", subject().misere);
    changed();
  };
  const { as, first, misere = false } = subject();
  place.parentElement?.classList.toggle("misere", misere);
  const [left = "", right = ""] = scene?.players ?? [];
  fill(
    place,
    select(t.youMove, Object.entries(t.sides), as, setter("as")),
    left && select(t.firstPlayer, Object.entries({ left, right }), first, setter("first")),
    (scene?.["may-be-misere"] || misere) &&
      checkbox(t.misere, misere, (on) => setter("misere")(on ? "1" : "0")),
  );
}
