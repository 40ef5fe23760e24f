# Source: Codeforces 841B (Godsend). Group: lists.
# Rules: Left removes a stretch with an odd sum, and Right a non-empty one with an even sum. The
#   rest closes up. No move loses.
# Domain: "[0..3]*1..5"
# For: win
# Known: any(x % 2 for x in a)
# Beyond: "[0..1000]*1..6" --samples 400
# Beyond: "[1..2]*6..11"
def remove(a, parity):
    for i in range(len(a)):
        for j in range(i + 1, len(a) + 1):
            if sum(a[i:j]) % 2 == parity:
                yield a[:i] + a[j:]


def left(a):
    return remove(a, 1)


def right(a):
    return remove(a, 0)
