# Source: Codeforces 1916C (Training Before the Olympiad). Group: scores.
# Rules: Replace two numbers by their sum, rounded down to an even number. The last number is the
#   score, and Left wants it high.
# Domain: "[1..4]*1..5"
# For: score
# Known: a[0] if len(a) == 1 else sum(a) - sum(x % 2 for x in a) // 3 - (sum(x % 2 for x in a) % 3
#   == 1)
# Beyond: "[1..60]*1..6" --samples 400
# Beyond: "[1..3]*7..11" --samples 400
SCORING = True


def left(a):
    for j in range(len(a)):
        for i in range(j):
            rest = a[:i] + a[i + 1 : j] + a[j + 1 :]
            yield tuple(sorted((*rest, (a[i] + a[j]) // 2 * 2)))


def right(a):
    return left(a)


def result(a):
    return a[0]
