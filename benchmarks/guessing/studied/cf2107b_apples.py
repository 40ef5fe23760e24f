# Source: Codeforces 2107B (Apples in Boxes). Group: lists.
# Rules: Take one apple from a box. A player loses who has none to take, or after whose move the
#   fullest and the emptiest box differ by more than K.
# Domain: "[1..6]*2..4" -p K=1..3
# For: win
# Known: sum(a) % 2 == 1 and max(a) - min(a) - (a.count(max(a)) == 1) <= K
# Beyond: "[1..16]*2..3" -p K=1..9
# Beyond: "[1..6]*5..8" -p K=2..5 --samples 400
K = 1


def canonical(a):
    return tuple(sorted(a))


def moves(a):
    for i, x in enumerate(a):
        after = (*a[:i], x - 1, *a[i + 1 :])
        if x and max(after) - min(after) <= K:
            yield after
