# Source: HDU 4315 (Climbing the Hill). Group: lists.
# Rules: People stand at rising distances from a hilltop, and the k-th is the king. Move one nearer,
#   past no other; only the top holds more than one. Who moves the king to the top wins.
# Domain: "subsets(1..9)*1..5" 1..5 --where "k <= len(a)"
# For: win
# Known: k == 1 or xor(y - x - 1 for y, x in zip(a[::-2], (0 if k == 2 else -1, *a)[-2::-2])) != 0
# Beyond: "subsets(1..14)*1..8" 1..8 --where "k <= len(a)"
# Beyond: "subsets(1..30)*2..3" 1..3 --where "k <= len(a)"
def moves(a, k):
    yield WIN if k == 1 else (a[1:], k - 1)
    for i, x in enumerate(a):
        for to in range(a[i - 1] + 1 if i else 1, x):
            yield (*a[:i], to, *a[i + 1 :]), k
