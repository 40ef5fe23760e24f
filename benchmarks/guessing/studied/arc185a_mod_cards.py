# Source: AtCoder ARC185 A (mod M Game 2). Group: integers.
# Rules: Each player holds the cards 1 to N, and N < M. Play a card; who makes the sum of all played
#   cards a multiple of M loses. If all are played, Left wins.
# Domain: 0 0 -p N=1..6 -p M=N+1..20
# For: win
# Known: not 1 <= N * (N + 1) % M <= N
# Beyond: 0 0 -p N=1..6 -p M=21..60
# Beyond: 0 0 -p N=7..8 -p M=N+1..40
N = 3
M = 5


def plays(mine, theirs):
    total = sum(c * ((mine >> c & 1) + (theirs >> c & 1)) for c in range(1, N + 1))
    return [mine | 1 << c for c in range(1, N + 1) if not mine >> c & 1 and (total + c) % M]


def left(a, b):
    if a.bit_count() == N:
        yield WIN
    for played in plays(a, b):
        yield played, b


def right(a, b):
    for played in plays(b, a):
        yield a, played
