"""Seeded random boards and graphs, small enough for the oracle."""

import board_oracle as oracle

# The letters, the rows and the columns, and how many numbers come first.
GAMES = {
    "domineering": ("......#", 3, 4, 0),
    "clobber": ("xoxo.", 3, 3, 0),
    "cannibal_clobber": ("xoxo.", 2, 4, 0),
    "nogo": ("......xo#", 2, 4, 0),
    "amazons": ("....xo#", 2, 3, 0),
    "konane": ("xoxo...#", 3, 5, 0),
    "fission": ("......xx#", 4, 4, 0),
    "sheep": ([0] * 9 + [1, 2, 3, -2, -3], 3, 3, 0),
    "gen_king_dirt": ("....xo#", 2, 3, 3),
    "gen_toads": ("...xo", 1, 9, 4),
    "toppling_dominoes": ("xoxo#", 1, 9, 0),
    "col": (".", 1, 7, 0),
    "snort": (".", 1, 7, 0),
}


def sample(game, rng, shrink=0):
    """The oracle's rules and cells, and the position as a .test file has it."""
    letters, rows, columns, prefixed = GAMES[game]
    columns -= shrink
    grid = [[rng.choice(letters) for _ in range(columns)] for _ in range(rows)]
    board = {(r, c): grid[r][c] for r in range(rows) for c in range(columns)}
    if game != "toppling_dominoes":
        board = oracle.without(board, *oracle.holding(board, "#"))
    if game == "nogo" and not oracle.all_breathe(board):
        return sample(game, rng, shrink)
    text = "|".join((" " if game == "sheep" else "").join(map(str, row)) for row in grid).upper()
    if prefixed:
        numbers = [rng.randrange(2) for _ in range(prefixed)]
        if prefixed == 4:
            numbers[:3] = numbers[0] + 1, numbers[0] + 1 + numbers[1], rng.randrange(4)
        board |= {(-9, i): number for i, number in enumerate(numbers)}
        text = f"{','.join(map(str, numbers))}:{text}"
    if game in ("col", "snort"):
        edges = [(rng.randrange(v), v) for v in [*range(1, columns), columns - 1]]
        board |= {(u + 1, v): "edge" for u, v in edges}
        text = " ".join(f"{u}-{v}" for u, v in edges)
    return getattr(oracle, game), oracle.frozen(board), f"({text})"
