# Left's toads (T) go right and Right's frogs (F) go left: one step to a free square (.), or a jump
# over one of the other kind.
# Shows: a partizan game, and a string as a position.
#   bouton solve examples/rules/toads_and_frogs.py TT..FF
def rewrite(strip, changes):
    for before, after in changes:
        for i in range(len(strip)):
            if strip[i : i + len(before)] == before:
                yield strip[:i] + after + strip[i + len(before) :]


def left(strip):
    return rewrite(strip, [("T.", ".T"), ("TF.", ".FT")])


def right(strip):
    return rewrite(strip, [(".F", "F."), (".TF", "FT.")])
