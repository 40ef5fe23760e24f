# Source: Codeforces 1921E (Eat the Chip). Group: graphs.
# Rules: On a board of H rows and W columns, Left's chip on (xa, ya) goes one row down, and Right's
#   on (xb, yb) one row up, straight or diagonally. Who lands on the other wins; no move draws.
# Domain: 1..H 1..W 1..H 1..W -p H=2..5 -p W=1..5 --where "(xa, ya) != (xb, yb)"
# For: win
# Known: xb > xa and (xb - xa) % 2 == 1 and (abs(ya - yb) <= 1 or (W - ya if yb > ya else ya - 1) <=
#   (xb - xa + 1) // 2)
# Beyond: 1..H 1..W 1..H 1..W -p H=14 -p W=6..11 --where "(xa, ya) != (xb, yb)"
H = 5
W = 4


def steps(row, column):
    return [(row, y) for y in (column - 1, column, column + 1) if 1 <= row <= H and 1 <= y <= W]


def left(xa, ya, xb, yb):
    return [WIN if to == (xb, yb) else (*to, xb, yb) for to in steps(xa + 1, ya)]


def right(xa, ya, xb, yb):
    return [WIN if to == (xa, ya) else (xa, ya, *to) for to in steps(xb - 1, yb)]


def result(xa, ya, xb, yb):
    return DRAW
