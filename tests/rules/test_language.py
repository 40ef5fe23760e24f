"""Each snippet must print in Bouton what it prints in CPython."""
# ruff: noqa: E501

import contextlib
import io
import random
import struct
import warnings
from pathlib import Path

import pytest
from program import run

IMPORTS = """\
import copy, heapq, math, operator, string, sys
import itertools as it
from bisect import bisect_left, bisect_right, insort
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from functools import cache, cmp_to_key, lru_cache, partial, reduce, wraps
from heapq import heapify, heappop, heappush
from itertools import *
from operator import xor
from typing import Iterator, List, Tuple
"""

EXPRESSIONS = Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8")
ERRORS = Path(__file__).with_name("errors.txt").read_text(encoding="utf-8")

PROGRAMS = [
    """
a = [1, 2]
b = a
b += [3]
c = a + [4]
rows = [[0] * 2] * 2
rows[0][1] = 5
t = u = (1,)
t += (2,)
print(a, b, c, rows, t, u, a is b)
""",
    """
a, (b, *c), [d] = 1, range(4), "x"
a, b = b, a
xs = list(range(8))
xs[1:3] = []
xs[::2] = "abc"
del xs[0], xs[-1:]
i = 0
i, xs[i] = 1, 9
print(a, b, c, d, xs, xs.pop(), xs.pop(0))
""",
    """
def noisy():
    for i in range(9):
        print("made", i)
        yield i
lazy = (x * 2 for x in noisy())
print("before", any(x > 2 for x in lazy), next(lazy))
late = [lambda: i for i in range(3)]
print([f() for f in late])
""",
    """
def counter():
    n = 0
    def step(by=1, *more, times=1):
        nonlocal n
        n += (by + sum(more)) * times
        return n
    return step
step = counter()
def shared(x, seen=[]):
    seen.append(x)
    return len(seen)
print(step(), step(2, 3), step(times=4), step(*[1], **{"times": 2}), shared(1), shared(1))
""",
    """
@cache
def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)
@lru_cache(maxsize=None)
def depth(n):
    return n and depth(n - 1) + 1
Board = Tuple[int, ...]
limit: int = 200
print(fib(limit), depth(150))
""",
    """
for i in range(3):
    for j in range(3):
        if j > i: break
        if j == 1: continue
        print(i, j, end=";", sep="")
    else:
        print("else")
while i:
    i -= 1
else:
    print(i)
grown = [1]
for x in grown:
    if x < 4: grown.append(x + 1)
print(grown)
""",
    """
graph = defaultdict(list)
graph[1].append(2)
queue = deque([1])
queue.appendleft(0); queue.extend([2, 3]); queue.rotate(1)
heap = [5, 1, 4]
heapify(heap); heappush(heap, 0); insort(graph[1], 1)
table = {1: 1, 2: 2}
del table[1]
table.setdefault(1, []).append(0)
print(graph[1], graph[7], len(graph), queue.popleft(), list(queue), heappop(heap), heap, table)
""",
    """
def attempt(n):
    for i in range(3):
        try:
            try:
                if i == n: return "returned"
                if i == n - 3: break
                if i == n - 6: continue
                print([1, 2][i] // (n - 9))
            except (KeyError, ZeroDivisionError):
                print("inner")
                raise
            else:
                print("else")
            finally:
                print("cleanup", i)
        except ArithmeticError as error:
            print(type(error).__name__, isinstance(error, Exception))
        except:
            raise ValueError("outer", i) from None
        finally:
            print("again")
for n in range(11):
    try: print(attempt(n))
    except ValueError as error: print(error, error.args, repr(error))
def overruled():
    kept = 1
    try:
        try: return kept
        finally: kept = 2
    finally: print(kept)
def swallowed():
    for i in range(2):
        try: assert i, "zero"
        finally: continue
    try: raise KeyError
    finally: return i
print(overruled(), swallowed())
""",
    """
def failing():
    for n in (1, 0, 2):
        try: yield 6 // n
        except ZeroDivisionError: yield "caught"
    yield [][0]
source = failing()
print(next(source), next(source), next(source))
try: next(source)
except LookupError: print(next(source, "ended"))
row = [3, 0, 1]
try: row.sort(key=lambda x: 1 // x)
except Exception: print(row)
row.sort(key=lambda x: (len(row), -x))
print(row)
""",
    """
Point = namedtuple("Point", "x y")
def describe(subject, n="outer"):
    match subject:
        case 0 | -1 | "zero": return "small"
        case True: return "true"
        case None: return "none"
        case math.pi: return "pi"
        case Point(0, y): return "axis", y
        case Point(y=1) as whole: return "row", whole
        case (n, 0): return "pair", n
        case [] | [[]]: return "empty"
        case [first, *middle, last] if first < last: return "rising", middle
        case (1, (a, b) | (a, b, _)), 2: return "nested", a, b
        case *_, 9: return "nine"
        case {"k": value, **others}: return "map", value, others
        case int(big) if big > 9: return "big", big
        case str() | float(): return "other"
    return n
match = [0, False, True, 1, None, math.pi, Point(0, 4), Point(2, 1), (5, 0), (5, 1), [], [()], range(4), deque([9, 9])]
print([describe(one) for one in match + [[(1, (7, 8, 9)), 2][:1], {"k": 1, 2: 3}, {}, 10, "ab", 0.5, -1]])
match 1, (2, 3):
    case a, (b, 4) | (b, 3): print(a, b)
""",
    """
Step = namedtuple("Step", ["low", "count", "high"], defaults=[9])
step = Step(1, count=2)
low, count, high = step
print(step, step.count, step._replace(low=0), Step._make("abc"), step._asdict(), Step._fields, step == (1, 2, 9))
print(tuple(step), step[1:], step + (1,), type(step) is Step, isinstance(step, tuple), isinstance((1, 2, 9), Step), {step: 1}[1, 2, 9])
print(max([step, Step(0, 5)], key=operator.attrgetter("count")), copy.deepcopy(step))
""",
    """
shared = [[0] * 2] * 2
deep, shallow = copy.deepcopy({"a": shared, "b": (shared[0], {1})}), copy.copy(shared)
deep["a"][0][0] = 5
shallow[1][1] = 7
print(deep, shared, shallow is shared, copy.copy((1,)), copy.deepcopy(deque([[1]], 2)))
ordered = OrderedDict(a=1, b=2, c=3)
ordered.move_to_end("a")
ordered.move_to_end("c", last=False)
print(list(ordered), ordered == OrderedDict(a=1, b=2, c=3), ordered == dict(a=1, b=2, c=3), ordered.popitem(False), ordered.popitem())
""",
    """
counts = alias = Counter("aab")
counts.update(a=2)
counts.subtract("b", c=1)
print(sorted(counts.items()))
counts |= {"a": 1, "d": 2}
counts += {"d": 1}
counts -= Counter(a=1)
table = other = {1: 2}
table |= [(3, 4)]
table |= Counter([1])
queue = same = deque([1, 2], maxlen=3)
queue *= 2
queue += [7]
print(sorted(alias.items()), other, same, type(table | defaultdict(int)).__name__)
todo = {5, 2, 7}
print(todo.pop(), todo.add(6), todo.discard(5), todo.pop(), todo.pop(), todo)
""",
    """
@cache
def one(x): return repr(x)
@cache
def two(x, y): return repr(x)
@lru_cache(maxsize=None, typed=True)
def typed(x, y): return repr(x)
def logged(function):
    @wraps(function)
    def wrapper(*plain, **named):
        print(plain, named)
        return function(*plain, **named)
    return wrapper
print(one(1), one(True), one(1.0), two(1, 0), two(True, 0), typed(1, 0), typed(True, 0), logged(two)(2, y=3))
def main():
    n = int(input())
    sys.stdout.write(str(open(0).read()))
    exit(sys.stdin.buffer.readline().decode())
read = sys.stdin.readline
sys.setrecursionlimit(10**4)
""",
]


def caught(expressions):
    return "".join(
        f"try: {one}\nexcept Exception as error: print({one!r}, type(error).__name__)\n"
        for one in expressions.split("; ")
    )


def random_floats(seed):
    """Operators, conversions and rounding on floats of any size, and on ints beside them."""
    choose = random.Random(seed)

    def number():
        bits = choose.getrandbits(63) % (0x7FF << 52)
        size = choose.choice(
            [
                struct.unpack("d", struct.pack("Q", bits))[0],
                choose.randint(0, 40) / 8,
                choose.uniform(0, 100),
                choose.getrandbits(choose.choice([3, 54, 64, 1100])),
            ]
        )
        return f"({choose.choice([size, -size])!r})"

    forms = ["{} / {}", "{} // {}", "{} % {}", "{} * {}", "{} - {}", "{} < {}", "{} == {}"]
    forms += ["float({})", "int({})", "round({})", "round({}, 3)", "round({}, -1)", "math.ceil({})"]
    forms += ["math.sqrt({})", "math.log({})", "math.log2({})", "abs({}) ** 0.5", "'%.3e' % {}"]
    lines = [choose.choice(forms).format(number(), number()) for _ in range(400)]
    return caught("; ".join(f"print({line})" for line in lines))


SNIPPETS = [f"print(repr(({line})))" for line in EXPRESSIONS.splitlines()] + PROGRAMS
SNIPPETS += [*map(caught, ERRORS.splitlines()), *map(random_floats, range(5))]


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_means_what_it_means_in_cpython(snippet, tmp_path):
    expected = io.StringIO()
    with contextlib.redirect_stdout(expected), warnings.catch_warnings(action="ignore"):
        exec(IMPORTS + snippet, {})
    path = tmp_path / "snippet.py"
    path.write_text(f"{IMPORTS}{snippet}\ndef moves(n): return []\n", encoding="utf-8")
    result = run(["solve", path, 0, "--print", "outcome"])
    assert (result.err, result.out) == (expected.getvalue(), "loss\n")
