# Source: Codeforces 1943A (MEX Game 1). Group: scores.
# Rules: Left takes a number and keeps it; Right deletes one. The score is the mex of what Left
#   keeps, and she wants it high.
# Domain: "[0..3]*1..6"
# For: score
# Known: min([mex(a)] + sorted(x for x in a if a.count(x) == 1)[1:2])
# Beyond: "[0..6]*7..13" --samples 400
# Beyond: "[0..7]*1..4"
SCORING = True


def start(a):
    return tuple(sorted(a)), 0


def left(numbers, kept):
    return [(numbers[:i] + numbers[i + 1 :], kept | 1 << x) for i, x in enumerate(numbers)]


def right(numbers, kept):
    return [(numbers[:i] + numbers[i + 1 :], kept) for i in range(len(numbers))]


def result(numbers, kept):
    least = 0
    while kept >> least & 1:
        least += 1
    return least
