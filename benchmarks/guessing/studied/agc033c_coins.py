# Source: AtCoder AGC033 C (Removing Coins). Group: graphs.
# Rules: Each vertex of a tree has a coin. Choose a vertex with coins and remove them; every other
#   coin then moves one edge towards it. No move loses.
# Domain: 0 -p N=2..6 -p "EDGES=trees(N)"
# For: win
# Known: diameter(EDGES) % 3 != 1
# Beyond: 0 -p N=7..14 -p "EDGES=trees(N)" --samples 400
EDGES = ((1, 2), (2, 3))
VERTICES = range(1, len(EDGES) + 2)


def towards(root):
    parent, queue = {root: 0}, [root]
    for at in queue:
        for u, v in EDGES:
            if at in (u, v) and u + v - at not in parent:
                parent[u + v - at] = at
                queue.append(u + v - at)
    return parent


PARENTS = {root: towards(root) for root in VERTICES}


def moves(empty):
    full = [v for v in VERTICES if not empty >> v & 1]
    for root in full:
        after = {PARENTS[root][v] for v in full}
        yield sum(1 << v for v in VERTICES if v not in after)
