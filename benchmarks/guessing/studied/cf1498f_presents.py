# Source: Codeforces 1498F (Christmas Game). Group: graphs.
# Rules: Vertex i + 1 of a tree rooted at 1 holds a[i] presents. Move one or more from a vertex to
#   its K-th ancestor. No move loses.
# Domain: "[0..2]*N" -p N=2..4 -p "EDGES=trees(N)" -p K=1..2
# For: win
# Known: xor(x for v, x in enumerate(a, 1) if distances(EDGES, 1)[v] // K % 2) != 0
# Beyond: "[0..2]*N" -p N=5..8 -p "EDGES=trees(N)" -p K=1..3 --samples 400
# Beyond: "[0..7]*N" -p N=3..4 -p "EDGES=trees(N)" -p K=1..2 --samples 400
EDGES = ((1, 2), (2, 3))
K = 1


def ancestors():
    above = {1: ()}
    for _ in EDGES:
        for edge in EDGES:
            for u, v in (edge, edge[::-1]):
                if u in above and v not in above:
                    above[v] = (u, *above[u])
    return [(v, path[K - 1]) for v, path in above.items() if len(path) >= K]


JUMPS = ancestors()


def moves(a):
    for v, to in JUMPS:
        for presents in range(1, a[v - 1] + 1):
            after = list(a)
            after[v - 1] -= presents
            after[to - 1] += presents
            yield tuple(after)
