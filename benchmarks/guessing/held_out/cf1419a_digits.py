# Source: Codeforces 1419A (Digit Game). Group: strings.
# Rules: Left marks a digit in an odd place, counted from 1, and Right one in an even place. When
#   one digit is unmarked, Left wins if it is odd, and otherwise Right.
# Domain: "['0123']*1..6"
# For: win
# Known: any(int(c) % 2 for c in s[::2]) if len(s) % 2 else all(int(c) % 2 for c in s[1::2])
# Beyond: "['0123456789']*1..11" --samples 400
def mark(s, first):
    if len(s) - s.count("-") > 1:
        for i in range(first, len(s), 2):
            if s[i] != "-":
                yield s[:i] + "-" + s[i + 1 :]


def left(s: str):
    return mark(s, 0)


def right(s: str):
    return mark(s, 1)


def result(s: str):
    return WIN if int(s.replace("-", "")) % 2 else LOSS
