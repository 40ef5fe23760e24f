# Place a stone on a ROWS x COLS board; K in a line wins; a full board is a draw. Written as a
# newcomer would: the board is a tuple of cells, 1 for the mover's stones and -1 for the other's.
#   bouton solve examples/boards/mnk.py -p ROWS=5 -p COLS=4 --print outcome
ROWS = 4
COLS = 4
K = 4


def start():
    return (0,) * (ROWS * COLS)


def makes_line(board, row, col):
    for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
        length = 1
        for sign in (1, -1):
            r, c = row + sign * dr, col + sign * dc
            while 0 <= r < ROWS and 0 <= c < COLS and board[r * COLS + c] == 1:
                length += 1
                r, c = r + sign * dr, c + sign * dc
        if length >= K:
            return True
    return False


def moves(board):
    for cell in range(ROWS * COLS):
        if board[cell] == 0:
            if makes_line(board, cell // COLS, cell % COLS):
                yield WIN
            else:
                after = [-x for x in board]
                after[cell] = -1
                yield tuple(after)


def result(board):
    return DRAW
