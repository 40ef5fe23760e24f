# Source: Ferguson, Game Theory, part I (Dim+). Group: integers.
# Rules: Take from a heap of n any divisor of n, 1 and n included. No move loses.
# Domain: 1..100
# For: grundy
# Known: v2(n) + 1
# Beyond: 1..3000
def moves(n):
    return [n - d for d in range(1, n + 1) if n % d == 0]
