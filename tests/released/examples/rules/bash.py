# The Bash game: take 1 to M stones from a heap.
# Shows: the shortest rule file with a parameter.
#   bouton solve examples/rules/bash.py 23 -p M=4
M = 3


def moves(n):
    for k in range(1, min(M, n) + 1):
        yield n - k
