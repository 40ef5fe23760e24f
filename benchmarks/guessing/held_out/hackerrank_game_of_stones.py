# Source: HackerRank (Game of Stones). Group: integers.
# Rules: Take 2, 3 or 5 of the n stones. No move loses.
# Domain: 1..100
# For: win
# Known: n % 7 > 1
# Beyond: 1..20000
def moves(n):
    for take in (2, 3, 5):
        if take <= n:
            yield n - take
