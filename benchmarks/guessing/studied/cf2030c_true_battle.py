# Source: Codeforces 2030C (A TRUE Battle). Group: strings.
# Rules: Put "and" or "or" into an empty gap between the bits. When all are filled, Left wins if the
#   expression is true, with "and" binding tighter, and otherwise Right.
# Domain: "['01']*2..7"
# For: win
# Known: s[0] == "1" or s[-1] == "1" or "11" in s
# Beyond: "['01']*8..9"
# Beyond: "['01']*10" --where "s.count('1') <= 3"
def start(s: str):
    return "?".join(s)


def left(text):
    for i, c in enumerate(text):
        if c == "?":
            for operator in "|&":
                yield text[:i] + operator + text[i + 1 :]


def right(text):
    return left(text)


def result(text):
    return WIN if any("0" not in term for term in text.split("|")) else LOSS
