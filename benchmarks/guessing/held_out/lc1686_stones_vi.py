# Source: LeetCode 1686 (Stone Game VI). Group: scores.
# Rules: Take any stone. Stone i earns Left a[i], or Right b[i].
# Domain: "[1..4]*N" "[1..4]*N" -p N=1..3
# For: score
# Known: sum(sorted((x + y for x, y in zip(a, b)), reverse=True)[::2]) - sum(b)
# Beyond: "[1..100]*N" "[1..100]*N" -p N=1..8 --samples 400
def without(a, b, i):
    return a[:i] + a[i + 1 :], b[:i] + b[i + 1 :]


def left(a, b):
    for i, x in enumerate(a):
        yield score(x, without(a, b, i))


def right(a, b):
    for i, x in enumerate(b):
        yield score(x, without(a, b, i))
