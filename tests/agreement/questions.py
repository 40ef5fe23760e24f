"""Seeded random questions. The small ones have an oracle; the large are for threads and kernels."""

import random
from functools import reduce
from operator import xor

import board_oracle
from methods import (
    ALONE,
    BYTECODE,
    DEFAULT,
    KERNELS,
    NATIVE,
    SEARCH,
    VALUE,
    Method,
    Question,
    cramped,
)
from oracle import NAMES, Oracle
from random_boards import GAMES, sample
from random_rules import random_rules

WINNER = ["outcome", "class", "winning-moves", "move"]


def numbers(rng, most, least_count, most_count, least=0):
    return [rng.randint(least, most) for _ in range(rng.randint(least_count, most_count))]


def listed(items):
    return ",".join(map(str, items))


def first(rng):
    return ["--first", rng.choice(["left", "right"])]


def graph_rules(rng, kind, size, ends):
    """The moves of a game on the vertices below `size`."""

    def option(v):
        to = rng.randrange(size if kind == "cycles" else v)
        if ends and rng.random() < 0.1:
            to = rng.choice(["WIN", "LOSS", "DRAW"])
        elif kind == "splits" and rng.random() < 0.5:
            return f"split({listed(rng.randrange(v // 2 + 1) % v for _ in range(to % 3))})"
        if kind == "points" and rng.random() < 0.8:
            points = rng.randint(-9, 9) * rng.choice([1, 10**17])
            return f"{rng.choice(['score', 'again'])}({points}, {to})"
        return to

    return "".join(
        f"def {name}(v):\n"
        + "".join(
            f"    if v == {v}: yield {option(v)}\n"
            for v in range(1, size)
            for _ in range(rng.randint(v == size - 1, 3))
        )
        for name in rng.choice([["moves"], ["left", "right"]])
    )


def graph(rng, kind):
    """With a random choice of all that a rule file can say about play."""
    size, ends = rng.randint(3, 10 if kind == "splits" else 30), rng.random() < 0.3
    text = graph_rules(rng, kind, size, ends)
    extra = rng.choice(
        ["", "", "MISERE = True\n", "def result(v): return (WIN, DRAW, LOSS)[v % 3]\n"]
    )
    if kind == "points":
        extra = "SCORING = True\n" + rng.choice(["", "def result(v): return (3, -2, WIN)[v % 3]\n"])
    elif kind == "splits" and "result" in extra:
        extra = ""
    may_sum = kind != "points" and "result" not in extra and size < 14
    position = (
        f"split({size - 1}, {size // 2})" if may_sum and rng.random() < 0.5 else str(size - 1)
    )
    words = ["RULES", position, *first(rng)]
    oracle, root, side = Oracle(text + extra), eval(position, dict(NAMES)), int("right" in words)
    methods = [BYTECODE, NATIVE, SEARCH]
    if kind == "points":
        return Question(
            words, ["score", "move"], methods, {"score": oracle.score(root, side)}, text + extra
        )
    expected = dict(zip(["outcome", "plies"], oracle.finish(root, side), strict=True))
    if kind != "cycles" and not ends and not extra:
        methods.append(VALUE)
        if "def moves" in text:
            expected["grundy"] = oracle.grundy(root)
    fields = rng.choice([["outcome"], [*expected], [*{*expected, *WINNER}]])
    return Question(words, sorted(fields), methods, expected, text + extra)


def program(rng):
    """One of the random programs that test the language, as a game of two plies."""
    text, positions = random_rules(rng.getrandbits(32))
    position = (2, *positions[0][1:])
    return Question(
        ["RULES", repr(position)], ["plies", "winning-moves"], [BYTECODE, NATIVE], {}, text
    )


def random_code(rng, base):
    digits = [*numbers(rng, base - 1, 0, 3), rng.randrange(1, base)]
    return rng.choice("0004") + "." + "".join(f"{digit:X}" for digit in digits)


def code_rules(code):
    return f"""DIGITS = {[int(digit, 16) for digit in code.replace(".", "")]}
def moves(n):
    for taken, digit in enumerate(DIGITS):
        rest = n - taken
        if digit & 1 and rest == 0: yield 0
        if digit & 2 and rest > 0: yield rest
        if digit & 4:
            for a in range(1, rest // 2 + 1): yield split(a, rest - a)
        if digit & 8:
            for a in range(1, rest // 3 + 1):
                for b in range(a, (rest - a) // 2 + 1): yield split(a, b, rest - a - b)
"""


def heap_code(rng):
    base = rng.choice([4, 8, 8, 16])
    code, heaps = random_code(rng, base), numbers(rng, 30 if base == 16 else 120, 1, 3)
    text = code_rules(code)
    as_file = [
        Method(tier.name, tier.options, words=["RULES", *heaps], names_same_move=False)
        for tier in (BYTECODE, NATIVE)
    ]
    expected = {"grundy": reduce(xor, map(Oracle(text).value, heaps))}
    methods = [DEFAULT, SEARCH, VALUE, *as_file, rng.choice(KERNELS)]
    return Question([code, *heaps], ["outcome", "grundy", "move"], methods, expected, text)


def long_heap(rng):
    """Up to a few thousand, the search can still check the engines."""
    amounts = listed(numbers(rng, rng.choice([9, 90, 900]), 1, 40, least=1))
    game, most = rng.choice(
        [
            *[([random_code(rng, 8)], 40000)] * 5,
            ([random_code(rng, 16)], 300),
            (["grundy"], 40000),
            ([rng.choice(["subtraction", "all-but"]), "-p", f"s={amounts}"], 200000),
            (["subtraction", "-p", f"s={rng.choice(['squares', 'primes', 'fibonacci'])}"], 50000),
        ]
    )
    most = rng.choice([most, min(most, 2500)])
    methods = [ALONE, *KERNELS, *[SEARCH] * (most <= 2500)]
    fields = ["grundy", "winning-moves", "move"]
    return Question([*game, *numbers(rng, most, 2, 3, least=most // 2)], fields, methods)


def classic(rng):
    """A theorem against the search."""
    size = rng.randint(1, 7)
    counts = [f"{name}={listed(numbers(rng, 9, size, size))}" for name in "ab"]
    edges = [f"{rng.randrange(v // 2 + 1)}-{rng.randrange(v // 2 + 2)}" for v in range(size + 1)]
    rule = [rng.choice(["twins", "turtles", "mock-turtles", "ruler"]) for _ in range(2)]
    heads = {(rng.randint(1, 2), rng.randint(1, 3)) for _ in range(3)}
    a, b = (listed(numbers(rng, 9, 1, 4, least=1)) for _ in range(2))
    edges = ["0-1", "1-2", "2-3", "3-4", *edges]
    words = rng.choice(
        [
            [rng.choice(["nim", "lasker", "staircase", "grundy"]), *numbers(rng, 8, 1, 4)],
            ["bash", *numbers(rng, 30, 1, 3), "-p", f"m={size}"],
            [rng.choice(["subtraction", "all-but"]), *numbers(rng, 40, 1, 2), "-p", f"s={a}"],
            ["subtraction", *numbers(rng, 90, 1, 2), "-p", f"s=powers-of-{size + 1}"],
            ["moore", *numbers(rng, 6, 1, 4), "-p", f"k={rng.randint(1, 3)}"],
            [rng.choice(["wythoff", "euclid", "fibonacci"]), *numbers(rng, 60, 2, 2, least=1)],
            ["coins", *rng.sample(range(1, 10), min(size, 4)), "-p", f"rule={rule[0]}"],
            ["coins", *sorted(heads), "-p", f"rule={listed(rule)}"],
            ["green-hackenbush", *edges],
            ["hackenbush", *(edge + rng.choice("brg") for edge in edges[:8])],
            ["partizan-subtraction", *numbers(rng, 14, 1, 2), f"-pleft={a}", f"-pright={b}"],
            ["chomp", listed(sorted(numbers(rng, 6, 1, 5, least=1), reverse=True))],
            ["row", *numbers(rng, 9, 1, 12, least=-9)],
            ["marbles", "-p", counts[0], "-p", counts[1]],
        ]
    ) + first(rng)  # fmt: skip
    if words[0] in ("row", "marbles"):
        return Question(words, ["score", "winning-moves"], [DEFAULT, SEARCH])
    if rng.random() < 0.25:
        return Question([*words, "--misere"], WINNER, [DEFAULT, SEARCH])
    impartial = words[0] not in ("hackenbush", "partizan-subtraction")
    return Question(words, WINNER + ["grundy"] * impartial, [DEFAULT, SEARCH, VALUE])


def long_marbles(rng):
    size, most = rng.randint(12, 21), 10 ** rng.choice([1, 2, 4, 9, 17])
    counts = [f"{name}={listed(numbers(rng, most, size, size))}" for name in "ab"]
    searches = [
        Method(way.name, f"{way.options} --method search", way.env) for way in [ALONE, *KERNELS]
    ]
    words = ["marbles", "-p", counts[0], "-p", counts[1], *first(rng)]
    return Question(words, ["score"], [DEFAULT, *searches])


def board_sum(rng):
    """One to three boards, some of them impartial, and perhaps a value."""
    size, parts, terms = rng.choice([1, 1, 2, 2, 3]), [], []
    for game in rng.choices(list(GAMES), k=size):
        rules, cells, text = sample(game, rng, shrink=GAMES[game][2] * (size - 1) // (size + 1))
        parts.append((rules, cells, rng.random() < 0.25))
        terms.append(f'{"impartial_" * parts[-1][2]}{game}("{text[1:-1]}")')
    words, expected = [" + ".join(terms), *first(rng)], {}
    if rng.random() < 0.4:
        values = [
            "*",
            "*3",
            "^",
            "v*",
            "1/2",
            "1",
            "{1|-1}",
            "{0|-1}",
            "Tiny(1)",
            rng.choice(terms),
        ]
        words[0] += f" {rng.choice('+-')} {rng.choice(values)}"
    else:
        moves = list(board_oracle.winning_moves(tuple(parts), "xo"["right" in words]))
        expected = {"outcome": "win" if moves else "loss"}
        board_oracle.wins.cache_clear()
        board_oracle.options.cache_clear()
    return Question(words, WINNER, [DEFAULT, SEARCH, VALUE, cramped(400)[0]], expected)


# The letters, the rows and the columns of boards that take up to about a second.
LARGE_BOARDS = {
    "domineering": ("." * 20 + "#", 6, 8),
    "Domineering": ("." * 5 + "#", 8, 8),  # wider than one word
    "cram": ("." * 15 + "#", 5, 6),
    "clobber": ("xo" * 9 + ".", 4, 6),
    "clobber_1xn": ("xo", 1, 60),
    "impartial_clobber": ("xo" * 9 + ".", 3, 5),
    "nogo": ("." * 15 + "#", 3, 5),
    "nogo_1xn": (".", 1, 22),
    "konane": ("xoxo.", 6, 6),
    "fission": ("......x", 6, 6),
    "elephants": ("xo...", 1, 30),
}


def large_board(rng):
    """It is also asked mirrored, where the rules allow that."""
    game = rng.choice(list(LARGE_BOARDS))
    letters, rows, columns = LARGE_BOARDS[game]
    grid = ["".join(rng.choices(letters, k=columns)) for _ in range(rows)]
    rest, side = rng.choice(["", "", " + *", " + v", " - 1/2"]), first(rng)
    mirrored = grid if game == "elephants" else [row[::-1] for row in reversed(grid)]
    words = [[f'{game}("{"|".join(board)}"){rest}', *side] for board in (grid, mirrored)]
    mirror = Method("mirrored", words=words[1], names_same_move=False)
    return Question(
        words[0],
        ["outcome", "move"],
        [ALONE, DEFAULT, mirror, *cramped(rng.choice([700, 1000, 1600]))],
    )


KINDS = {
    **{
        kind: lambda rng, kind=kind: graph(rng, kind)
        for kind in ("acyclic", "cycles", "splits", "points")
    },
    **{make.__name__: make for make in (program, heap_code, classic, board_sum)},
    **{make.__name__: make for make in (long_heap, long_marbles, large_board)},
}
THREADED = ["long_heap", "long_marbles", "large_board"]


def question(kind, seed):
    return KINDS[kind](random.Random(f"{kind} {seed}"))
