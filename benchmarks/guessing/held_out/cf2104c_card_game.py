# Source: Codeforces 2104C (Card Game). Group: strings.
# Rules: s says who holds each card, A for Left and B for Right. A higher card beats a lower, but
#   the first beats the last. Left shows a card, Right answers, and the winner takes both. Who has
#   no card loses.
# Domain: "['AB']*2..8" --where "'A' in s and 'B' in s"
# For: win
# Known: s[0] == "A" if len(s) == 2 else (s[0] == "A" or s[-2] == "A") if s[-1] == "A" else
#   s.count("B") == 1
# Beyond: "['AB']*9..12" --where "'A' in s and 'B' in s"
def start(s: str):
    return s, -1


def left(owners, shown):
    return [(owners, i) for i, c in enumerate(owners) if c == "A"]


def right(owners, shown):
    for i, c in enumerate(owners):
        if c == "B":
            if (i > shown) != (abs(i - shown) == len(owners) - 1):
                yield owners[:shown] + "B" + owners[shown + 1 :], -1
            else:
                yield owners[:i] + "A" + owners[i + 1 :], -1
