# Source: Codeforces 1451F (Nullify The Matrix), with entries up to TOP. Group: graphs.
# Rules: Lower a positive cell, then walk any way down and right from it, setting each later cell of
#   the path to any value from 0 to TOP. No move loses.
# Domain: "[[0..TOP]*M]*1..2" -p M=1..2 -p TOP=3
# For: win
# Known: any(xor(row[d - i] for i, row in enumerate(grid) if 0 <= d - i < len(row)) for d in
#   range(len(grid) + len(grid[0])))
# Beyond: "[[0..TOP]*M]*3" -p M=2..3 -p TOP=1
# Beyond: "[[0..TOP]*3]*2" -p TOP=3
# Beyond: "[[0..TOP]*2]*2" -p TOP=7
TOP = 3


def put(grid, r, c, value):
    return (*grid[:r], (*grid[r][:c], value, *grid[r][c + 1 :]), *grid[r + 1 :])


def walks(grid, r, c):
    yield grid
    for i, j in ((r + 1, c), (r, c + 1)):
        if i < len(grid) and j < len(grid[0]):
            for value in range(TOP + 1):
                yield from walks(put(grid, i, j, value), i, j)


def moves(grid):
    for r, row in enumerate(grid):
        for c, x in enumerate(row):
            for lower in range(x):
                yield from walks(put(grid, r, c, lower), r, c)
