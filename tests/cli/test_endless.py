"""Games that grow without end: a finite proof is found whatever the order of the moves."""

import json
import os
import pty
import random
import signal
import subprocess

import pytest
from program import PROGRAM, error, output, run

# From a position above 1, the move to 1 wins and the other goes on for ever.
RISING = "def moves(n):\n    if n > 1:\n        yield {}\n        yield 1\n"
# The same, but the endless moves never offer a win.
APART = """
def start(n):
    return n, None
def moves(n, trap):
    if trap is not None:
        for grown in {grown}:
            yield n, grown
    elif n == {start}:
        yield 0, {seed}
        yield n - 1, None
        yield 1, {seed}
    elif n > 0:
        yield n - 1, None
"""
ENDLESS = "def moves(n):\n    yield n + 1\n"


def solve(rules, words):
    """A slow machine may warn of growth first."""
    done = run(f"solve /dev/stdin {words} --max-time 120", rules)
    assert done.status == 0, done.err
    return done.out


@pytest.mark.parametrize("grown", ["n + 1", "2 * n", "n * n", "2 ** n"])
def test_a_win_behind_an_endless_move(grown):
    rules = RISING.format(grown)
    assert solve(rules, "2 --print outcome,plies,move") == "win\t1\tmove to 1\n"


@pytest.mark.parametrize(
    ("seed", "grown"),
    [
        ("1", "[trap + 1]"),
        ("1", "[2 * trap, 2 * trap + 1]"),
        ("1", "range(trap + 1, 2 * trap + 2)"),
        ("5", "[trap + 1, max(5, trap - 1)]"),
        ("10**18", "[trap - 1]"),
        ("2", "[trap * trap]"),
        ("()", "[trap + (0,), trap + (1,)]"),
        ("(0,)", "[trap + trap]"),
        ("()", "[(trap,)]"),
        ("'a'", "[trap + 'a', trap + 'b', 'c' + trap]"),
    ],
)
def test_a_proof_between_two_endless_branches(seed, grown):
    rules = APART.format(start=21, seed=seed, grown=grown)
    assert solve(rules, "21 --print outcome,move") == "win\tmove to (20, None)\n"


@pytest.mark.parametrize("native", ["--native", "--no-native"])
def test_a_long_proof_with_an_endless_move_at_every_turn(native):
    rules = """
def left(n, k):
    yield n, 2 * k + 1
    yield n, 2 * k + 2
    if n and not k:
        yield n - 1, k
def right(n, k):
    if k:
        yield n, k + 1
    elif n:
        yield n - 1, k
"""
    assert solve(rules, f"2001 0 --print outcome {native}") == "win\n"
    assert solve(rules, f"2002 0 --print outcome --first right {native}") == "loss\n"


@pytest.mark.parametrize("options", ["[-1, 200000]", "[-1, 200000, -2]"])
def test_a_large_finite_game_behind_an_endless_move(options):
    rules = f"""
def moves(n):
    if n == 10**6:
        yield from {options}
    else:
        yield from range(max(0, n - 3), n) if n >= 0 else [n - 2]
"""
    assert solve(rules, "10**6 --print outcome,move") == "win\tmove to 200000\n"


def test_a_list_of_moves_without_end():
    rules = """
def moves(n):
    k = 3
    while n == 2:
        yield 0 if k == 100 else k
        k += 1
    if n > 2:
        yield n + 1
"""
    assert solve(rules, "2 --print outcome,move") == "win\tmove to 0\n"


def test_sums_and_forced_wins_in_a_game_for_points():
    assert solve(RISING.format("n + 1"), "2 1 --print outcome") == "win\n"
    splitting = RISING.format("split(n + 1, 1)")
    assert solve(splitting, "2 --print outcome,move") == "win\tmove to 1\n"
    scoring = """
def moves(n):
    if n == 0:
        yield WIN
    else:
        yield score(1, n + 1)
    if n == 1:
        yield again(0, 0)
"""
    assert solve(scoring, "1 --print score,move") == "inf\tmove to 0, then move again\n"


def test_a_fault_where_the_answer_does_not_look_is_no_error():
    rules = """
def moves(n):
    if n == -1:
        yield 1
        yield -2
    elif n == -2:
        yield 1 // 0
    elif n < 5001:
        yield n + 1
"""
    assert solve(rules, "-1 --print outcome") == "win\n"


@pytest.mark.parametrize(("seed", "grown"), [("1", "[trap + 1]"), ("2", "[trap * trap]")])
def test_the_whole_answer(seed, grown):
    rules = APART.format(start=5, seed=seed, grown=grown)
    answer = json.loads(solve(rules, "5 --line --explain --json"))
    assert (answer["outcome"], "grundy" in answer, "limit" in answer) == ("win", False, False)
    assert [move["text"] for move in answer["line"]["moves"]] == [
        f"move to ({n}, None)" for n in (4, 3, 2, 1, 0)
    ]
    assert [row.split()[0] for row in answer["explanation"][2:]] == ["unknown", "wins", "unknown"]


def naive_finishes(graph, misere):
    """Of each vertex and side that ends within so many plies. The vertex -1 never does."""
    finishes = {}
    for plies in range(2 * len(graph[0]) + 1):
        known = dict(finishes)
        for side, lists in enumerate(graph):
            for vertex, options in enumerate(lists):
                after = [known.get((option, 1 - side), ("draw",))[0] for option in options]
                if "loss" in after or (misere and not options):
                    finishes.setdefault((vertex, side), ("win", plies))
                elif "draw" not in after:
                    finishes.setdefault((vertex, side), ("loss", plies))
    return finishes


@pytest.mark.parametrize("seed", range(12))
def test_random_games_against_a_naive_solver(seed):
    rng = random.Random(seed)
    size, partizan, misere = 14, seed % 2, seed % 4 > 1

    def lists():
        return [
            rng.sample([-1, -1, *range(vertex + 2)], rng.randint(0, 3)) for vertex in range(size)
        ] + [[]]

    graph = [lists(), lists()] if partizan else [lists()] * 2
    rules = f"GRAPH = {graph}\nMISERE = {misere}\n"
    for side, name in enumerate(["left", "right"] if partizan else ["moves"]):
        endless = rng.choice(["[n - 1]", "[2 * n, 2 * n - 1]", "[n - 1, min(-1, n + 1)]"])
        rules += f"def {name}(n):\n    return {endless} if n < 0 else GRAPH[{side}][n]\n"
    finishes = naive_finishes(graph, misere)
    ended = [vertex for vertex in range(size) if (vertex, 0) in finishes]
    words = ["table", "/dev/stdin", f"each({str(ended)[1:-1]})", "--print", "outcome,plies"]
    table = json.loads(output([*words, "--json", "--max-time", 120], rules))
    assert [(row["outcome"], row["plies"]) for row in table["entries"]] == [
        finishes[vertex, 0] for vertex in ended
    ]
    for vertex in [vertex for vertex in range(size) if vertex not in ended][-1:]:
        done = run(f"solve /dev/stdin {vertex} --print outcome --max-time 0.2", rules)
        assert (done.status, done.out) in [(0, "draw\n"), (3, "")]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (ENDLESS, "0 --print outcome"),
        (ENDLESS, "0 --print grundy"),
        (ENDLESS, "0 1 --misere"),
        (ENDLESS + "    yield n - 1\n", "0"),
        (ENDLESS.replace("n + 1", "score(1, n + 1)"), "0"),
        ("def moves(s):\n    yield s + 'ab'\n", "x"),
    ],
)
def test_a_refusal_says_what_is_growing(rules, words):
    message = error(f"solve /dev/stdin {words} --max-memory 2M", rules, 3)
    assert "--max-memory. Play may never end: the position has grown to " in message


def test_a_game_that_is_merely_long_is_solved_with_little_other_work():
    for rules, start in ("if n: yield n - 1", 1000001), ("if n < 1000001: yield n + 1", 0):
        answer = json.loads(
            solve(
                f"def moves(n):\n    {rules}\n",
                f"{start} --method search --print outcome --stats --json --max-memory 32M",
            )
        )
        assert answer["outcome"] == "win"
        assert answer["method"].startswith("exhaustive search")
        assert answer["stats"]["expansions"] < 3_000_000


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_user_hears_of_growth_while_it_lasts(is_terminal, tmp_path):
    path = tmp_path / "endless.py"
    path.write_text(ENDLESS)
    reader, writer = pty.openpty() if is_terminal else os.pipe()
    command = [PROGRAM, "solve", path, "0", "--max-time", "120"]
    with subprocess.Popen(command, stderr=writer, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(writer)
        heard = b""
        while b"has grown to" not in heard and (more := os.read(reader, 4096)):
            heard += more
        process.send_signal(signal.SIGINT)
    os.close(reader)
    assert (b"Play may never end" in heard, process.returncode) == (True, 130)
