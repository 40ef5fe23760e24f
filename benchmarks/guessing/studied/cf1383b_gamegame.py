# Source: Codeforces 1383B (GameGame). Group: lists.
# Rules: Remove a number, and xor it into your total. When none is left the larger total wins; equal
#   totals draw.
# Domain: "[0..5]*1..5"
# For: win
# Known: xor(a) != 0 and (len(a) % 2 == 0 or sum(x >> xor(a).bit_length() - 1 & 1 for x in a) % 4 ==
#   1)
# Beyond: "[0..100]*1..7" --samples 400
# Beyond: "[0..7]*6..11" --samples 400
def start(a):
    return tuple(sorted(a)), 0, 0


def moves(numbers, mine, theirs):
    for i, x in enumerate(numbers):
        yield numbers[:i] + numbers[i + 1 :], theirs, mine ^ x


def result(numbers, mine, theirs):
    return WIN if mine > theirs else LOSS if mine < theirs else DRAW
