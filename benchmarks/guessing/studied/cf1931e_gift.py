# Source: Codeforces 1931E (Anna and the Valentine's Day Gift). Group: lists.
# Rules: Left reverses the digits of one number, dropping leading zeros. Right joins two numbers
#   into one. When Right has one number left, Right wins if it is at least 10 ** M.
# Domain: "[each(1, 7, 10, 25, 100, 130)]*1..3" -p M=1..7
# For: win
# Known: sum(len(str(x)) for x in a) - sum(sorted((max(k for k in range(len(str(x))) if x % 10**k ==
#   0) for x in a), reverse=True)[::2]) <= M
# Beyond: "[each(3, 20, 101, 450, 600, 7000, 12000)]*1..4" -p M=1..13 --samples 400
# Beyond: "[each(1, 10, 100)]*5" -p M=4..12 --samples 400
M = 2


def canonical(a):
    return tuple(sorted(a))


def left(a):
    for i, x in enumerate(a):
        yield (*a[:i], int(str(x)[::-1]), *a[i + 1 :])


def right(a):
    if len(a) == 1 and a[0] >= 10**M:
        yield WIN
    for i, x in enumerate(a):
        for j, y in enumerate(a):
            if i != j:
                rest = [z for k, z in enumerate(a) if k not in (i, j)]
                yield (*rest, int(str(x) + str(y)))
