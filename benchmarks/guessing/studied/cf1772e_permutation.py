# Source: Codeforces 1772E (Permutation Game). Group: lists.
# Rules: All entries of a permutation are red. Paint one blue, rearrange the blue ones, or pass.
#   Left wins when it is rising, and Right when it is falling. Endless play draws.
# Domain: "[1..N]*N" -p N=3..5 --where "len(set(p)) == N and sorted(p) not in (list(p),
#   list(p)[::-1])"
# For: win
# Known: sum(x != i + 1 for i, x in enumerate(p)) <= sum(x == i + 1 != len(p) - i for i, x in
#   enumerate(p))
# Beyond: "[1..N]*N" -p N=6..7 --where "len(set(p)) == N and sorted(p) not in (list(p),
#   list(p)[::-1])"
def start(p):
    return tuple(p)


def turn(row, goal):
    """A blue entry is 0: it can go to any blue place, so which one it is does not matter."""
    if all(x in (0, wanted) for x, wanted in zip(row, goal, strict=True)):
        yield WIN
    yield row
    for i, x in enumerate(row):
        if x:
            yield (*row[:i], 0, *row[i + 1 :])


def left(row):
    return turn(row, range(1, len(row) + 1))


def right(row):
    return turn(row, range(len(row), 0, -1))
