# Source: Codeforces 388C (Fox and Card Game). Group: scores.
# Rules: Left takes the top card of any pile, and Right the bottom card of any pile. Each earns the
#   numbers on their cards.
# Domain: "[[1..3]*1..3]*1..2"
# For: score
# Known: sum(sum(p[:len(p) // 2]) - sum(p[(len(p) + 1) // 2:]) for p in piles) + sum(x * (-1) ** i
#   for i, x in enumerate(sorted((p[len(p) // 2] for p in piles if len(p) % 2), reverse=True)))
# Beyond: "[[1..30]*1..5]*1..4" --samples 400
def left(piles):
    for i, pile in enumerate(piles):
        if pile:
            yield score(pile[0], (*piles[:i], pile[1:], *piles[i + 1 :]))


def right(piles):
    for i, pile in enumerate(piles):
        if pile:
            yield score(pile[-1], (*piles[:i], pile[:-1], *piles[i + 1 :]))
