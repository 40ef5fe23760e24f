# One heap. Take a number of stones that is in TAKE. Who cannot move loses.
# Shows: a parameter, and several heaps as a sum.
#   bouton solve examples/rules/take_away.py 100 -p TAKE=2,5,7
TAKE = (1, 3, 4)


def moves(n):
    for k in TAKE:
        if k <= n:
            yield n - k
