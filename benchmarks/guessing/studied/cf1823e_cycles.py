# Source: Codeforces 1823E (Removing Graph). Group: lists.
# Rules: A graph is made of cycles of the lengths a. Remove from L to R vertices that form a
#   connected piece. No move loses.
# Domain: "[3..10]*1..2" -p L=1..3 -p R=L+1..6
# For: win
# Known: xor(x // L if x < L + R else 0 for x in a) != 0
# Beyond: "[3..24]*1..5" -p L=1..7 -p R=L+1..14 --samples 400
L = 1
R = 2


def start(a):
    return tuple((x, True) for x in a)


def moves(pieces):
    for i, (size, closed) in enumerate(pieces):
        others = [(piece,) for piece in pieces[:i] + pieces[i + 1 :]]
        for take in range(L, min(R, size) + 1):
            for before in range(1 if closed else size - take + 1):
                yield split(*others, ((before, False),), ((size - take - before, False),))
