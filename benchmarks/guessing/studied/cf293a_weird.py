# Source: Codeforces 293A (Weird Game). Group: strings.
# Rules: Choose a place not chosen before: Left gets the digit of s there, and Right that of t. The
#   length is even. Who ends with more ones wins; equal counts draw.
# Domain: "['01']*N" "['01']*N" -p "N=each(2, 4, 6)"
# For: win
# Known: s.count("1") - t.count("1") + sum(x == y == "1" for x, y in zip(s, t)) % 2 > 0
# Beyond: "['01']*N" "['01']*N" -p "N=each(8, 10, 14, 18)" --samples 400
def start(s: str, t: str):
    return tuple(sorted((int(x), int(y)) for x, y in zip(s, t, strict=True))), 0


def left(places, lead):
    for i, (x, _) in enumerate(places):
        yield places[:i] + places[i + 1 :], lead + x


def right(places, lead):
    for i, (_, y) in enumerate(places):
        yield places[:i] + places[i + 1 :], lead - y


def result(places, lead):
    return WIN if lead > 0 else LOSS if lead < 0 else DRAW
