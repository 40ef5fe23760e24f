# Source: AtCoder ARC151 C (01 Game). Group: strings.
# Rules: Write 0 or 1 on a blank cell, so that no two neighbours hold the same digit. No move loses.
# Domain: "['.01']*1..7" --where "'00' not in s and '11' not in s"
# For: win
# Known: len(s) % 2 == 1 if s.count(".") == len(s) else xor(n if i in (0, len(runs(s)) - 1) else
#   runs(s)[i - 1][0] == runs(s)[i + 1][0] for i, (c, n) in enumerate(runs(s)) if c == ".") != 0
# Beyond: "['.01']*8..11" --where "'00' not in s and '11' not in s"
def moves(s: str):
    for i, c in enumerate(s):
        if c == ".":
            for digit in "01":
                if digit not in s[max(i - 1, 0) : i + 2]:
                    yield s[:i] + digit + s[i + 1 :]
