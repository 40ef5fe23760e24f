# Source: Codeforces 549C (The Game Of Parity). Group: lists.
# Rules: Remove numbers in turn until K are left. Left wins if their sum is odd, and otherwise
#   Right.
# Domain: "[1..3]*1..6" -p K=1..6 --where "K <= len(a)"
# For: win
# Known: sum(a) % 2 == 1 if len(a) == K else (K % 2 == 1 and sum(x % 2 == 0 for x in a) <= (len(a) -
#   K) // 2) if (len(a) - K) % 2 == 0 else sum(x % 2 for x in a) > (len(a) - K) // 2 and (K % 2 == 1
#   or sum(x % 2 == 0 for x in a) > (len(a) - K) // 2)
# Beyond: "[1..2]*7..11" -p K=1..11 --where "K <= len(a)"
# Beyond: "[1..50]*5..9" -p K=1..5 --samples 400
K = 2


def canonical(a):
    return tuple(sorted(a))


def left(a):
    if len(a) > K:
        for i in range(len(a)):
            yield a[:i] + a[i + 1 :]


def right(a):
    return left(a)


def result(a):
    return WIN if sum(a) % 2 else LOSS
