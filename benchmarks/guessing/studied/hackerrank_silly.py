# Source: HackerRank (Alice and Bob's Silly Game). Group: integers.
# Rules: From the set of 1 to n, choose a prime that is left, and remove it with all its multiples.
#   No move loses.
# Domain: 1..30
# For: win
# Known: sum(is_prime(p) for p in range(n + 1)) % 2 == 1
# Beyond: 1..48
def start(n):
    return tuple(range(1, n + 1))


def moves(numbers):
    for p in numbers:
        if p > 1 and all(p % d for d in range(2, p)):
            yield tuple(x for x in numbers if x % p)
