# Source: Codeforces 2060C (Game of Mathletes). Group: scores.
# Rules: Of an even number of numbers, Left erases one and then Right another. Right earns a point
#   if the two add up to K.
# Domain: "[1..5]*2..4" -p K=2..8 --where "len(a) % 2 == 0"
# For: score
# Known: -(sum(min(a.count(x), a.count(K - x)) for x in set(a)) // 2)
# Beyond: "[1..9]*N" -p "N=each(6, 8, 10)" -p K=4..14 --samples 400
K = 4


def start(a):
    return tuple(sorted(a)), 0


def left(numbers, chosen):
    for i, x in enumerate(numbers):
        yield numbers[:i] + numbers[i + 1 :], x


def right(numbers, chosen):
    for i, x in enumerate(numbers):
        yield score(int(chosen + x == K), (numbers[:i] + numbers[i + 1 :], 0))
