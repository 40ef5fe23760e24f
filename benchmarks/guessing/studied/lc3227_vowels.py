# Source: LeetCode 3227 (Vowels Game in a String). Group: strings.
# Rules: Left removes a substring with an odd number of vowels, and Right a non-empty one with an
#   even number. No move loses.
# Domain: "['abec']*1..5"
# For: win
# Known: any(c in "aeiou" for c in s)
# Beyond: "['abcdeiouxyz']*1..4"
# Beyond: "['abec']*6..10" --samples 400
def remove(s, parity):
    for i in range(len(s)):
        for j in range(len(s), i, -1):
            if sum(c in "aeiou" for c in s[i:j]) % 2 == parity:
                yield s[:i] + s[j:]


def left(s: str):
    return remove(s, 1)


def right(s: str):
    return remove(s, 0)
