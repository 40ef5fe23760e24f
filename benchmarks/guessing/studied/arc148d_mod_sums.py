# Source: AtCoder ARC148 D (mod M Game). Group: lists.
# Rules: An even number of numbers are removed in turn. Right wins if the two players' sums are
#   equal modulo M, and otherwise Left.
# Domain: "[0..M-1]*2..4" -p M=2..6 --where "len(a) % 2 == 0"
# For: win
# Known: any(a.count(x) % 2 for x in a) if M % 2 else any((a.count(x) + a.count((x + M // 2) % M)) %
#   2 for x in a) or sum(2 * x >= M for x in a) % 2 == 1
# Beyond: "[0..M-1]*4" -p M=7..12
# Beyond: "[0..M-1]*6" -p M=2..6
# Beyond: "[0..M-1]*8" -p M=2..4 --samples 400
M = 4


def start(a):
    return tuple(sorted(a)), 0


def take(numbers, lead, sign):
    for i, x in enumerate(numbers):
        yield numbers[:i] + numbers[i + 1 :], (lead + sign * x) % M


def left(numbers, lead):
    return take(numbers, lead, 1)


def right(numbers, lead):
    return take(numbers, lead, -1)


def result(numbers, lead):
    return WIN if lead else LOSS
