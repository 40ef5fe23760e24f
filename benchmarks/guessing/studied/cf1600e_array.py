# Source: Codeforces 1600E (Array Game). Group: lists.
# Rules: Take the number at either end. The numbers taken, by both players, must be strictly rising.
#   No move loses.
# Domain: "[1..5]*1..5"
# For: win
# Known: any([x >= y for x, y in zip(t, (*t[1:], 0))].index(True) % 2 == 0 for t in (a, a[::-1]))
# Beyond: "[1..50]*1..12" --samples 400
# Beyond: "[1..6]*6"
def start(a):
    return a, 0


def moves(row, last):
    if row and row[0] > last:
        yield row[1:], row[0]
    if row and row[-1] > last:
        yield row[:-1], row[-1]
