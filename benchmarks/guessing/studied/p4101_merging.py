# Source: Luogu P4101 (HEOI 2014). Group: integers.
# Rules: There are n piles of one stone. Merge two piles into one of at most M stones. No move
#   loses.
# Domain: 1..18 -p M=1..7
# For: win
# Known: (n - (n + M - 1) // M) % 2 == 1
# Beyond: 1..30 -p M=1..12
M = 3


def start(n):
    return (1,) * n


def moves(piles):
    for j in range(len(piles)):
        for i in range(j):
            if piles[i] + piles[j] <= M:
                rest = piles[:i] + piles[i + 1 : j] + piles[j + 1 :]
                yield tuple(sorted((*rest, piles[i] + piles[j])))
