# Source: LeetCode 810 (Chalkboard XOR Game). Group: lists.
# Rules: Erase one number. A player whose turn starts with the xor of all the numbers at 0 wins.
# Domain: "[0..5]*1..5"
# For: win
# Known: xor(a) == 0 or len(a) % 2 == 0
# Beyond: "[0..31]*1..3"
# Beyond: "[0..15]*6..10" --samples 400
def moves(a):
    total = 0
    for x in a:
        total ^= x
    if total == 0:
        yield WIN
    else:
        for i in range(len(a)):
            yield a[:i] + a[i + 1 :]
