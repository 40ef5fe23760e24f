# Sow one pit counter-clockwise, skipping the opponent's store. Ending in your store moves
# again. Ending in an empty pit of yours captures that seed and a non-empty pit opposite.
# Once either side is empty, each player keeps what is left on their side.
# A position is the mover's pits, then the opponent's.
#   bouton solve examples/boards/kalah.py -p PITS=5 --print score
PITS = 3
SEEDS = 3


def start():
    return (SEEDS,) * (2 * PITS)


def moves(pits):
    if not any(pits[PITS:]):
        return
    for pit in range(PITS):
        if pits[pit]:
            ring = [*pits[:PITS], 0, *pits[PITS:]]
            ring[pit], at = 0, pit
            for _ in range(pits[pit]):
                at = (at + 1) % len(ring)
                ring[at] += 1
            opposite = 2 * PITS - at
            if at < PITS and ring[at] == 1 and ring[opposite]:
                ring[PITS] += 1 + ring[opposite]
                ring[at] = ring[opposite] = 0
            mine, theirs = tuple(ring[:PITS]), tuple(ring[PITS + 1 :])
            if at == PITS:
                yield again(ring[PITS], mine + theirs)
            else:
                yield score(ring[PITS], theirs + mine)


def result(pits):
    return sum(pits[:PITS]) - sum(pits[PITS:])
