# The rules of breakthrough.py, and after them what a player knows about the game.
#   bouton solve examples/boards/breakthrough_hints.py -p COLS=4 --print outcome
ROWS = 5
COLS = 3
HOME = (1 << 2 * COLS) - 1


def start():
    return HOME, HOME << (ROWS - 2) * COLS


def steps(mine, theirs, ahead, goal):
    for cell in range(ROWS * COLS):
        if mine >> cell & 1:
            row, col = divmod(cell, COLS)
            for aside in (-1, 0, 1):
                if 0 <= col + aside < COLS:
                    to = 1 << (row + ahead) * COLS + col + aside
                    if not to & mine and (aside or not to & theirs):
                        yield row + ahead == goal, mine ^ 1 << cell | to, theirs & ~to


def left(white, black):
    for through, mine, theirs in steps(white, black, 1, ROWS - 1):
        yield WIN if through else (mine, theirs)


def right(white, black):
    for through, mine, theirs in steps(black, white, -1, 0):
        yield WIN if through else (theirs, mine)


FIRST_COLUMN = sum(1 << row * COLS for row in range(ROWS))


def mirrored(pawns):
    return sum((pawns >> col & FIRST_COLUMN) << COLS - 1 - col for col in range(COLS))


def canonical(white, black):
    return min((white, black), (mirrored(white), mirrored(black)))
