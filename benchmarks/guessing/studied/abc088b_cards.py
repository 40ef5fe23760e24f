# Source: AtCoder ABC088 B (Card Game for Two). Group: scores.
# Rules: Take any card, and earn its number.
# Domain: "[1..5]*1..5"
# For: score
# Known: sum(sorted(a)[::-2]) - sum(sorted(a)[-2::-2])
# Beyond: "[1..100]*1..9" --samples 400
def moves(a):
    for i, x in enumerate(a):
        yield score(x, a[:i] + a[i + 1 :])
