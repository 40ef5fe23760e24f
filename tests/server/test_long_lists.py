"""A sample or a cut list says that it is one, and a request to play has one time limit."""

import pytest
from program import ROOT

WYTHOFF = (ROOT / "examples/rules/wythoff.py").read_text()


def winning(scene):
    return [option for option in scene["options"] if option["worth"]["outcome"] == "win"]


def test_the_winning_moves_of_a_cut_list_are_in_it(send):
    game = {"rules": WYTHOFF, "position": [600, 600]}
    scene = send("/api/play", game | {"worths": True})[1]
    assert [option["into"] for option in winning(scene)] == [[[0, 0]]]
    assert (scene["move-count"], scene["all-moves"], scene["all-best"]) == (1800, False, True)
    played = send("/api/play", game | {"moves": [scene["options"][-1]["move"]]})[1]
    assert played["result"] == "win"


def test_more_moves_can_be_asked_for(send):
    game = {"game": "nim", "position": [1500]}
    for most, shown in [({}, 1000), ({"max-moves": 2000}, 1500)]:
        scene = send("/api/play", game | most)[1]
        assert (len(scene["options"]), scene["all-moves"]) == (shown, shown == 1500)
        assert scene["move-count"] == 1500 and scene["all-counted"]


def test_moves_that_are_too_many_to_count_include_a_best_one(send):
    request = {"game": "nim", "position": [10**15, 7], "worths": True, "max-moves": 5}
    scene = send("/api/play", request)[1]
    assert [option["into"] for option in winning(scene)] == [[7]]
    assert not (scene["all-counted"] or scene["all-moves"] or scene["all-best"])


def test_the_best_score_and_the_draw_are_kept_too(send):
    points = "def moves(n):\n    for k in range(9 * n):\n        yield score(k, 0)\n"
    draw = (
        "def moves(n):\n    if n == 0:\n        yield WIN\n    else:\n        yield from (0, n)\n"
    )
    for rules, worth in [(points, ("win", "8")), (draw, ("draw", None))]:
        request = {"rules": rules, "position": [1], "worths": True, "max-moves": 1}
        _, best = send("/api/play", request)[1]["options"]
        assert (best["worth"]["outcome"], best["worth"]["score"]) == worth


@pytest.mark.parametrize("form", ["json", "columns", "csv", "svg"])
def test_every_format_of_a_table_tells_a_sample(send, form):
    for samples, seed in [(10, 1), (100, None)]:
        request = {"game": "nim", "position": ["0..50"], "samples": samples, "format": form}
        answer = send("/api/table", request)[1]
        assert answer["seed"] == seed
        assert form != "svg" or ("a sample with seed 1" in answer["text"]) == (seed == 1)


def test_the_turns_of_a_game_share_one_time_limit(send):
    # Each step waits for the last, so no compiler or processor makes the 5e9 of them fit the limit.
    slow = (
        "def moves(n):\n    x = n\n    for _ in range(500_000):\n        x = (x * x + 1) % 99991\n"
        "    yield n + 1 + (x < 0)\n    yield WIN\n"
    )
    request = {"rules": slow, "position": [0], "moves": [1] * 10_000, "max-time": 0.2}
    status, answer = send("/api/play", request)
    assert status == 422 and "time limit" in answer["error"]["message"]


def test_the_search_for_the_longest_loss_leaves_time_for_the_answer(send):
    request = {"game": "nim", "position": [300, 300, 200, 200], "as": "second", "max-time": 2}
    status, scene = send("/api/play", request)
    assert status == 200 and len(scene["turns"]) == 1
