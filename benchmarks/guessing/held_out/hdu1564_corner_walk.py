# Source: HDU 1564 (Play a game), on any rectangle. Group: graphs.
# Rules: A stone starts in a corner of a board of n rows and m columns. Move it to a side neighbour
#   where it has not been. No move loses.
# Domain: 1..5 1..5
# For: win
# Known: n * m % 2 == 0
# Beyond: 1..3 6..11
# Beyond: 6..7 1..5
def start(n, m):
    return n, m, 0, 0, 1


def moves(n, m, row, column, seen):
    for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
        if 0 <= r < n and 0 <= c < m and not seen >> r * m + c & 1:
            yield n, m, r, c, seen | 1 << r * m + c
