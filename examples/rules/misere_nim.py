# Nim in which whoever takes the last stone loses. The order of the heaps makes no difference.
# Shows: MISERE, and canonical.
#   bouton solve examples/rules/misere_nim.py 1 3 5 7
MISERE = True


def moves(heaps):
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield heaps[:i] + (left,) + heaps[i + 1 :]


def canonical(heaps):
    return sorted(heaps)
