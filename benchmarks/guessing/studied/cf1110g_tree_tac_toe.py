# Source: Codeforces 1110G (Tree-Tac-Toe), with no vertex painted at the start. Group: graphs.
# Rules: Paint a blank vertex of a tree in your colour. Who first has a path of three vertices wins;
#   a full tree draws.
# Domain: 0 0 -p N=2..6 -p "EDGES=trees(N)"
# For: win
# Known: any(len(neighbours(EDGES, v)) > 3 or len(neighbours(EDGES, v)) == 3 and
#   sum(len(neighbours(EDGES, w)) > 1 for w in neighbours(EDGES, v)) > 1 for v in distances(EDGES,
#   1)) or len(EDGES) % 2 == 0 and sum(len(neighbours(EDGES, v)) == 3 for v in distances(EDGES, 1))
#   == 2
# Beyond: 0 0 -p N=7..9 -p "EDGES=trees(N)" --samples 400
EDGES = ((1, 2), (2, 3))
PATHS = [
    sum(1 << v for v in {*e, *f}) for e in EDGES for f in EDGES if e < f and len({*e, *f}) == 3
]


def moves(mine, theirs):
    for v in range(1, len(EDGES) + 2):
        if not (mine | theirs) >> v & 1:
            after = mine | 1 << v
            yield WIN if any(after & path == path for path in PATHS) else (theirs, after)


def result(mine, theirs):
    return DRAW
