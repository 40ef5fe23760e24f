"""Evaluates a formula under CPython."""

from functools import reduce
from math import gcd, isqrt


def zeckendorf(n):
    if n < 0:
        raise ValueError("a negative number is no sum of Fibonacci numbers")
    fibonacci = [1, 2]
    while fibonacci[-1] <= n:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    return (*zeckendorf(n - (top := max(f for f in fibonacci if f <= n))), top) if n else ()


NAMES = {
    "xor": lambda items: reduce(lambda a, b: a ^ b, items, 0),
    "popcount": int.bit_count,
    "v2": lambda n: (n & -n).bit_length() - 1,
    "isqrt": isqrt,
    "gcd": gcd,
    "zeckendorf": zeckendorf,
}


def evaluate(formula, variables):
    return eval(formula, NAMES | variables)
