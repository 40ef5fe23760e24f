# Source: LeetCode 2029 (Stone Game IX). Group: lists.
# Rules: Remove a stone. Who makes the sum of all removed stones a multiple of 3 loses. If the
#   stones run out, Right wins.
# Domain: "[1..4]*1..6"
# For: win
# Known: (any(x % 3 == 1 for x in a) and any(x % 3 == 2 for x in a)) if sum(x % 3 == 0 for x in a) %
#   2 == 0 else abs(sum((0, 1, -1)[x % 3] for x in a)) > 2
# Beyond: "[1..100]*1..8" --samples 400
# Beyond: "[1..6]*7..14" --samples 400
def start(a):
    return tuple(sorted(a)), 0


def left(stones, total):
    for i, x in enumerate(stones):
        if (total + x) % 3:
            yield stones[:i] + stones[i + 1 :], (total + x) % 3


def right(stones, total):
    if not stones:
        yield WIN
    yield from left(stones, total)
