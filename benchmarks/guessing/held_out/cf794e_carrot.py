# Source: Codeforces 794E (Choosing Carrot), with no extra moves. Group: scores.
# Rules: Remove the number at either end until one is left. It is the score, and Left wants it high.
# Domain: "[1..4]*1..6"
# For: score
# Known: a[0] if len(a) == 1 else max(a[len(a) // 2 - 1:len(a) // 2 + 1]) if len(a) % 2 == 0 else
#   min(a[len(a) // 2], max(a[len(a) // 2 - 1], a[len(a) // 2 + 1]))
# Beyond: "[1..100]*1..16" --samples 400
SCORING = True


def left(a):
    return [a[1:], a[:-1]] if len(a) > 1 else []


def right(a):
    return left(a)


def result(a):
    return a[0]
