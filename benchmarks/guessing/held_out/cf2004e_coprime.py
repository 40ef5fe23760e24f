# Source: Codeforces 2004E (Not a Nim Problem). Group: integers.
# Rules: Take from a heap of n a number of stones that is coprime to n. No move loses.
# Domain: 1..150
# For: grundy
# Known: 0 if n % 2 == 0 else 1 if n == 1 else sum(is_prime(p) for p in range(factors(n)[0] + 1))
# Beyond: 1..1200
from math import gcd


def moves(n):
    return [n - take for take in range(1, n + 1) if gcd(n, take) == 1]
