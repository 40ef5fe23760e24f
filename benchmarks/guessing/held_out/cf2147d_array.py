# Source: Codeforces 2147D (Game on Array). Group: scores.
# Rules: Choose a positive value in the list. Earn a point for each entry that has it, and lower
#   each of those by 1.
# Domain: "[1..5]*1..5"
# For: score
# Known: sum(n * (-1) ** i for i, n in enumerate(sorted((a.count(x) for x in set(a) if x % 2),
#   reverse=True)))
# Beyond: "[1..14]*1..4"
# Beyond: "[1..8]*6..11" --samples 400
def canonical(a):
    return tuple(sorted(x for x in a if x))


def moves(a):
    for value in sorted(set(a)):
        if value:
            yield score(a.count(value), tuple(x - (x == value) for x in a))
