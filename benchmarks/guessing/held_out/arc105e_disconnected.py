# Source: AtCoder ARC105 E (Keep Graph Disconnected). Group: graphs.
# Rules: Add a new edge, no loop, to a graph on N vertices, so that 1 and N stay unconnected, as
#   they are at the start. No move loses.
# Domain: "graphs(N)" -p N=2..5 --where "any(all(m >> u & 1 == m >> v & 1 for u, v in edges) for m
#   in range(2**N, 2 * 2**N, 4))"
# For: win
# Known: (N * (N - 1) // 2 - len(edges)) % 2 == 1 if N % 2 else (len(distances(edges, 1)) +
#   len(distances(edges, N))) % 2 == 1 or (N * (N - 1) // 2 - len(edges) - len(distances(edges, 1)))
#   % 2 == 1
# Beyond: "graphs(N)" -p N=6 --where "any(all(m >> u & 1 == m >> v & 1 for u, v in edges) for m in
#   range(2**N, 2 * 2**N, 4))"
N = 4


def joined(edges):
    reached = {1}
    for _ in range(N):
        reached |= {w for u, v in edges if u in reached or v in reached for w in (u, v)}
    return N in reached


def moves(edges):
    for v in range(2, N + 1):
        for u in range(1, v):
            if (u, v) not in edges and not joined((*edges, (u, v))):
                yield tuple(sorted((*edges, (u, v))))
