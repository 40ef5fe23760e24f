# Source: Codeforces 813C (The Tag Game). Group: graphs.
# Rules: On a tree Left starts on x and Right on 1. Step to a neighbour, or stay. The score is the
#   number of moves until they meet, cut off at twice the number of vertices. Left wants it high.
# Domain: 2..N -p N=2..5 -p "EDGES=trees(N)"
# For: score
# Known: 2 * max(distances(EDGES, 1)[v] for v in distances(EDGES, 1) if distances(EDGES, x)[v] <
#   distances(EDGES, 1)[v])
# Beyond: 2..N -p N=6..12 -p "EDGES=trees(N)" --samples 400
SCORING = True
EDGES = ((1, 2), (2, 3))


def start(x):
    return x, 1, 0


def steps(at, other, time):
    if at == other or time == 2 * len(EDGES) + 2:
        return []
    return [at] + [u + v - at for u, v in EDGES if at in (u, v)]


def left(runner, chaser, time):
    return [(to, chaser, time + 1) for to in steps(runner, chaser, time)]


def right(runner, chaser, time):
    return [(runner, to, time + 1) for to in steps(chaser, runner, time)]


def result(runner, chaser, time):
    return time
