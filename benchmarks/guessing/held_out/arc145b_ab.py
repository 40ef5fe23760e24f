# Source: AtCoder ARC145 B (AB Game). Group: integers.
# Rules: Of n stones, Left takes a positive multiple of A and Right a positive multiple of B. No
#   move loses.
# Domain: 1..30 -p A=1..6 -p B=1..6
# For: win
# Known: n >= A and n % A < B
# Beyond: 1..150 -p A=1..16 -p B=1..16
A = 3
B = 2


def left(n):
    return range(n - A, -1, -A)


def right(n):
    return range(n - B, -1, -B)
