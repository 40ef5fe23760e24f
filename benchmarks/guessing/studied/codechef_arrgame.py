# Source: CodeChef ARRGAME (Game on a Strip). Group: lists.
# Rules: Cells of 0 are free, and both end cells are 1. A player's first move takes any free cell;
#   each later one takes a free cell next to their last. No move loses.
# Domain: "[0..1]*2..11" --where "a[0] == a[-1] == 1"
# For: win
# Known: any(x == 0 and n % 2 == 1 and sum(y == 0 and 2 * m > n for y, m in runs(a)) == 1 for x, n
#   in runs(a))
# Beyond: "[0..1]*12..15" --where "a[0] == a[-1] == 1"
# Beyond: "[0..1]*16..18" --where "a[0] == a[-1] == 1 and sum(a) <= 4"
def start(a):
    return a, -1, -1


def moves(cells, mine, theirs):
    for i in range(len(cells)) if mine < 0 else (mine - 1, mine + 1):
        if cells[i] == 0:
            yield (*cells[:i], 1, *cells[i + 1 :]), theirs, i
