# Source: Codeforces 533C (Board Game). Group: integers.
# Rules: Left's pawn on (a, b) lowers one coordinate by 1; Right's on (c, d) lowers one or both.
#   Either may pass. Pawns never share a cell or go below 0. Who reaches (0, 0) wins.
# Domain: 0..5 0..5 0..5 0..5 --where "a + b > 0 and c + d > 0 and (a, b) != (c, d)"
# For: win
# Known: a <= c and b <= d or a + b <= max(c, d)
# Beyond: 0..13 0..13 0..13 0..13 --where "a + b > 0 and c + d > 0 and (a, b) != (c, d)"
def left(a, b, c, d):
    for x, y in ((a - 1, b), (a, b - 1), (a, b)):
        if min(x, y) >= 0 and (x, y) != (c, d):
            yield (x, y, c, d) if x + y else WIN


def right(a, b, c, d):
    for x, y in ((c - 1, d - 1), (c - 1, d), (c, d - 1), (c, d)):
        if min(x, y) >= 0 and (x, y) != (a, b):
            yield (a, b, x, y) if x + y else WIN
