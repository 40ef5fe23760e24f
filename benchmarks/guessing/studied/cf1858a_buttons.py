# Source: Codeforces 1858A (Buttons). Group: integers.
# Rules: Press a button not yet pressed. Only Left may press a of them, only Right b, and either the
#   other c. No move loses.
# Domain: 1..8 1..8 1..8
# For: win
# Known: a + c % 2 > b
# Beyond: 1..35 1..35 1..35
def left(a, b, c):
    if a:
        yield a - 1, b, c
    if c:
        yield a, b, c - 1


def right(a, b, c):
    if b:
        yield a, b - 1, c
    if c:
        yield a, b, c - 1
