# Source: Winning Ways (Welter's Game). Group: lists.
# Rules: Coins lie on distinct cells of a strip, from 0. Move one to any lower free cell. No move
#   loses.
# Domain: "subsets(0..10)*1..4"
# For: grundy
# Known: xor(a) ^ xor((x - y) ^ (x - y - 1) for x in a for y in a if x > y)
# Beyond: "subsets(0..13)*1..9"
# Beyond: "subsets(0..35)*2..3"
def moves(a):
    for i, x in enumerate(a):
        for to in range(x):
            if to not in a:
                yield tuple(sorted((*a[:i], to, *a[i + 1 :])))
