# Source: Codeforces 1972B (Coin Games). Group: strings.
# Rules: Coins lie in a circle. Remove one that shows U, and flip its two neighbours; of two coins
#   the other is flipped twice. No move loses.
# Domain: "['UD']*1..9"
# For: win
# Known: s.count("U") % 2 == 1
# Beyond: "['UD']*10..14"
FLIP = {"U": "D", "D": "U"}


def moves(s: str):
    for i, c in enumerate(s):
        if c == "U":
            rest = s[i + 1 :] + s[:i]
            yield FLIP[rest[0]] + rest[1:-1] + FLIP[rest[-1]] if len(rest) > 1 else rest
