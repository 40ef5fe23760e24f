"""The server's routes, and what it refuses."""

import json
import os
import re
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from manual import RELEASED_PAGE, blocks, keys_of, released_keys
from program import error, output, run

ENDLESS = "def moves(n):\n    while True:\n        pass\n    yield 0\n"


def test_the_page_is_built_in(send):
    status, page = send("/", method="GET")
    assert status == 200
    for path in re.findall(r'(?:src|href)="(?!data:)(.*?)"', page):
        assert path.startswith("/app.") and send(path, method="GET")[0] == 200
    assert send("/../README.md", method="GET")[0] == 404


@pytest.mark.parametrize("page", ["docs/page.md", RELEASED_PAGE])
def test_the_manuals_request(server, page):
    command = blocks(page, "sh")[0].replace(":8642", f":{server.port}")
    environment = {"PATH": os.environ["PATH"], "BOUTON_TOKEN": server.token}
    answer = subprocess.check_output(command, shell=True, env=environment)
    assert json.loads(answer)["grundy"] == 2


@pytest.mark.parametrize(("line", "keys"), released_keys("routes"))
def test_released_route(send, line, keys):
    expected, route, body = line.split(" ", 2)
    status, answer = send(f"/api/{route}", body)
    assert (status, keys - keys_of(answer)) == (int(expected), set())


def test_answers_are_those_of_the_command_line(send):
    domain = {"game": "bash", "position": ["0..9"], "parameters": {"m": 2}}
    calls = {
        "solve nim 3 4 5 --line": {"game": "nim", "position": [3, 4, "5"], "line": True},
        "table bash 0..9 -p m=2": domain,
        "check bash 0..9 -p m=2 --grundy n%2": domain | {"for": "grundy", "formula": "n%2"},
        "games": {},
    }
    for command, body in calls.items():
        assert send(f"/api/{command.split()[0]}", body) == (
            200,
            json.loads(run(f"{command} --json").out),
        )


def test_a_proof(send):
    rules = "M = 3\ndef moves(n):\n    for k in range(1, min(M, n) + 1):\n        yield n - k\n"
    body = {"rules": rules, "position": ["0.."], "parameters": {"M": "1.."}, "for": "grundy"}
    for formula, verdict in {"n % (M + 1)": "proved", "n % M": "refuted"}.items():
        status, answer = send("/api/prove", body | {"formula": formula})
        assert (status, answer["verdict"]) == (200, verdict)
    assert send("/api/prove", body | {"save-proof": "proof"})[0] == 400


def test_a_game_replays_from_its_turns(send):
    game = {"game": "nim", "position": [10**18, 7]}
    _, first = send("/api/play", game | {"moves": ["take 123456789 from heap 1"]})
    assert first["position"] == "7 7"
    assert (
        send("/api/play", game | {"moves": [turn["move"] for turn in first["turns"]]})[1] == first
    )


def test_foreign_requests_are_refused(send, port):
    assert (
        send("/api/games", {}, Host=f"localhost:{port}", Origin=f"http://localhost:{port}")[0]
        == 200
    )
    for host in (
        "example.test",
        f"example.test:{port}",
        f"127.0.0.1.example.test:{port}",
        "127.0.0.1:1",
    ):
        assert send("/", method="GET", Host=host)[0] == 403
        assert send("/api/games", {}, Origin=f"http://{host}")[0] == 403
    assert send("/api/games", {}, Origin="null")[0] == 403
    assert send("/api/games", {}, **{"Content-Type": "text/plain"})[0] == 415
    assert send("/api/games", method="GET")[0] == 405
    assert send("/api/judge", {})[0] == 404
    assert send("/api/solve", {"rules": "#" * 2**20})[0] == 413


def test_a_body_of_no_declared_length_is_refused_and_not_read_as_a_request(port):
    inner = f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n"
    outer = (
        f"POST /api/games HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nTransfer-Encoding: chunked\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall((outer + inner).encode())
        assert re.findall(rb"HTTP/1.1 (\d+)", connection.makefile("rb").read()) == [b"411"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "an object"),
        ("[" * 100000, "nested"),
        (b'{"game": "\xff"}', "not JSON"),
        ({}, "either game"),
        ({"game": "nim", "position": "3"}, "position: expected an array"),
        ({"game": "nim", "position": [10**30]}, "64 bits"),
        ({"game": "nim", "position": [1], "misere": 1}, "true or false"),
        ({"game": "nim", "position": [1], "checkpoint": "x"}, "takes no 'checkpoint'"),
    ],
    ids=range(9),
)
def test_bad_bodies(send, body, cause):
    status, answer = send("/api/solve", body)
    assert status == 400 and cause in answer["error"]["message"]


def test_a_request_names_no_file_and_no_program(send, tmp_path):
    board, graph = tmp_path / "board", tmp_path / "graph"
    board.write_text("..\n..\n")
    graph.write_text("1 2\n")
    assert output(f"solve cram {board} --print outcome") == "loss\n"
    for route, body in [
        ("solve", {"game": "examples/rules/bash.py", "position": [3]}),
        ("solve", {"game": "cram", "position": [str(board)]}),
        ("play", {"game": "col", "position": [str(graph)]}),
        ("solve", {"game": f'cram("{board}") + 1'}),
        ("value", {"expression": f'cram("{board}")'}),
        ("check", {"game": "nim", "position": ["0..3"], "program": "true"}),
    ]:
        assert send(f"/api/{route}", body)[0] == 400


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("yield 1 // 0", 400),
        ("yield len([0] * 10**9)", 422),
        ("yield n + 1", 422),
        ("yield from moves(n)", (400, 422)),
    ],
)
def test_a_runaway_rule_leaves_the_server_answering(send, body, status):
    request = {"rules": f"def moves(n):\n    {body}\n", "position": [1], "max-time": 0.3}
    assert send("/api/solve", request)[0] in (status if isinstance(status, tuple) else [status])
    assert send("/api/solve", {"game": "nim", "position": [1]})[1]["outcome"] == "win"


def test_a_new_request_cancels_the_stale_one_of_its_channel(send):
    with ThreadPoolExecutor() as pool:
        for route, body in (("solve", {"game": "nim", "position": [1]}), ("cancel", {})):
            stale = pool.submit(
                send, "/api/solve", {"rules": ENDLESS, "position": [1], "channel": "a"}
            )
            while not send("/api/progress", {"channel": "a"})[1]["running"]:
                time.sleep(0.01)
            assert send("/api/cancel", {"channel": "b"}) == (200, {"cancelled": False})
            assert send(f"/api/{route}", body | {"channel": "a"})[0] == 200
            assert stale.result()[0] == 409


def test_a_port_in_use_is_named(port):
    assert f"cannot listen on port {port}" in error(f"serve --port {port} --no-open")


def test_an_error_in_the_rules_has_its_place_and_cause_apart(send):
    rules = "def moves(n):\n    yield 1 // (n - 2)\n"
    fault = send("/api/solve", {"rules": rules, "position": [2]})[1]["error"]
    place = f"rules:2:{fault['column']}: "
    assert fault["line"] == 2 and fault["message"].startswith(f"{place}{fault['cause']}\n")
    request = {"game": "nim", "position": ["0..3"], "formula": "1 // 0"}
    assert send("/api/check", request)[1]["error"].keys() == {"kind", "message"}


def test_each_request_has_its_own_language(send):
    def rules_of_nim(language):
        return send("/api/games", {}, **{"Accept-Language": language})[1]["games"][0]["rules"]

    assert [rules_of_nim(one).isascii() for one in ("en", "zh-CN", "en")] == [True, False, True]
