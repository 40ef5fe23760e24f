# Source: Codeforces 1673A (Subtle Substring Subtraction). Group: scores.
# Rules: Left removes a substring of even length, perhaps empty, and Right one of odd length, until
#   nothing is left. A letter earns its place in the alphabet.
# Domain: "['abc']*1..6"
# For: score
# Known: sum(ord(c) - 96 for c in s) - len(s) % 2 * 2 * (ord(min(s[0], s[-1])) - 96)
# Beyond: "['abcdkmxyz']*1..9" --samples 400
def remove(s, shortest):
    for size in range(shortest, len(s) + 1, 2):
        for i in range(len(s) - size + 1):
            yield score(sum(ord(c) - 96 for c in s[i : i + size]), s[:i] + s[i + size :])


def left(s: str):
    if s:
        yield from remove(s, 0)


def right(s: str):
    return remove(s, 1)
