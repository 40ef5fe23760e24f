# Source: HackerRank (Zero-Move Nim). Group: lists.
# Rules: Nim, in which each non-empty pile also allows, once in the game, a move that takes nothing.
#   No move loses.
# Domain: "[1..6]*1..3"
# For: win
# Known: xor(x + 1 if x % 2 else x - 1 for x in a) != 0
# Beyond: "[1..18]*1..3"
# Beyond: "[1..5]*4..6" --samples 400
def start(a):
    return tuple(sorted((x, True) for x in a))


def moves(piles):
    for i, (size, unused) in enumerate(piles):
        rest = piles[:i] + piles[i + 1 :]
        yield rest
        for smaller in range(1, size):
            yield tuple(sorted((*rest, (smaller, unused))))
        if unused:
            yield tuple(sorted((*rest, (size, False))))
