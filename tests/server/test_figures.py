"""What the page draws a position from."""

import pytest


def scene(server, **request):
    status, answer = server.send("/api/play", request)
    assert status == 200, answer
    return answer


@pytest.mark.parametrize(
    ("rules", "position", "shape", "cells"),
    [
        ("def moves(n):\n return range(n)", "3", "heaps", []),
        ("def moves(n):\n if n: yield split(0, n - 1)", "3", "pins", []),
        ("def moves(n):\n if n < 9: yield n + 1", "3", "plain", []),
        ("def start():\n return 3\ndef moves(n):\n return range(n)", None, "plain", []),
        ("def moves(s: str):\n if s[2] == 'x': yield 'x..'", "..x", "board", [2, 0]),
        ("def moves(g):\n if not g[1][0]: yield (0, 1), (2, 0)", "((0,1),(0,0))", "board", [2]),
        ("def moves(s):\n if s: yield named('b2', WIN)", "frozenset({(1, 1)})", "board", [3]),
    ],
)
def test_the_shape_of_a_rule_file(server, rules, position, shape, cells):
    found = scene(server, rules=rules, position=[position] if position else [])
    assert (found["parts"][0]["shape"], found["options"][0]["ways"]) == (shape, [cells])


def test_parts_remember_their_origin(server):
    found = scene(server, game='kayles(5) + col("1-2")', typed="take 1 into 2", wait=True)
    assert [(part["origin"], part["shape"]) for part in found["parts"]] == [
        (0, "pins"),
        (0, "pins"),
        (1, "vertices"),
    ]
    assert all(part["summand"] for part in found["parts"])
    assert not scene(server, game="kayles", position=["5", "3"])["parts"][0]["summand"]
    assert (found["your-turn"], found["options"], len(found["turns"])) == (False, [], 1)


def test_what_the_rules_print_comes_with_an_error_too(server):
    rules = "print('x' * 30_000)\ndef moves(n):\n yield n // 0"
    status, answer = server.send("/api/solve", {"rules": rules, "position": [1]})
    assert (status, answer["error"]["line"], answer["printed"]) == (400, 3, "x" * 20_000)
