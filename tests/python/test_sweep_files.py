"""The files that a sweep reads and exports."""

import csv
import io
import shutil
import stat

import pandas
import pytest

import bouton
from bouton._sweeps.positions import positions_in
from bouton._sweeps.store import opened


@pytest.fixture
def results(tmp_path):
    path = tmp_path / "a.sqlite"
    with opened(path, create=True) as store:
        store.adopt({}, [("game", False), ("s", True)], ["value"])
        store._connection.executemany(
            "INSERT INTO results (game, s, status, value, note) VALUES (?, ?, 'solved', ?, ?)",
            [
                ("0.77", "'RB'", "1/2", None),
                ("0.70", "'0011'", "-1*", "=note"),
                ("kayles", "(1, 2)", -3, None),
                ("nim", str(10**30 + 1), 10**18 + 1, None),
            ],
        )
    return bouton.open_sweep(path)


def test_an_export_is_written_as_a_table_is(results, tmp_path):
    text = io.StringIO()
    results.to_csv(text)
    assert list(csv.reader(io.StringIO(text.getvalue()))) == [
        ["game", "s", "status", "value", "note"],
        ["0.77", "RB", "solved", "'1/2", ""],
        ["'0.70", "'0011", "solved", "'-1*", "'=note"],
        ["kayles", "(1, 2)", "solved", "-3", ""],
        ["nim", f"{10**30 + 1}\t", "solved", f"{10**18 + 1}\t", ""],
    ]
    results.to_csv(tmp_path / "out")
    (tmp_path / "out").chmod(0o600)
    results.to_csv(tmp_path / "out")
    assert (tmp_path / "out").read_text() == text.getvalue()
    assert stat.S_IMODE((tmp_path / "out").stat().st_mode) == 0o600


def test_pandas_reads_long_numbers_exactly():
    text = bouton.table("nim", range(10**18, 10**18 + 2)).to_csv()
    assert pandas.read_csv(io.StringIO(text))["grundy"].tolist() == [10**18, 10**18 + 1]


def test_an_export_replaces_no_file_of_another_kind(results, tmp_path):
    shutil.copy(results.path, tmp_path / "b.sqlite")
    shutil.copy(results.path, tmp_path / "b.csv")
    (tmp_path / "mine.py").write_text("def moves(n): return range(n)\n")
    (tmp_path / "positions.txt").write_text("3 4 5\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in before:
        with pytest.raises(bouton.InputError, match="It was left as it is"):
            results.to_csv(path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_interrupted_export_leaves_the_earlier_one(results, tmp_path, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr(results, "_cells", interrupt)
    with pytest.raises(KeyboardInterrupt):
        results.to_csv(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == {"a.sqlite", "out.csv"}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16-le", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("times", [1, 60_000])
def test_a_file_of_positions(encoding, times, tmp_path):
    (tmp_path / "some").write_bytes(("3 4 # 堆\r\n黑\u3000白\r5\n" * times).encode(encoding))
    assert list(positions_in(tmp_path / "some")) == ["3 4", "黑 白", "5"] * times
