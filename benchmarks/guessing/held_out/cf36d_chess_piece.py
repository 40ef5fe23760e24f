# Source: Codeforces 36D (New Game with a Chess Piece). Group: integers.
# Rules: A piece starts in the top left corner of an n x m board. Move it one cell down, one cell
#   right, or K cells down and K right. No move loses.
# Domain: 1..20 1..20 -p K=1..4
# For: win
# Known: min(n, m) % (K + 1) == 0 or (n + m + (K > 1) * (min(n, m) // (K + 1))) % 2 == 1
# Beyond: 1..70 1..70 -p K=1..11
K = 2


def moves(n, m):
    for down, across in ((1, 0), (0, 1), (K, K)):
        if n > down and m > across:
            yield n - down, m - across
