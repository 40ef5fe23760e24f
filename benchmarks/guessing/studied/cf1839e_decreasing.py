# Source: Codeforces 1839E (Decreasing Game). Group: lists.
# Rules: Left chooses a positive entry and Right another; both are lowered by the smaller of the
#   two. Who has nothing to choose loses.
# Domain: "[1..5]*1..5"
# For: win
# Known: all(2 * sum(x for i, x in enumerate(a) if m >> i & 1) != sum(a) for m in range(1 <<
#   len(a)))
# Beyond: "[1..25]*2..5" --samples 400
# Beyond: "[1..8]*6..8" --samples 400
def start(a):
    return tuple(sorted(a)), 0


def left(numbers, chosen):
    for i, x in enumerate(numbers):
        yield numbers[:i] + numbers[i + 1 :], x


def right(numbers, chosen):
    for i, x in enumerate(numbers):
        after = (*numbers[:i], abs(x - chosen), *numbers[i + 1 :])
        yield tuple(sorted(y for y in after if y)), 0
