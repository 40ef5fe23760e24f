# Source: Codeforces 2123D (Binary String Battle). Group: strings.
# Rules: Left sets any K places to 0, and Right sets K neighbouring places to 1. Left wins if the
#   string is ever all zeros; endless play is no win.
# Domain: "['01']*2..7" -p K=1..6 --where "K < len(s)"
# For: win
# Known: s.count("1") <= K or 2 * K > len(s)
# Beyond: "['01']*8..10" -p K=1..9 --where "K < len(s)"
from itertools import combinations

K = 2


def left(s: str):
    if s.count("1") <= K:
        yield WIN
        return
    for places in combinations(range(len(s)), K):
        yield "".join("0" if i in places else c for i, c in enumerate(s))


def right(s: str):
    for i in range(len(s) - K + 1):
        yield s[:i] + "1" * K + s[i + K :]
