# Source: HackerRank (Counter game). Group: integers.
# Rules: If n is a power of two, halve it; otherwise subtract the largest power of two below it. Who
#   is given 1 loses.
# Domain: 1..300
# For: win
# Known: popcount(n - 1) % 2 == 1
# Beyond: 1..10000
# Beyond: 1..1000000000000 --samples 400
def moves(n):
    if n > 1:
        power = 1 << n.bit_length() - 1
        yield n // 2 if n == power else n - power
