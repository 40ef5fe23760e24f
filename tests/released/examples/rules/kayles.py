# A row of pins. Knock down one pin, or two neighbours. The pins on each side become separate games.
# Shows: split.
#   bouton solve examples/rules/kayles.py 20
def moves(pins):
    for down in (1, 2):
        for left in range(pins - down + 1):
            yield split(left, pins - down - left)
