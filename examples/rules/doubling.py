# Fibonacci Nim. The opener may not take the whole heap, and after that a player takes at most twice
# as many as the last one did.
# Shows: keeping the last move in the position.
#   bouton solve examples/rules/doubling.py 100
def start(n):
    return n, n - 1


def moves(n, most):
    for k in range(1, min(n, most) + 1):
        yield n - k, min(2 * k, n - k)
