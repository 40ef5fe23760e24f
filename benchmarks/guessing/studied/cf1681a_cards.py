# Source: Codeforces 1681A (Game with Cards). Group: lists.
# Rules: Left holds the cards a and Right b. Play one of yours that is greater than the last one
#   played. No move loses.
# Domain: "[1..4]*1..3" "[1..4]*1..3"
# For: win
# Known: max(a) >= max(b)
# Beyond: "[1..30]*1..7" "[1..30]*1..7" --samples 400
def start(a, b):
    return a, b, 0


def left(a, b, last):
    return [(a[:i] + a[i + 1 :], b, x) for i, x in enumerate(a) if x > last]


def right(a, b, last):
    return [(a, b[:i] + b[i + 1 :], x) for i, x in enumerate(b) if x > last]
