# Source: HDU 1730 (Northcott Game). Group: lists.
# Rules: Row i of a board with M columns has Left's piece on a[i] and Right's on b[i]. Slide one of
#   yours along its row, either way, never on to or over the other. No move loses.
# Domain: "[1..M]*N" "[1..M]*N" -p N=1..2 -p M=2..6 --where "all(x != y for x, y in zip(a, b))"
# For: win
# Known: xor(abs(x - y) - 1 for x, y in zip(a, b)) != 0
# Beyond: "[1..M]*2" "[1..M]*2" -p M=11 --where "all(x != y for x, y in zip(a, b))"
# Beyond: "[1..M]*3" "[1..M]*3" -p M=5 --where "all(x != y for x, y in zip(a, b))"
M = 5


def slides(mine, theirs):
    for i, x in enumerate(mine):
        for to in range(1, theirs[i]) if x < theirs[i] else range(theirs[i] + 1, M + 1):
            if to != x:
                yield (*mine[:i], to, *mine[i + 1 :])


def left(a, b):
    return [(after, b) for after in slides(a, b)]


def right(a, b):
    return [(a, after) for after in slides(b, a)]
