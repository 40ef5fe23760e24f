"""The token, and requests that are too large."""

import os
import re
import socket
import stat
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM
from served import served


@pytest.mark.parametrize("route", ["games", "solve", "progress", "cancel", "keep", "drafts", "x"])
def test_every_route_needs_the_token(server, route):
    almost = server.token[:-1] + ("1" if server.token.endswith("0") else "0")
    for wrong in (None, "token ", f"token {almost}", f"token {server.token[:-1]}"):
        status, answer = server.send(f"/api/{route}", {}, Authorization=wrong)
        assert (status, answer["error"]["kind"]) == (403, "token")
        assert "Authorization: token" in answer["error"]["message"]


def test_the_token_may_be_in_the_address_and_is_never_sent_back(server):
    query = f"?token={server.token}"
    assert server.send(f"/api/games{query}", {}, Authorization=None)[0] == 200
    assert server.send(f"/{query}", method="GET", Authorization=None)[0] == 200
    status, page = server.send("/", method="GET", Authorization=None)
    assert status == 403 and "the token in the address" in page
    reply = exchange(server, f"GET /{query} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n\r\n")
    assert "Referrer-Policy: same-origin" in reply
    assert "Set-Cookie" not in reply and server.token not in reply


def test_each_run_has_its_own_token_unless_one_is_chosen(server, tmp_path):
    with served(tmp_path) as other:
        assert re.fullmatch("[0-9a-f]{48}", other.token) and other.token != server.token
    with served(tmp_path, BOUTON_TOKEN="chosen-for_a_script") as other:
        assert other.token == "chosen-for_a_script" and other.send("/api/games", {})[0] == 200


@pytest.mark.parametrize("token", ["short", 'a quote " in a long token', "x" * 300], ids=range(3))
def test_a_poor_token_is_refused(token):
    command = [PROGRAM, "serve", "--port", "0", "--no-open"]
    environment = os.environ | {"BOUTON_TOKEN": token}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "BOUTON_TOKEN: expected 16 to 256" in done.stderr


def test_the_browser_gets_the_token_from_a_private_file(tmp_path):
    opener, words = tmp_path / "xdg-open", tmp_path / "words"
    os.mkfifo(words)
    opener.write_text(f'#!/bin/sh\necho "$@" > "{words}"\n')
    opener.chmod(0o755)
    with served(tmp_path, opens=True, PATH=str(tmp_path)) as server:
        given = words.read_text().strip()
        assert server.token not in given
        assert stat.S_IMODE(Path(given).stat().st_mode) == 0o600
        assert f'url={server.address}"' in Path(given).read_text()
    assert not Path(given).exists()


def exchange(server, *pieces):
    """The reply to a request that is left open, so the server cannot have waited for its end."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            connection.sendall(piece.encode())
        return connection.makefile("rb").read().decode()


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("GET /" + "a" * 40_000, 414),
        ("GET / HTTP/1.1\r\nX: " + "a" * 40_000, 431),
        ("GET / HTTP/1.1\r\n" + "X: a\r\n" * 8000, 431),
        ("GET / HTTP/1.1\r\n" + "X: a\n" * 8000, 431),
        ("POST /api/games HTTP/1.1\r\n{own}Content-Length: 150000000\r\n\r\n", 413),
        ("POST /api/games HTTP/1.1\r\n{own}Content-Length: -1\r\n\r\n", 413),
        ("POST /api/games HTTP/1.1\r\n{host}Content-Length: 1000\r\n\r\n", 403),
    ],
    ids=range(7),
)
def test_a_request_is_refused_before_the_rest_of_it_comes(server, start, status):
    host = f"Host: 127.0.0.1:{server.port}\r\n"
    own = f"{host}Authorization: token {server.token}\r\n"
    reply = exchange(server, start.format(host=host, own=own))
    assert reply.startswith(f"HTTP/1.1 {status} ") and '"error"' in reply
    assert server.send("/api/games", {})[0] == 200


def test_a_head_may_come_in_pieces_and_be_fairly_large(server):
    request = f"GET /app.css HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
    assert exchange(server, *request, f"X: {'a' * 4000}\r\n" * 6, *"\r\n").startswith(
        "HTTP/1.1 200"
    )


def test_ranges_do_not_multiply_a_file(server):
    whole = server.send("/app.css", method="GET")
    assert server.send("/app.css", method="GET", Range="bytes=" + ",".join(["0-"] * 50)) == whole
