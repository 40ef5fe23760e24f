# Source: Codeforces 768E (Game of Stones). Group: lists.
# Rules: Nim, in which no amount may be taken from the same pile twice. No move loses.
# Domain: "[1..10]*1..3"
# For: win
# Known: xor((isqrt(8 * x + 1) - 1) // 2 for x in a) != 0
# Beyond: "[1..36]*1..7" --samples 400
def start(a):
    return tuple((x, 0) for x in a)


def moves(piles):
    for i, (size, used) in enumerate(piles):
        others = [(pile,) for pile in piles[:i] + piles[i + 1 :]]
        for take in range(1, size + 1):
            if not used >> take & 1:
                yield split(*others, ((size - take, used | 1 << take),))
