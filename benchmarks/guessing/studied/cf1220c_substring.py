# Source: Codeforces 1220C (Substring Game in the Lesson). Group: strings.
# Rules: A window starts on the letter s[k] alone. Widen it, on either side or both, so that its
#   text comes earlier in the dictionary. No move loses.
# Domain: "['abc']*1..6" 0..5 --where "k < len(s)"
# For: win
# Known: min(s[:k + 1]) < s[k]
# Beyond: "['abcdefxyz']*10..16" 0..9 --samples 400
def start(s: str, k):
    return s, k, k + 1


def moves(s, low, high):
    for i in range(low + 1):
        for j in range(high, len(s) + 1):
            if s[i:j] < s[low:high]:
                yield s, i, j
