# Source: CSES 1098 (Nim Game II). Group: lists.
# Rules: Take 1, 2 or 3 sticks from one heap. No move loses.
# Domain: "[1..9]*1..3"
# For: win
# Known: xor(x % 4 for x in a) != 0
# Beyond: "[1..30]*1..3"
# Beyond: "[1..9]*4..7" --samples 400
def canonical(a):
    return tuple(sorted(x for x in a if x))


def moves(a):
    for i, x in enumerate(a):
        for take in range(1, min(x, 3) + 1):
            yield (*a[:i], x - take, *a[i + 1 :])
