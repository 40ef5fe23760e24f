# Dobutsu shogi, on four rows of three. Taking the lion wins, and so does a lion that stands on the
# far row and is not taken at once. A captured piece may be dropped. Endless play is a draw. The
# mover plays up the board with the positive pieces. A hand counts chicks, elephants and giraffes.
#   bouton solve examples/boards/dobutsu.py --print outcome,plies
CHICK, ELEPHANT, GIRAFFE, LION, HEN = 1, 2, 3, 4, 5
STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
STEPS = ((), STRAIGHT[:1], DIAGONAL, STRAIGHT, STRAIGHT + DIAGONAL, STRAIGHT + DIAGONAL[:2])


def start():
    return (
        (-GIRAFFE, -LION, -ELEPHANT, 0, -CHICK, 0, 0, CHICK, 0, ELEPHANT, LION, GIRAFFE),
        (0, 0, 0),
        (0, 0, 0),
    )


def canonical(board, mine, theirs):
    mirrored = tuple(board[cell // 3 * 3 + 2 - cell % 3] for cell in range(12))
    return min(board, mirrored), mine, theirs


def turned(board, mine, theirs):
    return tuple(-piece for piece in reversed(board)), tuple(theirs), tuple(mine)


def steps(board):
    for cell in range(12):
        if board[cell] > 0:
            for dr, dc in STEPS[board[cell]]:
                row, col = cell // 3 + dr, cell % 3 + dc
                if 0 <= row < 4 and 0 <= col < 3 and board[row * 3 + col] <= 0:
                    yield cell, row * 3 + col


def moves(board, mine, theirs):
    if any(board[to] == -LION for _, to in steps(board)):
        yield WIN
        return
    if -LION in board[9:]:
        return
    for cell, to in steps(board):
        after, hand = list(board), list(mine)
        if board[to]:
            hand[0 if board[to] == -HEN else -board[to] - 1] += 1
        after[to] = HEN if board[cell] == CHICK and to < 3 else board[cell]
        after[cell] = 0
        yield turned(after, hand, theirs)
    for kind in range(3):
        if mine[kind]:
            for to in range(12):
                if board[to] == 0:
                    after, hand = list(board), list(mine)
                    after[to] = kind + 1
                    hand[kind] -= 1
                    yield turned(after, hand, theirs)
