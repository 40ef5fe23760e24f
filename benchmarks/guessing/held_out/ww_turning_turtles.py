# Source: Winning Ways (Turning Turtles). Group: strings.
# Rules: Turn a coin from H to T, and if you wish also turn over one coin to its left. No move
#   loses.
# Domain: "['HT']*1..8"
# For: grundy
# Known: xor(i + 1 for i, c in enumerate(s) if c == "H")
# Beyond: "['HT']*9..13"
def turn(s, i):
    return s[:i] + ("T" if s[i] == "H" else "H") + s[i + 1 :]


def moves(s: str):
    for i, c in enumerate(s):
        if c == "H":
            yield turn(s, i)
            for j in range(i):
                yield turn(turn(s, i), j)
