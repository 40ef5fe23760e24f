# Source: Codeforces 1728D (Letter Picking). Group: strings.
# Rules: s has an even length. Take its first or last letter, and put it in front of your own word.
#   In the end the word that comes first in the dictionary wins; equal words draw.
# Domain: "['abc']*2..6" --where "len(s) % 2 == 0"
# For: win
# Known: not any(s[:i] == s[::-1][:i] and s[i:len(s) - i:2] == s[i + 1:len(s) - i:2] for i in
#   range(len(s) // 2 + 1))
# Beyond: "['abxyz']*2..6" --where "len(s) % 2 == 0"
# Beyond: "['ab']*8..12" --where "len(s) % 2 == 0"
def start(s: str):
    return s, "", ""


def moves(rest, mine, theirs):
    if rest:
        yield rest[1:], theirs, rest[0] + mine
        yield rest[:-1], theirs, rest[-1] + mine


def result(rest, mine, theirs):
    return WIN if mine < theirs else LOSS if mine > theirs else DRAW
