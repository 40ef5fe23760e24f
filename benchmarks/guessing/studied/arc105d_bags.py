# Source: AtCoder ARC105 D (Let's Play Nim). Group: lists.
# Rules: There are as many empty dishes as bags of coins. While a bag is left, empty one on to a
#   dish. Then play Nim with the dishes. No move loses.
# Domain: "[1..4]*1..4"
# For: win
# Known: len(a) % 2 == 0 and any(a.count(x) % 2 for x in a)
# Beyond: "[1..9]*1..4"
# Beyond: "[1..3]*5..7"
def start(a):
    return tuple(sorted(a)), (0,) * len(a)


def put(dishes, i, coins):
    return tuple(sorted((*dishes[:i], coins, *dishes[i + 1 :])))


def moves(bags, dishes):
    for i, coins in enumerate(dishes):
        for j, bag in enumerate(bags):
            yield bags[:j] + bags[j + 1 :], put(dishes, i, coins + bag)
        if not bags:
            for rest in range(coins):
                yield (), put(dishes, i, rest)
