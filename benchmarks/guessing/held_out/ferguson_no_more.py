# Source: Ferguson, Game Theory, part I (dynamic subtraction). Group: integers.
# Rules: Take from 1 to limit of the n chips; the next player may take no more than was just taken.
#   No move loses.
# Domain: 1..40 1..20
# For: win
# Known: n & -n <= limit
# Beyond: 1..300 1..140
def moves(n, limit):
    for take in range(1, min(n, limit) + 1):
        yield n - take, take
