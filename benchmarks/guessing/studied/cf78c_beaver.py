# Source: Codeforces 78C (Beaver Game). Group: integers.
# Rules: There are n logs of length m. Gnaw one log into two or more equal parts, each of a whole
#   length of at least K. No move loses.
# Domain: 1..4 1..30 -p K=1..6
# For: win
# Known: n % 2 == 1 and any(m % d == 0 for d in range(K, m))
# Beyond: 1..9 1..120 -p K=1..20
K = 2


def moves(n, m):
    for parts in range(2, m // K + 1):
        if m % parts == 0:
            yield split(*[(1, m)] * (n - 1), *[(1, m // parts)] * parts)
