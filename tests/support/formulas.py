"""Evaluates a formula under CPython, with slow and plain twins of the functions that it may use."""

from functools import reduce
from itertools import count, groupby
from math import gcd, isqrt


def mex(items):
    seen = set(items)
    return next(n for n in count() if n not in seen)


def digits(n, base=10):
    if base < 2:
        raise ValueError("a base is at least 2")
    return (n % base, *digits(n // base, base)) if n > 0 else ()


def zeckendorf(n):
    if n < 0:
        raise ValueError("a negative number is no sum of Fibonacci numbers")
    fibonacci = [1, 2]
    while fibonacci[-1] <= n:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    return (*zeckendorf(n - (top := max(f for f in fibonacci if f <= n))), top) if n else ()


def factors(n):
    if n < 2:
        return ()
    least = next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n)
    return (least, *factors(n // least))


def divisors(n):
    return tuple(sorted({d for k in range(1, isqrt(n) + 1) if n % k == 0 for d in (k, n // k)}))


def neighbours(edges, v):
    return tuple(sorted(b if a == v else a for a, b, *_ in edges if v in (a, b)))


def distances(edges, source):
    found, queue = {source: 0}, [source]
    for v in queue:
        for w in neighbours(edges, v):
            if w not in found:
                found[w] = found[v] + 1
                queue.append(w)
    return found


def diameter(edges):
    return max((max(distances(edges, v).values()) for e in edges for v in e[:2]), default=0)


def components(edges, vertices):
    return tuple(sorted({tuple(sorted(distances(edges, v))) for v in range(1, vertices + 1)}))


def subtree_sizes(edges, root):
    depth = distances(edges, root)
    return {
        v: sum(depth[w] == depth[v] + far for w, far in distances(edges, v).items()) for v in depth
    }


def matching(edges):
    if not edges:
        return 0
    (a, b, *_), *rest = edges
    apart = [e for e in rest if a not in e[:2] and b not in e[:2]]
    return max(matching(rest), 1 + matching(apart) if a != b else 0)


NAMES = {
    "xor": lambda items: reduce(lambda a, b: a ^ b, items, 0),
    "runs": lambda items: tuple((item, len(list(run))) for item, run in groupby(items)),
    "popcount": int.bit_count,
    "v2": lambda n: (n & -n).bit_length() - 1,
    "is_prime": lambda n: len(factors(n)) == 1,
    **{one.__name__: one for one in (mex, digits, zeckendorf, isqrt, gcd, factors, divisors)},
    **{one.__name__: one for one in (neighbours, distances, diameter, components)},
    **{one.__name__: one for one in (subtree_sizes, matching)},
}


def evaluate(formula, variables):
    return eval(formula, NAMES | variables)
