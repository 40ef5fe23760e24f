# CSES 2208, Another Game: choose some heaps that are not empty, and take one coin from each.
# Shows: a problem whose real limits need a formula.
#   bouton guess examples/contests/cses2208.py '[0..4]*1..3' --solution cpp
from itertools import product

LAYOUT = "t: n / heaps[n]>=0 -> first second"


def moves(heaps):
    for taken in product(*[(0, 1) if heap else (0,) for heap in heaps]):
        if any(taken):
            yield tuple(heap - coins for heap, coins in zip(heaps, taken, strict=True))
