# Source: Codeforces 1404B (Tree Tag). Group: graphs.
# Rules: Left on vertex a jumps up to DA edges, and Right on b up to DB; either may stay. Left wins
#   on meeting Right; endless play is no win.
# Domain: 1..2 2..N -p N=2..5 --where "a != b" -p "EDGES=trees(N)" -p DA=1..2 -p DB=1..4
# For: win
# Known: distances(EDGES, a)[b] <= DA or min(DB, diameter(EDGES)) <= 2 * DA
# Beyond: 1..N 1..N --where "a != b" -p N=7..12 -p "EDGES=trees(N)" -p DA=1..3 -p DB=1..8 --samples
#   400
EDGES = ((1, 2), (2, 3))
DA = 1
DB = 2


def within(vertex, steps):
    near = {vertex}
    for _ in range(steps):
        near |= {w for u, v in EDGES if u in near or v in near for w in (u, v)}
    return sorted(near)


def left(a, b):
    return [WIN if to == b else (to, b) for to in within(a, DA)]


def right(a, b):
    return [(a, to) for to in within(b, DB) if to != a]
