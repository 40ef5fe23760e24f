# Source: Codeforces 914B (Conan and Agasa play a Card Game). Group: lists.
# Rules: Remove a card, and with it all cards of a strictly smaller number. No move loses.
# Domain: "[1..4]*1..6"
# For: win
# Known: any(a.count(x) % 2 for x in a)
# Beyond: "[1..12]*1..4"
# Beyond: "[1..3]*7..9"
# Beyond: "[5..9]*8..12" --samples 400
def moves(a):
    for i, x in enumerate(a):
        yield tuple(y for j, y in enumerate(a) if j != i and y >= x)
