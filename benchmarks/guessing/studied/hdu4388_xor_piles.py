# Source: HDU 4388 (Stone Game II). Group: lists.
# Rules: Replace a pile x by two piles k and k xor x, both positive and below x. The original's
#   doubling, which changes no outcome, is left out. No move loses.
# Domain: "[1..15]*1..3"
# For: win
# Known: sum(popcount(x) - 1 for x in a) % 2 == 1
# Beyond: "[1..300]*1..7" --samples 400
def moves(a):
    for i, x in enumerate(a):
        others = [(y,) for y in a[:i] + a[i + 1 :]]
        for k in range(1, x):
            if k ^ x < x:
                yield split(*others, (k,), (k ^ x,))
