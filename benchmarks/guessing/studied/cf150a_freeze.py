# Source: Codeforces 150A (Win or Freeze). Group: integers.
# Rules: Replace n by one of its divisors other than 1 and n. Who cannot move wins.
# Domain: 1..300
# For: win
# Known: len(factors(n)) != 2
# Beyond: 1..3000
# Beyond: 100000..1000000 --samples 400
from math import isqrt

MISERE = True


def moves(n):
    for d in range(2, isqrt(n) + 1):
        if n % d == 0:
            yield d
            yield n // d
