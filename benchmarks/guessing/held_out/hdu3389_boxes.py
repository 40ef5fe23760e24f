# Source: HDU 3389 (Game). Group: lists.
# Rules: The boxes are numbered from 1. Move one or more cards from a box i to a box j < i such that
#   i + j is odd and a multiple of 3. No move loses.
# Domain: "[0..2]*1..7"
# For: win
# Known: xor(x for i, x in enumerate(a, 1) if i % 6 in (0, 2, 5)) != 0
# Beyond: "[0..6]*1..6" --samples 400
# Beyond: "[0..1]*8..13" --samples 400
def moves(a):
    for i in range(1, len(a) + 1):
        for j in range(1, i):
            if (i + j) % 2 == 1 and (i + j) % 3 == 0:
                for cards in range(1, a[i - 1] + 1):
                    after = list(a)
                    after[i - 1] -= cards
                    after[j - 1] += cards
                    yield tuple(after)
