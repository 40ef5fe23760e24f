# Source: Codeforces 1970C2 (Game on Tree). Group: graphs.
# Rules: A stone starts on vertex v of a tree. Move it to a neighbour where it has not been. No move
#   loses.
# Domain: 1..N -p N=2..5 -p "EDGES=trees(N)"
# For: win
# Known: matching(EDGES) > matching([e for e in EDGES if v not in e])
# Beyond: 1..N -p N=6..13 -p "EDGES=trees(N)" --samples 400
EDGES = ((1, 2), (2, 3))


def start(v):
    return v, 1 << v


def moves(at, seen):
    for u, v in EDGES:
        to = u + v - at
        if at in (u, v) and not seen >> to & 1:
            yield to, seen | 1 << to
