# Draw one edge; closing a box scores it and forces another move. ROWS x COLS boxes.
#   bouton solve examples/boards/dots_and_boxes.py -p ROWS=3 -p COLS=3 --print score
ROWS = 2
COLS = 2
ACROSS = (ROWS + 1) * COLS
EDGES = ACROSS + ROWS * (COLS + 1)
BOXES = [
    1 << r * COLS + c | 1 << (r + 1) * COLS + c | 3 << ACROSS + r * (COLS + 1) + c
    for r in range(ROWS)
    for c in range(COLS)
]


def start():
    return 0


def moves(drawn):
    for edge in range(EDGES):
        if not drawn >> edge & 1:
            new = drawn | 1 << edge
            closed = sum(box >> edge & 1 for box in BOXES if new & box == box)
            yield again(closed, new) if closed else new
