# Source: HDU 4203 (Doubloon Game). Group: integers.
# Rules: Take a power of K, which may be 1, of the n coins. No move loses.
# Domain: 1..80 -p K=2..8
# For: win
# Known: n % 2 == 1 if K % 2 else n % (K + 1) % 2 == 1 or n % (K + 1) == K
# Beyond: 1..1500 -p K=2..30
K = 2


def moves(n):
    take = 1
    while take <= n:
        yield n - take
        take *= K
