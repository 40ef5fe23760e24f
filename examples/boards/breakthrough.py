# Breakthrough on ROWS x COLS, with two rows of pawns each. A pawn steps forward, straight or
# diagonally, and captures only diagonally. Reaching the far row wins, and no move loses.
#   bouton solve examples/boards/breakthrough.py -p COLS=4 --print outcome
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
