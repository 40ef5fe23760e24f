# Source: AtCoder CADDi 2018 D (Harlequin); also CSES 2208 (Another Game). Group: lists.
# Rules: Choose one or more non-empty heaps, and take one from each. No move loses.
# Domain: "[1..5]*1..4"
# For: win
# Known: any(x % 2 for x in a)
# Beyond: "[1..20]*1..3"
# Beyond: "[1..4]*5..7"
def canonical(a):
    return tuple(sorted(x for x in a if x))


def moves(a):
    for chosen in range(1, 1 << len(a)):
        after = tuple(x - (chosen >> i & 1) for i, x in enumerate(a))
        if min(after) >= 0:
            yield after
