"""Each snippet must print in Bouton what it prints in CPython."""

import contextlib
import io

import pytest
from program import run

IMPORTS = """\
import math, sys
import itertools as it
from bisect import bisect_left, bisect_right, insort
from collections import Counter, defaultdict, deque
from functools import cache, lru_cache, reduce
from heapq import heapify, heappop, heappush
from itertools import *
from operator import xor
from typing import Iterator, List, Tuple
"""

EXPRESSIONS = r"""
-7 // 2, -7 % 2, 7 // -2, 7 % -2, divmod(-7, -2), -2**2, (-2)**63, 2**64 // -3, -2**63 // -1, 2**-0
~5, 1 << 70, -1 >> 100, (1 << 70) >> 68, -(1 << 70) & 0xff_ff, 0o17 | 0b11 ^ 9, 2**63 - 1 + 1
True + True, True & False, True | 2, -True, not 0, 3 and [], 0 or "x", None or 0, 1 < 2 < 2, 1 == True
pow(3, 200, 1000), pow(3, -1, 7), round(25, -1), round(35, -1), abs(-2**63), (2**70).bit_length()
(-5).bit_count(), int("  -1_0 "), int("ff", 16), int("0b11", 2), bin(-5), hex(255), oct(8), int(True)
(1, 2, 3)[-1], (1, 2, 3)[5:], [1, 2, 3, 4][::-2], "abcdef"[-2:1:-1], "abc"[-10:10], (1, 2)[True]
list(range(10, 0, -3)), range(10)[2:8:2][1], len(range(0, 10**18, 7)), 5 in range(0, 9, 5), range(3)[-1]
(1, 2) < (1, 2, 0), [2] > [1, 9], "b" < "ab", {1} < {1, 2}, {1} >= {2}, (1, [2]) == (1, [2]), [] == ()
sorted({3, 1, 2} ^ {2, 4}), {1} | frozenset(), frozenset({1}) & {1}, set(), {1, True} == {1}
{1: 2, 3: 4} | {1: 0}, dict(a=1), dict([(1, 2)]), {**{1: 2}, 3: 4}, dict.fromkeys("ab", 0), {}.get(1)
list({2: 1, 1: 2}.items()), sorted({1: 2, 2: 3}.keys() & {2}), 3 in {1: 3}.values(), list(reversed({1: 0, 2: 0}))
[x * y for x in range(3) for y in range(x) if x + y > 1], {x: x for x in "ab"}, {x % 2 for x in range(4)}
[y for x in range(4) if (y := x * x) > 2], y, [[x for x in range(x)] for x in range(3)]
[*"ab", *range(2)], (*[], 1), max(3, 1, key=lambda x: -x), min([], default=7), max("abc"), sum([[1], [2]], [])
sorted([(1, "b"), (0, "c"), (1, "a")], key=lambda p: p[0], reverse=True), sorted("bca"), list(reversed("ab"))
list(zip("ab", range(5))), list(enumerate("ab", 1)), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1]))
any([]), all([]), next(iter([4])), next(iter([]), None), isinstance(True, int), type(1) == int, callable(len)
"a,b,,c".split(","), " a  b ".split(), "a b c".rsplit(" ", 1), "-".join("abc"), "aaa".count("aa"), "aba".rfind("a")
"aXa".replace("a", "bb", 1), "xxay".strip("xy"), "ab".upper(), "aB".swapcase(), "12".isdigit(), "5".zfill(3)
"abc".startswith(("x", "a")), "abc".endswith("bc"), "a=b".partition("="), "ab".center(5, "*"), "abc".index("c")
"RB".translate(str.maketrans("RB", "BR")), "ab" * -1, chr(20013), ord("中"), "a" "b", 'it\'s', "\x41\n", r"\n"
f"{5:03b} {'x':>3} {-7:+d} {[1]!r} {{}} {1 + 1=}", "{} {a} {0}"[:6].format(1, a=2), "%d-%s-%03d" % (1, "a", 5), format(255, "#x")
list(product("ab", repeat=2)), list(combinations(range(4), 3)), list(permutations([1, 2, 3], 2)), list(product())
list(combinations_with_replacement("ab", 2)), list(combinations([], 1)), list(accumulate([1, 2, 3], max, initial=2))
[(k, len(list(g))) for k, g in groupby("aabccc")], list(chain("a", [1])), list(chain.from_iterable(["ab"])), list(pairwise("abc"))
list(islice(count(5, 2), 1, 6, 2)), list(zip_longest("ab", "c", fillvalue=0)), list(it.repeat(1, 2)), reduce(xor, [3, 4, 5], 0)
math.gcd(-12, 18), math.gcd(), math.isqrt(10**40 - 1), math.comb(70, 35), math.factorial(21), math.lcm(4, 6), math.prod([2, 3])
Counter("abca").most_common(1), Counter("ab")["z"], sorted((Counter("aab") - Counter("abb")).items()), Counter("ab") == Counter("ba")
bisect_left([1, 2, 2], 2), bisect_right([1, 2, 2], 2), sys.maxsize, list(deque([1, 2, 3], 2)), (1, 2, 1).index(1, 1)
"""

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
]

SNIPPETS = [f"print(repr(({line})))" for line in EXPRESSIONS.strip().splitlines()] + PROGRAMS


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_means_what_it_means_in_cpython(snippet, tmp_path):
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(IMPORTS + snippet, {})
    path = tmp_path / "snippet.py"
    path.write_text(f"{IMPORTS}{snippet}\ndef moves(n): return []\n")
    result = run(["solve", path, 0, "--print", "outcome"])
    assert (result.err, result.out) == (expected.getvalue(), "loss\n")
