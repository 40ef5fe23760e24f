# Source: Codeforces 2002B (Removals Game). Group: lists.
# Rules: Left holds the permutation a and Right b. Each in turn removes an end of their own, until
#   both have one entry. Right wins if these are equal, and otherwise Left.
# Domain: "[1..N]*N" "[1..N]*N" -p N=1..4 --where "len(set(a)) == len(set(b)) == N"
# For: win
# Known: a != b and a != b[::-1]
# Beyond: "(2, 5, 1, 4, 3)" "[1..5]*5" --where "len(set(b)) == 5"
# Beyond: "(4, 1, 6, 3, 7, 2, 5)" "[1..7]*7" --where "len(set(b)) == 7"
def left(a, b):
    if len(a) > 1:
        yield a[1:], b
        yield a[:-1], b
    elif a != b:
        yield WIN


def right(a, b):
    yield a, b[1:]
    yield a, b[:-1]
