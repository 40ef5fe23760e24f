# Source: Winning Ways (Cutcake). Group: integers.
# Rules: A cake has rows x cols squares. Left cuts one piece between two columns, and Right between
#   two rows. No move loses.
# Domain: 1..16 1..16
# For: win
# Known: cols.bit_length() > rows.bit_length()
# Beyond: 1..40 1..40
def left(rows, cols):
    for cut in range(1, cols // 2 + 1):
        yield split((rows, cut), (rows, cols - cut))


def right(rows, cols):
    for cut in range(1, rows // 2 + 1):
        yield split((cut, cols), (rows - cut, cols))
