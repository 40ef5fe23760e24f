"""Seeded random rule files that use much of the language, and are well typed by construction.

A position is (depth, n, row, word): an int, an int, a tuple of ints and a string.
"""

import random
import re

# In a template, {int} stands for any expression of that type, and {int@x} for one that may also use
# the int variable x. {list!} is a variable of that type.
EXPRESSIONS = {
    "int": [
        *(f"({{int}} {op} {{int}})" for op in ["+", "-", "*", "&", "|", "^", "+", "-"]),
        "({int} // ({int} or 3))",
        "({int} % ({int} or -7))",
        "({int} // 4 + {int} % 8)",
        "({int} >> abs({int}) % 70)",
        "({int} << {int} % 9)",
        "({int} ** ({int} % 4))",
        "(-{int})",
        "(~{int})",
        "({bool} + {bool})",
        "int({bool})",
        "({int} if {bool} else {int})",
        "({int} and {int} or {int})",
        "min({int}, {int})",
        "max({int}, {int}, {int})",
        "max({row}, default={int})",
        "min({row}, key=lambda x: {int@x}, default=0)",
        "sum({row})",
        "sum({int@x} for x in {row} if {bool@x})",
        "len({row})",
        "len({str})",
        "len({set})",
        "len({dict})",
        "sum({set})",
        "(*{row}, 5)[{int} % 1]",
        "({tuple} + (1, 2))[-2]",
        "({int}, {int}, {int})[{int} % 3]",
        "{list}.count({int})",
        "[*{row}, 3].index(3)",
        "{str}.count({str})",
        "{str}.find({str})",
        "ord(({str} + 'z')[0])",
        "abs({int}).bit_length()",
        "bin({int}).count('1')",
        "int(str({int}))",
        "gcd({int}, {int})",
        "isqrt(abs({int}))",
        "divmod({int}, 5)[{bool}]",
        "reduce(lambda x, y: {int@x} - y, {row}, {int})",
        "next((x for x in {row} if {bool@x}), -1)",
        "{dict}.get({int}, {int})",
        "sum({dict}.values())",
        "Counter({row})[{int}]",
        "TABLE[{int} % 3][{int} % 2]",
        "NEIGHBOURS[{int} % 3][0]",
        "helper({int}, {tuple})",
        "helper({int}, scale={int}, items={tuple})",
        "(maybe({int}) or 0)",
        "(lambda x, y=2: {int@x} + y)({int})",
        "int(abs({int}) ** 0.5)",
        "floor({int} / ({int} or 3))",
        "ceil({int} % 99 * 0.3 - log2(abs({int}) + 1))",
        "round({int} % 50 / 4)",
        "min(inf, {int}, {int})",
        "int(max(-2.5, {int}) // 1.5 % 7)",
        "guarded({tuple}, {int})",
        "matched({tuple})",
        "partial(max, {int})({int})",
        "folded({tuple}[:5], {int})",
        "paths({int} % 6, {int} % 6)",
        "is_even({int} % 9)",
        "flooded({list}, {int})",
        "len(divisors({int} % 13))",
        "{holes}.count(None)",
        "sum(x for x in {holes} if x is not None)",
        "((*{holes}, None)[0] or {int})",
        "(named({int} % 3)[1] or 0)",
        "len(range({int} % 9, {int} % 9, {int} % 5 - 2 or 1))",
    ],
    "bool": [
        *(f"({{int}} {op} {{int}})" for op in ["<", "<=", "==", "!=", ">", ">="]),
        *(f"({{{t}}} {op} {{{t}}})" for t in ["tuple", "list", "str", "set"] for op in ["==", "<"]),
        "({int} < {int} <= {int})",
        "(not {int})",
        "(not {row})",
        "({bool} and {bool})",
        "({bool} or {bool})",
        "({bool} ^ {bool})",
        "({int} in {row})",
        "({int} not in {set})",
        "({int} in {dict})",
        "({int} in range({int} % 5, {int} % 20, 2))",
        "({str} in {str})",
        "(({int}, {int}) in {pairs})",
        "(({int}, {int}) in set({pairs}))",
        "({pairs} <= {pairs})",
        "({tuple} == {list})",
        "any({bool@x} for x in {row})",
        "all([{bool@x} for x in {row}])",
        "{str}.startswith({str})",
        "(maybe({int}) is None)",
        "({int} / 2 <= {int})",
        "({int} * 1.0 == {int})",
        "{set}.issubset({row})",
        "({holes} == {holes})",
        "(maybe({int}) in {holes})",
        "({tuple} in {{{holes}, {holes}}})",
        "(SPARSE[{int} % 3] == maybe({int}))",
        "([named({int} % 3)] == [('a', None)])",
    ],
    "tuple": [
        "({int}, {int})",
        "({int},)",
        "()",
        "tuple({row})",
        "({tuple} + {tuple})",
        "({tuple} * ({int} % 3))",
        "{tuple}[{int}:]",
        "{tuple}[:{int}]",
        "{tuple}[{int}:{int}]",
        "{tuple}[1:-1]",
        "{tuple}[::-1]",
        "{tuple}[{int}:{int}:{int} % 5 - 2 or 2]",
        "(*{row}, {int}, *{row})",
        "tuple({int@x} for x in {row})",
        "tuple(reversed({row}))",
        "tuple(accumulate({row}))",
        "tuple(map(lambda x: {int@x}, {row}))",
        "tuple(evens({row}))",
        "({tuple} if {bool} else {tuple})",
        "({tuple} or {tuple})",
        "max({pairs}, default=(0, 0))",
        "tuple({dict})",
        "tuple(leaves({int} % 12))",
        "tuple(len(part) for part in partitions({int} % 5))",
        "tuple(divisors({int} % 13))",
    ],
    "holes": [
        "(None, {int})",
        "SPARSE",
        "((None,) * ({int} % 3))",
        "tuple(maybe(x) for x in {row})",
        "({holes} + {holes})",
        "({holes} if {bool} else {tuple})",
        "{holes}[{int}:]",
        "tuple([None, maybe({int}), *{row}])",
    ],
    "list": [
        "[{int}, {int}, {int}]",
        "[]",
        "list({row})",
        "({list} + {list})",
        "([{int}] * ({int} % 4))",
        "{list}[{int}:{int}]",
        "{list}[::2]",
        "[{int@x} for x in {row} if {bool@x}]",
        "[x * y for x, y in {pairs}]",
        "[x + y for x in {row}[:3] for y in range(x % 3)]",
        "sorted({row})",
        "sorted({set})",
        "sorted({row}, key=lambda x: {int@x}, reverse={bool})",
        "list(range({int} % 6, {int} % 6, {int} % 3 - 1 or 2))",
        "list(filter(None, {row}))",
        "[len(part) for part in {str}.split('a')]",
        "[sum(pick) for pick in combinations({row}[:4], 2)]",
        "[pick[0] - pick[-1] for pick in permutations({row}[:3]) if pick]",
        "({list} if {bool} else {list})",
    ],
    "pairs": [
        "list(enumerate({row}))",
        "list(zip({row}, {row}))",
        "list(zip({row}, range({int} % 5)))",
        "[(x, {int@x}) for x in {row}]",
        "list(product({row}[:2], {row}[:2]))",
        "sorted({pairs})",
        "sorted({dict}.items(), key=lambda entry: -entry[1])",
        "list(TABLE)",
    ],
    "str": [
        "'ab'",
        "'a'",
        "''",
        "({str} + {str})",
        "{str}[{int}:{int}]",
        "{str}[::-1]",
        "({str} * ({int} % 3))",
        "({str} + 'b')[-1]",
        "{str}.replace('a', {str})",
        "{str}.strip('a')",
        "''.join(sorted({str}))",
        "'-'.join(ch for ch in {str} if ch != 'b')",
        "str({int} % 100)",
        "chr(97 + {int} % 3)",
        "({str} if {bool} else {str})",
    ],
    "set": [
        "set({row})",
        "{{{int}, {int}}}",
        "{{{int@x} for x in {row}}}",
        *(f"({{set}} {op} {{set}})" for op in "|&-^"),
        "{set}.union({row})",
        "set(ODD)",
    ],
    "dict": [
        "{{x: {int@x} for x in {row}}}",
        "dict({pairs})",
        "{{1: {int}, {int}: 2}}",
        "dict(MAP)",
    ],
}

# A line that ends with a colon gets a block. `x=int` after a '#' names a variable that it makes.
STATEMENTS = [
    *(f"NEW = {{{kind}}} # NEW={kind}" for kind in EXPRESSIONS),
    *(f"{{{kind}!}} = {{{kind}}}" for kind in ["int", "int", "tuple", "list", "str"]),
    "NEW = {list!} # NEW=list",
    "{int!} += {int}",
    "{int!}, {int!} = {int}, {int}",
    "NEW, *MORE = (1, *{row}) # NEW=int MORE=list",
    "if (NEW := {int}) > 2: pass # NEW=int",
    "{list!}.append({int})",
    "{list!} += {tuple}[:2]",
    "{list!}.insert({int}, {int})",
    "{list!}.sort(reverse={bool})",
    "{list!}.reverse()",
    "{list!}[{int}:{int}] = {tuple}[:3]",
    "if LIST: LIST[{int} % len(LIST)] -= {int}",
    "if LIST: {int!} = LIST.pop({int} % len(LIST))",
    "{set!}.add({int})",
    "{set!}.discard({int})",
    "{set!} ^= {set}",
    "{dict!}[{int}] = {int}",
    # A container that changes between the making of an iterator and its use, or during its use.
    *(
        f"MORE = {lazy}; {change}; NEW = {use} # NEW=list"
        for lazy, use in [
            ("reversed(LIST)", "list(MORE)"),
            ("iter(LIST)", "list(MORE)"),
            ("(x + len(LIST) for x in LIST)", "list(MORE)"),
            ("zip(reversed(LIST), LIST)", "[x - y for x, y in MORE]"),
            ("enumerate(LIST)", "[x * y for x, y in MORE]"),
        ]
        for change in ["LIST.append({int})", "del LIST[-1:]"]
    ),
    "for NEW in reversed(LIST): LIST.append(NEW % 5) if len(LIST) < 9 else LIST.clear()",
    "for NEW in reversed(LIST): del LIST[:2]; {int!} += NEW",
    "for NEW in LIST: del LIST[:1]; {int!} += NEW",
    "LIST.sort(key=lambda x: x * (len(LIST) - 1))",
    # CPython keeps numbers below 8 in rising order, in a set this small.
    "MORE = {{{int} % 8, {int} % 8, 7}}; NEW = [MORE.pop(), *MORE] # NEW=list",
    "{int!} += len(GROUPS[{int} % 5])",
    "if {bool}:",
    "if {bool}:",
    "for NEW in tuple({row})[:3]: # NEW=int",
    "for NEW in range({int} % 4): # NEW=int",
    "for NEW, MORE in {pairs}[:3]: # NEW=int MORE=int",
    "for NEW in evens({tuple}[:4]): # NEW=int",
    "while (fuel := fuel - 1) > 0 and {bool}:",
    *["yield depth - 1, {int}, {tuple}, {str}"] * 5,
    "yield depth - 1, {int}, {list}, word",
    "yield from [(depth - 1, x, row, word) for x in {row}[:3]]",
]

HEADER = """\
from collections import Counter, defaultdict
from functools import cache, lru_cache, partial, reduce
from itertools import accumulate, combinations, permutations, product
from math import ceil, floor, gcd, inf, isqrt, log2

TABLE = ((1, 2), (3, -4), (0, 6))
NEIGHBOURS = [[1, 2], [0], [2, 2, 1]]
ODD = frozenset({1, 3, 5})
MAP = {2: 7, 0: -1}
GROUPS = defaultdict(list, {1: [2, 3]})

def guarded(items, at):
    try:
        return items[at % 4] // (at % 3)
    except (IndexError, ZeroDivisionError):
        return -1

def matched(items):
    match items:
        case (0, x) | (x,):
            return x
        case (x, *others, y) if x < y:
            return y + len(others)
        case _:
            return 7

def maybe(x):
    if x % 3:
        return x + 1

SPARSE = (None, 2, None)

def folded(items, total):
    if not items:
        return total
    return items[0] - folded(items[1:], total ^ items[0]) + folded(items[2:], 1)

@cache
def paths(a, b):
    return sum(paths(*less) for less in ((a - 1, b), (a, b - 1))) if a and b else 1

@lru_cache(maxsize=None)
def divisors(n):
    return [k for k in range(1, n + 1) if n % k == 0]

@cache
def named(n):
    return "abc"[n], n or None

def is_even(n):
    return 1 if n == 0 else is_odd(n - 1)

def is_odd(n):
    return 0 if n == 0 else is_even(n - 1)

def flooded(items, start):
    seen, steps = set(), 0
    def visit(at):
        nonlocal steps
        if 0 <= at < len(items) and at not in seen and items[at] % 3:
            seen.add(at)
            for step in (at - 1, at + 1, at + 3):
                visit(step)
                steps += at
    visit(start % 4)
    return steps + len(seen)

def leaves(n):
    if n > 2:
        yield from leaves(n // 2)
        for leaf in leaves(n - 3):
            yield leaf
    yield n

def partitions(n):
    if n == 0:
        yield ()
    for first in range(1, n + 1):
        for rest in partitions(n - first):
            yield (first, *rest)

def evens(items):
    for item in items:
        if item > 50:
            return
        if item % 2 == 0:
            yield item

def helper(x, items, scale=2):
    total = 0
    def add(amount):
        nonlocal total
        total += amount * scale
    for item in items:
        if item == x:
            break
        add(item)
    else:
        return total - 1
    return total

def moves(depth, n, row, word):
    if depth == 0:
        return
    fuel, pile, seen, counts = 9, list(row), {n}, {n: 1}
"""

FIELD = re.compile(r"\{\{|\}\}|\{(\w+)(!|@x)?\}")


def is_wide(seed):
    """Whether the program needs native code with integers of 128 bits."""
    return seed % 5 == 0


class Writer:
    def __init__(self, seed):
        self.large = [2**62, -(2**63), 2**63 - 1, 10**10] + [2**64, -(3**50), 2**126] * is_wide(
            seed
        )
        self.random = random.Random(seed)
        self.names = 0

    def fill(self, template, scope, depth):
        def replace(match):
            kind, mark = match.groups()
            if kind is None:
                return match[0][0]
            if mark == "!":
                return self.random.choice([name for name in scope if scope[name] == kind])
            return self.expression(kind, {**scope, "x": "int"} if mark else scope, depth - 1)

        return FIELD.sub(replace, template)

    def expression(self, kind, scope, depth):
        kind = self.random.choice(["tuple", "list"]) if kind == "row" else kind
        leaves = [name for name in scope if scope[name] == kind]
        if kind == "int":
            large = self.random.choice(self.large)
            leaves.append(
                f"({large if self.random.random() < 0.05 else self.random.randint(-3, 9)})"
            )
        if leaves and (depth <= 0 or self.random.random() < 0.25):
            return self.random.choice(leaves)
        templates = EXPRESSIONS[kind] if depth > 0 else EXPRESSIONS[kind][:3]
        return self.fill(self.random.choice(templates), scope, depth)

    def block(self, scope, indent, in_loop, count):
        scope, lines = dict(scope), []
        for _ in range(count):
            template = self.random.choice(STATEMENTS)
            if in_loop and self.random.random() < 0.2:
                template = self.random.choice(["if {bool}: break", "if {bool}: continue"])
            self.names += 1
            template = template.replace("NEW", f"v{self.names}").replace("MORE", f"w{self.names}")
            template = template.replace("LIST", self.fill("{list!}", scope, 0))
            code, _, makes = template.partition(" # ")
            made = dict(pair.split("=") for pair in makes.split())
            line = self.fill(code, scope, 3)
            if not line.endswith(":"):
                lines.append("    " * indent + line)
                scope |= made
            elif indent < 3:
                loops = in_loop or not line.startswith("if")
                lines += ["    " * indent + line, *self.block(scope | made, indent + 1, loops, 2)]
                if self.random.random() < 0.3:
                    lines += ["    " * indent + "else:", *self.block(scope, indent + 1, in_loop, 1)]
        return lines or ["    " * indent + "pass"]

    def position(self):
        row = tuple(self.random.randint(-2, 6) for _ in range(self.random.randint(1, 5)))
        word = "".join(self.random.choices("abc", k=self.random.randint(0, 4)))
        return 1, self.random.randint(-4, 9), row, word


RIGID = """
def moves(depth, n, row, word):
    for _, number, items, letters in options(depth, n, row, word):
        total = number % 1009 + len(items)
        for item in items:
            total = (total * 31 + item % 1009) % 100003
        for letter in letters:
            total = (total * 37 + ord(letter)) % 100003
        yield 0, total, row, word
"""


def rigid_rules(seed):
    """The same, with positions of one shape, which tuned code packs by itself."""
    text = random_rules(seed)[0].replace("def moves(", "def options(") + RIGID
    choose = random.Random(seed)
    size, letters = choose.randint(1, 5), choose.randint(0, 3)

    def position(n):
        row = tuple(choose.randint(-2, 6) for _ in range(size))
        return 1, n, row, "".join(choose.choices("abc", k=letters))

    return text, [position(n) for n in (choose.randint(-4, 9), choose.randint(0, 3), 100003)]


def random_rules(seed):
    """The text of a rule file, and some positions of it."""
    writer = Writer(seed)
    scope = {"n": "int", "row": "tuple", "word": "str"}
    scope |= {"pile": "list", "seen": "set", "counts": "dict"}
    last = "    yield depth - 1, n, (*row, *pile, *sorted(seen), *counts, *counts.values()), word"
    first = "    n = (n + 1180591620717411303424) % 2**80 - 2**70\n" * is_wide(seed)
    text = HEADER + first + "\n".join([*writer.block(scope, 1, False, 6), last, ""])
    return text, [writer.position() for _ in range(4)]
