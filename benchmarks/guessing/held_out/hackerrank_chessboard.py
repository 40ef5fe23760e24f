# Source: HackerRank (A Chessboard Game). Group: integers.
# Rules: A coin on (x, y) moves by (-2, 1), (-2, -1), (1, -2) or (-1, -2), and both coordinates stay
#   positive. Here the board has no far edges. No move loses.
# Domain: 1..15 1..15
# For: win
# Known: (x - 1) % 4 > 1 or (y - 1) % 4 > 1
# Beyond: 1..120 1..120
def moves(x, y):
    for dx, dy in ((-2, 1), (-2, -1), (1, -2), (-1, -2)):
        if x + dx >= 1 and y + dy >= 1:
            yield x + dx, y + dy
