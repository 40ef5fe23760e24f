"""Games with published closed forms, which the guesser has to find from their values alone.

Each has its rules, the words of a domain, a quantity, the known formula, and larger cases.
"""

from itertools import product

GAMES = {
    # Codeforces 1194D.
    "one, two or K": (
        "K = 3\ndef moves(n): return [n - k for k in (1, 2, K) if k <= n]",
        "0..80 -p K=3..12",
        "win",
        "n % 3 != 0 if K % 3 else n % (K + 1) == K or n % (K + 1) % 3 != 0",
        [{"n": n, "K": k} for n in range(10**9, 10**9 + 400) for k in (99, 100, 150, 301)],
    ),
    # HDU 2897: take P to Q, and whoever takes the last stone loses.
    "between P and Q": (
        "P = 1\nQ = 2\nMISERE = True\n"
        "def moves(n):\n if n: yield from (max(n - k, 0) for k in range(P, Q + 1))",
        "1..60 -p P=1..5 -p Q=P..8",
        "win",
        "(n - 1) % (P + Q) >= P",
        [{"n": n, "P": 70, "Q": q} for n in range(1, 900) for q in (70, 333)],
    ),
    # POJ 2348: whoever makes a zero wins.
    "Euclid": (
        "def moves(a, b):\n a, b = max(a, b), min(a, b)\n"
        " if b: yield from ((x, b) for x in range(a - b, -1, -b))",
        "1..40 1..40",
        "win",
        "a == b or max(a, b) * abs(a - b) > min(a, b) ** 2",
        [{"a": a, "b": b} for a in range(10**6, 10**6 + 9) for b in range(618000, 618100)],
    ),
    # Codeforces 1382B: take from the first heap that is not empty.
    "sequential Nim": (
        "def moves(t):\n if t: yield t[1:]; yield from ((x, *t[1:]) for x in range(1, t[0]))",
        "[1..3]*1..6",
        "win",
        "[x > 1 for x in t[:-1] + (2,)].index(True) % 2 == 0",
        [{"t": t} for t in product((1, 1000), repeat=11)],
    ),
    # HDU 1847: take a power of two.
    "powers of two": (
        "def moves(n): return [n - 2**k for k in range(n.bit_length())]",
        "0..100",
        "grundy",
        "n % 3",
        [{"n": n} for n in range(10**18, 10**18 + 99)],
    ),
    # Codeforces 1370C: divide by an odd divisor, or subtract 1.
    "odd divisors": (
        "def moves(n):\n if n > 1: yield n - 1\n"
        " yield from (n // d for d in range(3, n + 1, 2) if n % d == 0)",
        "1..300",
        "win",
        "n == 2 or n > 1 and (n % 2 == 1 or popcount(n) > 1 and"
        " (n % 4 == 0 or any(n // 2 % d == 0 for d in range(2, isqrt(n // 2) + 1))))",
        [{"n": n} for n in range(2**20 - 500, 2**20 + 500)],
    ),
    # POJ 1704: slide a coin to the left, past no other.
    "silver dollar": (
        "def start(t): return sorted(t)\ndef moves(t):\n for i, x in enumerate(t):\n"
        "  for y in range(t[i - 1] + 1 if i else 1, x): yield t[:i] + (y,) + t[i + 1:]",
        "[1..9]*1..4 --where 'len(set(t)) == len(t)'",
        "win",
        "xor(a - b - 1 for a, b in zip(sorted(t)[::-2], [0, *sorted(t)][-2::-2])) != 0",
        [{"t": t} for t in product((900, 3), (17, 50), (21, 400), (5, 64), (1, 33), (8, 99))],
    ),
    # The ruler game: turn over a run of coins whose last shows heads.
    "ruler": (
        "def moves(n): return [split(*range(first, n)) for first in range(1, n + 1)]",
        "1..64",
        "grundy",
        "n & -n",
        [{"n": n << 30} for n in range(1, 99)],
    ),
    # Codeforces 603C: take one, or turn a heap of 2x into K heaps of x.
    "K halves": (
        "K = 2\ndef moves(n):\n if n: yield n - 1\n"
        " if n and n % 2 == 0: yield split(*[n // 2] * K)",
        "0..100 -p K=1..4",
        "grundy",
        "0 if n % 2 else 1 if K % 2 == 0 else 1 + (v2(n) + (n >> v2(n) != 3)) % 2",
        [{"n": n << s, "K": k} for n in range(3, 40, 2) for s in (1, 2, 19, 20) for k in (98, 99)],
    ),
    # Codeforces 346A: add the difference of two numbers to the set.
    "differences": (
        "def moves(s): return [sorted((*s, a - b)) for a in s for b in s if 0 < a - b not in s]",
        "[1..9]*2..3 --where 'len(set(s)) == len(s)'",
        "win",
        "(max(s) // gcd(*s) - len(s)) % 2",
        [{"s": (6 * a, 6000, 9 * b)} for a in range(1, 20) for b in range(20, 30)],
    ),
    # Codeforces 1038C: score a number of your own, or discard one of the other's.
    "gambling": (
        "def start(a, b): return sorted(a), sorted(b)\n"
        "def left(a, b):\n if a: yield score(a[-1], (a[:-1], b))\n if b: yield a, b[:-1]\n"
        "def right(a, b):\n if b: yield score(b[-1], (a, b[:-1]))\n if a: yield a[:-1], b",
        "[1..6]*1..3 [1..6]*1..3",
        "score",
        "sum(sorted(a + b, reverse=True)[::2]) - sum(b)",
        [{"a": (x, 50, 7, 900, 31), "b": (2 * x, 8, 64, 5)} for x in range(1, 99)],
    ),
    # Empty one box, and divide the other.
    "empty and divide": (
        "def moves(a, b):\n for n in (a, b): yield from ((x, n - x) for x in range(1, n))",
        "1..32 1..32",
        "grundy",
        "v2(((a - 1) | (b - 1)) + 1)",
        [{"a": 4096 * a, "b": b} for a in range(1, 9) for b in (1, 4097, 8192, 12289)],
    ),
    # Take one stone from any cell.
    "a grid": (
        "def put(g, i, j, k):\n"
        " return (*g[:i], (*g[i][:j], g[i][j] + k, *g[i][j + 1:]), *g[i + 1:])\n"
        "def moves(g):\n for i, row in enumerate(g):\n  for j, x in enumerate(row):\n"
        "   if x: yield put(g, i, j, -1)",
        "[[0..2]*M]*1..2 -p M=1..2",
        "win",
        "sum(map(sum, g)) % 2",
        [{"g": ((n, 4, 9), (1, 0, 70), (3, 3, 3))} for n in range(9)],
    ),
    # Undirected vertex geography from vertex 1.
    "geography": (
        "E = [(1, 2)]\ndef moves(v, seen):\n for e in E:\n"
        "  if v in e and not seen >> sum(e) - v & 1: yield sum(e) - v, seen | 1 << v",
        "1 0 -p E=graphs(2..4)",
        "win",
        "matching(E) > matching([e for e in E if 1 not in e])",
        [
            {"E": tuple((k, k % n + 1) for k in range(1, n + c))}
            for n in range(5, 12)
            for c in (0, 1)
        ],
    ),
    # Replace a heap by one of its proper divisors.
    "divisors": (
        "def moves(n): return [d for d in range(1, n) if n % d == 0]",
        "[1..12]*1..2",
        "grundy",
        "xor(len(factors(x)) for x in heaps)",
        [{"heaps": (2**n, 3**9 * 35, 10**9 + 7)} for n in range(30)],
    ),
    # Codeforces 1472D: Left scores the even numbers that she takes, and Right the odd ones.
    "even and odd": (
        "def take(t, kind):\n for i, x in enumerate(t):\n"
        "  yield score(x if x % 2 == kind else 0, t[:i] + t[i + 1:])\n"
        "def left(t): return take(t, 0)\ndef right(t): return take(t, 1)",
        "[1..9]*1..4",
        "score",
        "sum(x * (x % 2 == i % 2) * (-1) ** i for i, x in enumerate(sorted(t)[::-1]))",
        [
            {"t": t}
            for t in product((1, 998), (17, 50), (21, 400), (5, 64), (1, 33), (8, 99), (2, 7))
        ],
    ),
}
