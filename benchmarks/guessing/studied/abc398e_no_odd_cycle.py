# Source: AtCoder ABC398 E (Tree Game). Group: graphs.
# Rules: Add to a tree a new edge, no loop, that makes no cycle of odd length. No move loses.
# Domain: "()" -p N=2..6 -p "EDGES=trees(N)"
# For: win
# Known: (sum(d % 2 for d in distances(EDGES, 1).values()) * sum(1 - d % 2 for d in distances(EDGES,
#   1).values()) - len(EDGES)) % 2 == 1
# Beyond: "()" -p N=7..8 -p "EDGES=trees(N)" --samples 400
EDGES = ((1, 2), (2, 3), (3, 4))


def allowed():
    side = {1: 0}
    for _ in EDGES:
        for edge in EDGES:
            for u, v in (edge, edge[::-1]):
                if u in side:
                    side[v] = 1 - side[u]
    pairs = [(u, v) for u in side for v in side if side[u] < side[v]]
    return [(u, v) for u, v in pairs if (u, v) not in EDGES and (v, u) not in EDGES]


PAIRS = allowed()


def moves(added):
    for pair in PAIRS:
        if pair not in added:
            yield tuple(sorted((*added, pair)))
