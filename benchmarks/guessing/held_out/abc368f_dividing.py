# Source: AtCoder ABC368 F (Dividing Game). Group: lists.
# Rules: Replace one number by a smaller divisor of it. No move loses.
# Domain: "[2..16]*1..3"
# For: win
# Known: xor(len(factors(x)) for x in a) != 0
# Beyond: "[2..300]*1..4" --samples 400
# Beyond: "[2..12]*5..8" --samples 400
def canonical(a):
    return tuple(sorted(x for x in a if x > 1))


def moves(a):
    for i, x in enumerate(a):
        for d in range(1, x):
            if x % d == 0:
                yield (*a[:i], d, *a[i + 1 :])
