# Source: Codeforces 1874A (Jellyfish and Game). Group: scores.
# Rules: In each of k turns the mover swaps one of their apples for one of the other's, or does
#   nothing. The score is the sum of Left's apples a at the end, and she wants it high.
# Domain: "[1..4]*1..2" "[1..4]*1..2" 1..5
# For: score
# Known: sum(a) + max(0, max(b) - min(a)) - (1 - k % 2) * (max(a + b) - min(a + b))
# Beyond: "[1..40]*1..4" "[1..40]*1..4" 1..10 --samples 400
SCORING = True


def left(a, b, k):
    if k:
        yield a, b, k - 1
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                yield sorted((*a[:i], y, *a[i + 1 :])), sorted((*b[:j], x, *b[j + 1 :])), k - 1


def right(a, b, k):
    return left(a, b, k)


def result(a, b, k):
    return sum(a)
