# Nim: take any number of stones from one heap.
# Shows: a tuple as a position, and the layout of a contest's input.
#   bouton solve examples/rules/nim.py 3 4 5
LAYOUT = "t: n / heaps[n] -> Yes No"


def moves(heaps):
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield heaps[:i] + (left,) + heaps[i + 1 :]
