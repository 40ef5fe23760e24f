# Source: LeetCode 1025 (Divisor Game). Group: integers.
# Rules: Subtract from n one of its divisors below n. No move loses.
# Domain: 1..100
# For: win
# Known: n % 2 == 0
# Beyond: 1..3000
def moves(n):
    for d in range(1, n):
        if n % d == 0:
            yield n - d
