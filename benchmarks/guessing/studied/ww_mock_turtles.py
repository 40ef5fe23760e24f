# Source: Winning Ways (Mock Turtles). Group: integers.
# Rules: Turn over one, two or three coins of a row, the rightmost from heads to tails. The only
#   head is on place n, counted from 0. No move loses.
# Domain: 0..40
# For: grundy
# Known: 2 * n + 1 - popcount(n) % 2
# Beyond: 0..140
def moves(n):
    yield split()
    for i in range(n):
        yield i
        for j in range(i):
            yield split(i, j)
