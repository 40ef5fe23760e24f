"""What --explain says of nested braces is held against the definitions."""

import json
import random
import re
from functools import cache

from program import output

STEP = re.compile(r"(Left|Right)'s option (\S+) is (dominated|reversible|there twice)")


@cache
def at_most(g, h):
    return not any(at_most(h, left) for left in g[0]) and not any(
        at_most(right, g) for right in h[1]
    )


def likes(side, g, h):
    return at_most(h, g) if side == 0 else at_most(g, h)


def is_dominated(game, side, index):
    options = game[side]
    return any(likes(side, other, options[index]) for i, other in enumerate(options) if i != index)


def reversing_reply(game, side, index):
    replies = game[side][index][1 - side]
    return next((reply for reply in replies if likes(1 - side, reply, game)), None)


def step(game):
    """One option fewer, or None for a canonical form."""
    for side in (0, 1):
        for index in range(len(game[side])):
            reply = reversing_reply(game, side, index)
            dominated = is_dominated(game, side, index)
            if dominated or reply:
                own = (
                    game[side][:index]
                    + game[side][index + 1 :]
                    + (() if dominated else reply[side])
                )
                return (own, game[1]) if side == 0 else (game[0], own)
    return None


def with_canonical_options(game):
    return tuple(tuple(map(canonical, side)) for side in game)


@cache
def canonical(game):
    game = with_canonical_options(game)
    while simpler := step(game):
        game = simpler
    return game


def followers(game):
    return [game, *(one for side in game for option in side for one in followers(option))]


ZERO = ((), ())
LEAVES = {"0": ZERO, "1": ((ZERO,), ()), "-1": ((), (ZERO,)), "*": ((ZERO,), (ZERO,))}


def random_form(chance, depth):
    if depth == 0:
        return chance.choice(list(LEAVES.items()))
    sides = [
        [random_form(chance, chance.randrange(depth)) for _ in range(chance.choice([1, 1, 1, 2]))]
        for _ in range(2)
    ]
    text = "|".join(",".join(text for text, _ in side) for side in sides)
    return f"{{{text}}}", tuple(tuple(game for _, game in side) for side in sides)


def answers(lines, flags=""):
    return list(map(json.loads, output(f"value --json {flags}", "\n".join(lines)).splitlines()))


def test_an_inner_option_is_dominated():
    (answer,) = answers(["{0,1|-1||-3}"], "--explain")
    assert answer["explanation"][:3] == [
        "In {0,1|-1}:",
        "Left's option 0 is dominated by 1, and goes.",
        "That leaves +-1.",
    ]


def test_braces_are_explained_wherever_they_stand():
    lines = ["{0,1|-1} + 1", "-{0,1|-1}", "+-{0,1}", "g := {{0,1|-1}|-3};", "g", "{{1|},2|0}"]
    *dominated, twice = (" ".join(one["explanation"]) for one in answers(lines, "--explain"))
    assert all("option 0 is dominated by 1" in text for text in dominated)
    assert "option 2 is there twice" in twice


def test_explanations_agree_with_the_definitions():
    chance = random.Random(1)
    forms = [random_form(chance, 3) for _ in range(600)]
    claims, silent = [], 0
    for (text, game), answer in zip(
        forms, answers([f[0] for f in forms], "--explain"), strict=True
    ):
        lines = answer["explanation"]
        is_canonical = not any(step(with_canonical_options(one)) for one in followers(game))
        if "No option is dominated or reversible." in lines:
            silent += 1
            assert is_canonical, text
        assert not is_canonical or not any(map(STEP.match, lines)), text
        whole = text
        for line in lines:
            if found := re.fullmatch(r"In (\S+):", line):
                whole = found[1]
            elif found := re.match(r"(?:That leaves |)(\S+?)(\.$| is the simplest)", line):
                claims.append(f"{whole} == {found[1]}")
            elif found := re.match(r"(\w+)'s option (\S+) is dominated by (\S+),", line):
                claims.append(f"{found[2]} {'<' if found[1] == 'Left' else '>'} {found[3]}")
            elif found := re.search(r"reversible: (\w+) answers with (\S+),", line):
                claims.append(f"{found[2]} {'>=' if found[1] == 'Left' else '<='} {whole}")
    assert silent > 20 and len(claims) > 600
    assert set(output("value --print value", "\n".join(claims)).split()) == {"true"}
