# Source: Codeforces 1672A (Log Chopping). Group: lists.
# Rules: Chop one log into two of positive whole lengths. No move loses.
# Domain: "[1..5]*1..4"
# For: win
# Known: (sum(a) - len(a)) % 2 == 1
# Beyond: "[1..40]*1..9" --samples 400
def moves(a):
    for i, x in enumerate(a):
        others = [(y,) for y in a[:i] + a[i + 1 :]]
        for cut in range(1, x):
            yield split(*others, (cut,), (x - cut,))
