"""What has been typed on the page stays on the disk."""

import stat

import pytest
from served import served

NOW = 1_700_000_000_000


def keep(server, name, time, text):
    return server.send("/api/keep", {"name": name, "time": NOW + time, "entries": {"value": text}})


def listed(server, **body):
    answer = server.send("/api/drafts", body)[1]
    return [draft["entries"]["value"] for draft in answer["drafts"]], answer["next"]


def test_the_latest_version_of_each_outlasts_the_server(tmp_path):
    with served(tmp_path) as server:
        assert listed(server) == ([], None)
        for draft in [("a", 1, "first"), ("b", 2, "石子\n<b>"), ("a", 4, "last"), ("a", 3, "late")]:
            assert keep(server, *draft) == (200, {})
    folder = tmp_path / "bouton/drafts"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    (folder / "damaged.json").write_text("{")
    (folder / "later.json").write_text('{"version": 2, "entries": {"a": "b"}}')
    (folder / "folder.json").mkdir()
    with served(tmp_path) as server:
        assert listed(server) == (["last", "石子\n<b>"], None)
        assert listed(server, prefix="b") == (["石子\n<b>"], None)


def test_a_long_list_comes_in_pieces(server):
    for number in range(55):
        keep(server, f"n-{number}", number, str(number))
    first, rest = listed(server, prefix="n-")
    last, end = listed(server, prefix="n-", **{"from": rest})
    assert (first + last, end) == ([str(number) for number in range(54, -1, -1)], None)


@pytest.mark.parametrize("name", ["", "../rules", "/tmp/x", "a.py", "a" * 101], ids=range(5))
def test_a_name_is_no_path(server, name):
    status, answer = keep(server, name, 0, "")
    assert status == 400 and answer["error"]["message"].startswith("name: expected")


def test_a_draft_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "bouton").write_text("")
    with served(tmp_path) as server:
        status, answer = keep(server, "a", 0, "")
    assert status == 400 and "bouton/drafts" in answer["error"]["message"]
