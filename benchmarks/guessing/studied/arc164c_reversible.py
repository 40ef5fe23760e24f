# Source: AtCoder ARC164 C (Reversible Card Game). Group: scores.
# Rules: Card i shows a[i] and has b[i] on its back. Left turns a card over, and then Right removes
#   a card and earns what it shows.
# Domain: "[1..4]*N" "[1..4]*N" -p N=1..3
# For: score
# Known: sum(x > y for x, y in zip(a, b)) % 2 * min(abs(x - y) for x, y in zip(a, b)) - sum(max(x,
#   y) for x, y in zip(a, b))
# Beyond: "[1..50]*N" "[1..50]*N" -p N=1..6 --samples 400
def left(a, b):
    for i in range(len(a)):
        yield (*a[:i], b[i], *a[i + 1 :]), (*b[:i], a[i], *b[i + 1 :])


def right(a, b):
    for i, x in enumerate(a):
        yield score(x, (a[:i] + a[i + 1 :], b[:i] + b[i + 1 :]))
