# Source: Codeforces 1363C (Game On Leaves). Group: graphs.
# Rules: Remove a vertex of the tree that has at most one edge left. Who removes vertex X wins.
# Domain: 0 -p N=2..6 -p "EDGES=trees(N)" -p X=1..2
# For: win
# Known: sum(X in e for e in EDGES) <= 1 or len(EDGES) % 2 == 1
# Beyond: 0 -p N=7..13 -p "EDGES=trees(N)" -p X=1..7 --samples 400
EDGES = ((1, 2), (2, 3))
X = 2


def moves(gone):
    edges = [(u, v) for u, v in EDGES if not gone >> u & 1 and not gone >> v & 1]
    for v in range(1, len(EDGES) + 2):
        if not gone >> v & 1 and sum(v in edge for edge in edges) <= 1:
            yield WIN if v == X else gone | 1 << v
