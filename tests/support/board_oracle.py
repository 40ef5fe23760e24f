"""The rules of the board games once more, on dictionaries of cells, and a plain minimax.

Each function yields (name, next position) for the side "x" or "o". A wall is an absent cell.
"""

from functools import cache
from itertools import count

EDGES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
HEXAGON = [*EDGES, (-1, 1), (1, -1)]
KING = [*HEXAGON, (-1, -1), (1, 1)]
OTHER = {"x": "o", "o": "x"}


def at(cell, step, times=1):
    return cell[0] + times * step[0], cell[1] + times * step[1]


def name(*cells):
    return "-".join(f"{chr(97 + c)}{r + 1}" for r, c in cells)


def holding(board, letter):
    return [cell for cell in board if board[cell] == letter]


def without(board, *cells):
    return {cell: board[cell] for cell in board if cell not in cells}


def ray(board, cell, step, empty="."):
    while board.get(cell := at(cell, step)) == empty:
        yield cell


def domineering(board, side):
    for cell in board:
        if (second := at(cell, (1, 0) if side == "x" else (0, 1))) in board:
            yield name(cell, second), without(board, cell, second)


def clobber(board, side, prey=None):
    for cell in holding(board, side):
        for to in (at(cell, step) for step in EDGES):
            if board.get(to, ".") in (prey or OTHER[side]):
                yield name(cell, to), board | {cell: ".", to: side}


def cannibal_clobber(board, side):
    return clobber(board, side, "xo")


def all_breathe(board):
    alive = holding(board, ".")
    for cell in alive:
        for to in (at(cell, step) for step in EDGES):
            if to in board and to not in alive and board[cell] in (".", board[to]):
                alive.append(to)
    return len(alive) == len(board)


def nogo(board, side):
    for cell in holding(board, "."):
        if all_breathe(board | {cell: side}):
            yield f"{name(cell)}_{side.upper()}", board | {cell: side}


def amazons(board, side):
    for cell in holding(board, side):
        for to in (to for step in KING for to in ray(board, cell, step)):
            moved = board | {cell: ".", to: side}
            for arrow in (arrow for step in KING for arrow in ray(moved, to, step)):
                yield name(cell, to, arrow), without(moved, arrow)


def konane(board, side):
    for cell in holding(board, side):
        for step in EDGES:
            rest = board | {cell: "."}
            for jump in count(1):
                over, to = at(cell, step, 2 * jump - 1), at(cell, step, 2 * jump)
                if (board.get(over), board.get(to)) != (OTHER[side], "."):
                    break
                rest[over] = "."
                yield name(cell, to), rest | {to: side}


def fission(board, side):
    step, ending = ((1, 0), "_V") if side == "x" else ((0, 1), "_H")
    for cell in holding(board, "x"):
        a, b = at(cell, step), at(cell, step, -1)
        if board.get(a) == board.get(b) == ".":
            yield name(cell) + ending, board | {cell: ".", a: "x", b: "x"}


def sheep(board, side):
    sign = 1 if side == "x" else -1
    for cell, herd in board.items():
        for step in HEXAGON:
            for to in list(ray(board, cell, step, 0))[-1:]:
                for sent in range(1, herd * sign):
                    moved = {cell: herd - sign * sent, to: sign * sent}
                    yield f"{name(cell, to)}-{sent}", board | moved


def gen_king_dirt(board, side):
    """The reserves are kept in the cells (-9, 0) and (-9, 1), and m in (-9, 2)."""
    hand = (-9, "xo".index(side))
    for cell in holding(board, ".") if board[hand] else []:
        yield f"{name(cell)}_{side.upper()}", board | {cell: side, hand: board[hand] - 1}
    for cell in [] if board[hand] and board[-9, 2] else holding(board, side):
        for to in (at(cell, step) for step in KING):
            if board.get(to) == ".":
                yield name(cell, to), without(board, cell) | {to: side}


def gen_toads(board, side):
    """a, b, j and f are kept in the cells (-9, 0) to (-9, 3)."""
    a, b, j, f = (board[-9, i] for i in range(4))
    step = (0, 1 if side == "x" else -1)
    for cell in holding(board, side):
        run = ""
        while board.get(at(cell, step, len(run) + 1)) in ("x", "o"):
            run += board[at(cell, step, len(run) + 1)]
        free = list(ray(board, at(cell, step, len(run)), step))
        may_hop = len(run) <= j and (f or side not in run)
        for to in free[: int(may_hop)] if run else free[a - 1 : b]:
            yield f"{cell[1] + 1}-{to[1] + 1}", board | {cell: ".", to: side}


def toppling_dominoes(board, side):
    for cell in holding(board, side) + holding(board, "#"):
        yield f"{cell[1] + 1}L", {one: board[one] for one in board if one > cell}
        yield f"{cell[1] + 1}R", {one: board[one] for one in board if one < cell}


def colouring(barred):
    """A graph is the colours of the cells (0, v), and a cell (u + 1, v) for each edge."""

    def moves(board, side):
        for _, v in holding(board, "."):
            near = [board[0, u] for r, u in board if r == 0 and (min(u, v) + 1, max(u, v)) in board]
            if not set(near) & set(barred(side)):
                yield f"{v}_{side.upper()}", board | {(0, v): side}

    return moves


col = colouring(lambda side: side)
snort = colouring(OTHER.get)


def frozen(board):
    return tuple(sorted(board.items()))


@cache
def options(game, cells, sides):
    return [(move, frozen(to)) for side in sides for move, to in game(dict(cells), side)]


def winning_moves(parts, side):
    """Each part is a game, its frozen cells, and whether it is impartial."""
    for i, (game, cells, impartial) in enumerate(parts):
        for move, to in options(game, cells, "xo" if impartial else side):
            if not wins((*parts[:i], (game, to, impartial), *parts[i + 1 :]), OTHER[side]):
                yield f"{i}:{move}" if len(parts) > 1 else move


@cache
def wins(parts, side):
    return any(winning_moves(parts, side))


@cache
def nimber(game, cells):
    reached = {nimber(game, to) for _, to in options(game, cells, "xo")}
    return next(n for n in count() if n not in reached)
