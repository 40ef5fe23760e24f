# Source: Codeforces 1920B (Summation Game). Group: scores.
# Rules: Left removes at most K numbers, and then Right negates at most X. The sum is the score, and
#   Left wants it high.
# Domain: "[1..4]*1..4" -p K=1..3 -p X=1..3
# For: score
# Known: max(sum(sorted(a)[::-1][i + X:]) - sum(sorted(a)[::-1][i:i + X]) for i in range(K + 1))
# Beyond: "[1..50]*1..8" -p K=1..6 -p X=1..6 --samples 400
from itertools import combinations

K = 1
X = 1


def left(a):
    for removed in range(min(K, len(a)) + 1):
        if a:
            yield from combinations(a, len(a) - removed)


def right(a):
    for count in range(X + 1):
        for negated in combinations(a, count):
            yield score(2 * sum(negated) - sum(a), ())
