# Source: AtCoder ABC027 C. Group: integers.
# Rules: x starts at 1. Replace it by 2x or 2x + 1. Who makes it more than N loses.
# Domain: 1 -p N=1..200
# For: win
# Known: N < 5 * 2 ** N.bit_length() // 6 if N.bit_length() % 2 else N >= 2 ** (N.bit_length() + 1)
#   // 3
# Beyond: 1 -p N=201..1800
# Beyond: 1 -p N=2000..30000 --samples 400
N = 10


def moves(x):
    return [y for y in (2 * x, 2 * x + 1) if y <= N]
