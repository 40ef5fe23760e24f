# The rules of othello.py, and after them what a player knows about the game.
#   bouton solve examples/boards/othello_hints.py -p COLS=8 --print score
ROWS = 4
COLS = 4
SCORING = True
STEP = COLS + 1
BOARD = sum(1 << r * STEP + c for r in range(ROWS) for c in range(COLS))


def start():
    corner = (ROWS // 2 - 1) * STEP + COLS // 2 - 1
    return (2 | 1 << STEP) << corner, (1 | 2 << STEP) << corner


def flipped(mine, theirs, cell):
    flips = 0
    for step in (1, STEP - 1, STEP, STEP + 1):
        run, at = 0, cell << step
        while at & theirs:
            run, at = run | at, at << step
        if at & mine:
            flips |= run
        run, at = 0, cell >> step
        while at & theirs:
            run, at = run | at, at >> step
        if at & mine:
            flips |= run
    return flips


def placements(mine, theirs):
    empty = BOARD & ~(mine | theirs)
    while empty:
        cell = empty & -empty
        empty ^= cell
        flips = flipped(mine, theirs, cell)
        if flips:
            yield theirs ^ flips, mine | flips | cell


def moves(mine, theirs):
    options = list(placements(mine, theirs))
    if not options and list(placements(theirs, mine)):
        return [(theirs, mine)]
    return options


def result(mine, theirs):
    return mine.bit_count() - theirs.bit_count()


LAST = BOARD.bit_length() - 1


def turned(discs, across):
    # Half a turn, or the mirror image in the diagonal.
    return sum(
        (discs >> r * STEP + c & 1) << (c * STEP + r if across else LAST - r * STEP - c)
        for r in range(ROWS)
        for c in range(COLS)
    )


def canonical(mine, theirs):
    if (mine | theirs).bit_count() > 6:
        return mine, theirs
    images = [(mine, theirs)]
    for across in (False, True) if ROWS == COLS else (False,):
        images += [(turned(a, across), turned(b, across)) for a, b in images]
    return min(images)


def stable(discs):
    # Counts discs that never flip: along each line, they touch the edge or another such.
    safe, last = 0, -1
    while safe != last:
        last, safe = safe, discs
        for step in (1, STEP - 1, STEP, STEP + 1):
            loose = BOARD & ~last
            safe &= ~(loose << step & loose >> step)
    return safe.bit_count()


def hint_bounds(mine, theirs):
    return 2 * stable(mine) - ROWS * COLS, ROWS * COLS - 2 * stable(theirs)
