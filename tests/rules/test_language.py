"""Each snippet must print in Bouton what it prints in CPython."""

import contextlib
import io
from pathlib import Path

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

EXPRESSIONS = Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8")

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

SNIPPETS = [f"print(repr(({line})))" for line in EXPRESSIONS.splitlines()] + PROGRAMS


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_means_what_it_means_in_cpython(snippet, tmp_path):
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(IMPORTS + snippet, {})
    path = tmp_path / "snippet.py"
    path.write_text(f"{IMPORTS}{snippet}\ndef moves(n): return []\n")
    result = run(["solve", path, 0, "--print", "outcome"])
    assert (result.err, result.out) == (expected.getvalue(), "loss\n")
