# Source: UVa 11489 (Integer Game). Group: strings.
# Rules: Remove one digit, so that the sum of the remaining digits is a multiple of 3. No move
#   loses.
# Domain: "['12346']*1..5"
# For: win
# Known: any(int(c) % 3 == int(s) % 3 for c in s) and (sum(c in "369" for c in s) + (int(s) % 3 >
#   0)) % 2 == 1
# Beyond: "['123456789']*1..12" --samples 400
def moves(s: str):
    for i in range(len(s)):
        rest = s[:i] + s[i + 1 :]
        if sum(int(c) for c in rest) % 3 == 0:
            yield rest
