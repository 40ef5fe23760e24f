# Source: HDU 5795 (A Simple Nim). Group: lists.
# Rules: Take any number from one heap, or divide one heap into three non-empty heaps. No move
#   loses.
# Domain: "[1..17]*1..3"
# For: win
# Known: xor(x + (x % 8 == 7) - (x % 8 == 0) for x in a) != 0
# Beyond: "[1..66]*1..2"
# Beyond: "[1..26]*3..7" --samples 400
def moves(a):
    for i, x in enumerate(a):
        others = [(y,) for y in a[:i] + a[i + 1 :]]
        for rest in range(x):
            yield split(*others, (rest,))
        for p in range(1, x // 3 + 1):
            for q in range(p, (x - p) // 2 + 1):
                yield split(*others, (p,), (q,), (x - p - q,))
