# Source: UVa 11892 (ENimEN). Group: lists.
# Rules: Nim, in which a player must take from the pile that was just taken from, unless it is
#   empty. No move loses.
# Domain: "[1..4]*1..5"
# For: win
# Known: max(a) > 1 or len(a) % 2 == 1
# Beyond: "[1..20]*1..3"
# Beyond: "[1..2]*6..12"
def start(a):
    return tuple(sorted(a)), 0


def moves(piles, opened):
    if opened:
        for rest in range(opened):
            yield piles, rest
    else:
        for i, x in enumerate(piles):
            for rest in range(x):
                yield piles[:i] + piles[i + 1 :], rest
