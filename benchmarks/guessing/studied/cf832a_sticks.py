# Source: Codeforces 832A (Sasha and Sticks). Group: integers.
# Rules: Cross out exactly K of the n sticks. No move loses.
# Domain: 1..60 -p K=1..8
# For: win
# Known: n // K % 2 == 1
# Beyond: 1..1000 -p K=9..40
K = 2


def moves(n):
    if n >= K:
        yield n - K
