# Two heaps. Take any number from one of them, or the same number from both.
# Shows: a position of two fields.
#   bouton solve examples/rules/wythoff.py 10 20
def moves(a, b):
    for left in range(a):
        yield left, b
    for left in range(b):
        yield a, left
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k
