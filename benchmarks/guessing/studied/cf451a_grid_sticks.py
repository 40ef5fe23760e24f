# Source: Codeforces 451A (Game With Sticks). Group: integers.
# Rules: n horizontal sticks cross m vertical ones. Choose a crossing, and remove both its sticks.
#   No move loses.
# Domain: 1..12 1..12
# For: win
# Known: min(n, m) % 2 == 1
# Beyond: 1..100 1..100
def moves(n, m):
    if n and m:
        yield n - 1, m - 1
