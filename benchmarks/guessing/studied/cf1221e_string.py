# Source: Codeforces 1221E (Game With String). Group: strings.
# Rules: Left turns A neighbouring dots into X, and Right turns B of them, where B < A. No move
#   loses.
# Domain: "['.X']*1..10" -p B=1..2 -p A=B+1..4
# For: win
# Known: not any(c == "." and B <= n < A for c, n in runs(s)) and (sum(c == "." and n >= A for c, n
#   in runs(s)) % 2 == 1 if "." * 2*B not in s else sum(c == "." and n >= 2*B for c, n in runs(s))
#   == 1 and any(all(p < B or A <= p < 2*B for p in (i, n-A-i)) and (sum(d == "." and m >= A for d,
#   m in runs(s)) + (i >= A) + (n-A-i >= A)) % 2 for c, n in runs(s) if c == "." and n >= 2*B for i
#   in range(n-A+1)))
# Beyond: "['.X']*11..16" -p B=1..4 -p A=B+1..6 --samples 400
# Beyond: "['.X']*14..15" -p B=2..4 -p A=B+1..6 --where "s.count('X') <= 2"
A = 3
B = 2


def fill(s, size):
    for i in range(len(s) - size + 1):
        if s[i : i + size] == "." * size:
            yield s[:i] + "X" * size + s[i + size :]


def left(s: str):
    return fill(s, A)


def right(s: str):
    return fill(s, B)
