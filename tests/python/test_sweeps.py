"""Sweeps, on a real scheduler with two worker processes."""

import csv
import io
import itertools
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from distributed import Client, LocalCluster
from program import ROOT

import bouton

COMMAND = [sys.executable, "-m", "bouton._sweeps.command"]


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as one,
    ):
        yield one


@pytest.fixture
def sweep(client, tmp_path):
    numbers = itertools.count()

    def run(*arguments, **options):
        options.setdefault("into", tmp_path / f"{next(numbers)}.sqlite")
        return bouton.sweep(*arguments, scheduler=client, **options)

    return run


def query(path, text):
    with closing(sqlite3.connect(path, timeout=60)) as connection, connection:
        return connection.execute(text).fetchall()


def test_codes_agree_with_single_calls_and_a_larger_budget_retries(sweep):
    small = sweep("0.00..0.77", ask="period", up_to=100)
    assert [row["game"] for row in small] == [f"0.{code:02o}" for code in range(64)]
    before = query(small.path, "SELECT * FROM results")
    assert sweep("0.00..0.77", ask="period", up_to=50, into=small.path).counts == small.counts
    assert query(small.path, "SELECT * FROM results") == before
    large = sweep(".00...77", ask="period", up_to=3000, into=small.path)
    assert 0 < large.counts["unknown"] < small.counts["unknown"]
    assert {row for row in before if "solved" in row} < set(
        query(large.path, "SELECT * FROM results")
    )
    for row in large:
        single = bouton.period(row["game"], up_to=3000)
        assert (row["status"] == "solved") == (single.status == "proved")
        assert row["status"] == "unknown" or (row["preperiod"], row["period"]) == (
            single.preperiod,
            single.period,
        )
    assert str(large.to_pandas().period.dtype) == "Int64"


def test_domains_agree_with_a_table(sweep):
    options = {"s": "subsets(1..4)", "where": "n >= len(s)"}
    table = bouton.table("subtraction", range(30), **options).to_pandas()
    frame = sweep("subtraction", range(30), ask="grundy", **options).to_pandas()
    assert frame[["s", "n", "grundy"]].equals(table[["s", "n", "grundy"]])
    sets = [one for size in range(1, 5) for one in itertools.combinations(range(1, 5), size)]
    assert list(dict.fromkeys(frame.s)) == sets


@pytest.mark.parametrize(
    ("game", "size", "letters", "field", "count"),
    [
        ("domineering", "3x3", ".#", "value", 168),
        ("cram", "3x3", ".#", "grundy", 102),
        ("clobber", "2x2", ".xo", "value", 21),
        ("impartial-clobber", "2x2", ".xo", "grundy", 13),
        ("toads-and-frogs", "1x4", ".tf", "value", 81),
    ],
)
def test_boards_are_listed_up_to_symmetry(sweep, game, size, letters, field, count):
    rows, columns = map(int, size.split("x"))
    found = {row["board"]: row[field] for row in sweep(game, f"boards({size})", ask=field)}
    assert len(found) == count
    lines = ["".join(cells) for cells in itertools.product(letters, repeat=columns)]
    every = {
        board: getattr(bouton.solve(game, board, fields=field), field)
        for board in map("|".join, itertools.product(lines, repeat=rows))
    }
    assert found.items() <= every.items() and set(found.values()) == set(every.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_of_positions(sweep, tmp_path, encoding):
    path = tmp_path / "heaps.txt"
    path.write_bytes(f"# heaps\r\n3 4\t5 \r\n\r\n[1, 2]  # two\r\n=x\r\n{2**70}".encode(encoding))
    results = sweep("nim", positions=path, ask="grundy")
    assert [(row["position"], row["status"], row["grundy"]) for row in results] == [
        ("3 4 5", "solved", 2),
        ("[1, 2]", "solved", 3),
        ("=x", "error", None),
        (str(2**70), "solved", 2**70),
    ]
    results.to_csv(tmp_path / "out.csv")
    rows = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert rows[:2] == [["position", "status", "grundy", "note"], ["3 4 5", "solved", "2", ""]]
    assert rows[3][0] == "'=x"


def test_functions_and_rule_files_go_to_the_workers(sweep, tmp_path):
    def takes(n, most=2):
        return range(max(0, n - most), n)

    def halves(n):
        return [hash(n) // 2] if n != 25 else 1 / 0

    results = sweep(takes, range(20), most=range(1, 4), ask="grundy")
    assert len(results) == 60 and all(
        row["grundy"] == row["n"] % (row["most"] + 1) for row in results
    )
    from_file = sweep(ROOT / "examples/rules/bash.py", range(20), M=range(1, 4), ask="grundy")
    assert [row["grundy"] for row in from_file] == [row["grundy"] for row in results]
    with pytest.warns(bouton.CallbackWarning), pytest.raises(ZeroDivisionError):
        sweep(halves, range(30), ask="outcome")
    with pytest.raises(bouton.InputError, match="differ in game"):
        sweep(
            lambda n, most=2: range(n), range(20), most=range(1, 4), ask="grundy", into=results.path
        )


@pytest.mark.filterwarnings("ignore::bouton.CallbackWarning")
def test_a_task_that_kills_its_worker_is_unknown(sweep, client):
    def fatal(n):
        return os._exit(1) if n == 1 else []

    client.cluster.scheduler.allowed_failures = 0
    results = sweep(fatal, range(2), ask="outcome")
    client.cluster.scheduler.allowed_failures = 3
    assert [row["status"] for row in results][1] == "unknown"
    assert "worker died" in list(results)[1]["note"]
    client.wait_for_workers(2)


def test_other_files_are_refused_and_left_alone(sweep, tmp_path):
    ours = sweep("nim", range(3), ask="grundy").path
    text, database = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("my notes\n" * 100)
    query(database, "CREATE TABLE mine (x)")
    for path, cause in (
        (ours, "different sweep"),
        (text, "not a database"),
        (database, "not the file"),
    ):
        before = path.read_bytes()
        with pytest.raises(bouton.InputError, match=cause):
            sweep("nim", range(4), ask="grundy", into=path)
        assert path.read_bytes() == before
    with pytest.raises(bouton.InputError, match="an input of this command"):
        bouton.open_sweep(ours).to_csv(ours)
    query(ours, "PRAGMA user_version = 2")
    with pytest.raises(bouton.InputError, match="format 2"):
        bouton.open_sweep(ours)


@pytest.mark.parametrize(
    ("arguments", "ask", "cause"),
    [
        (("nim", range(3)), "grundi", "no field"),
        (("0.7..0.77",), "period", "as many digits"),
        (("nim", "boards(2x2)"), "grundy", "has none"),
        (("cram", "boards(2)"), "grundy", "expected boards"),
        (("cram", "boards(2x2, q)"), "grundy", "are among"),
        (("0.77", 5), "period", "no position"),
    ],
)
def test_a_mistake_makes_no_file(sweep, tmp_path, arguments, ask, cause):
    with pytest.raises(bouton.InputError, match=cause):
        sweep(*arguments, ask=ask)
    assert list(tmp_path.iterdir()) == []


def test_a_file_of_format_1_is_read_and_resumed(sweep, tmp_path):
    path = tmp_path / "old.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((ROOT / "tests/python/sweep_format_1.sql").read_text())
    assert str(bouton.open_sweep(path)) == "2 solved, 0 unknown, 0 in error, and more to do"
    results = sweep("bash", range(2, 5), m=range(1, 3), ask="grundy", into=path)
    assert [(row["m"], row["n"], row["grundy"]) for row in results] == [
        (m, n, n % (m + 1)) for m in (1, 2) for n in (2, 3, 4)
    ]


def test_killing_a_worker_and_then_the_client_changes_nothing(sweep, client, tmp_path):
    path = tmp_path / "killed.sqlite"
    words = ["run", "0.000..0.777", "--ask", "period", "--up-to", "10000", "--max-time", "600"]
    command = [*COMMAND, *words, "--into", path, "--scheduler", client.scheduler.address]

    def wait_for(rows):
        while running.poll() is None:
            try:
                if (count := len(bouton.open_sweep(path))) >= rows:
                    return count
            except bouton.InputError:
                pass
            time.sleep(0.02)
        pytest.fail("the sweep ended before it could be disturbed")

    victim = next(iter(client.run(os.getpid).values()))
    with subprocess.Popen(command) as running:
        count = wait_for(20)
        os.kill(victim, signal.SIGKILL)
        wait_for(count + 20)
        running.kill()
    assert not bouton.open_sweep(path).complete
    kept = query(path, "SELECT * FROM results")
    assert subprocess.run(command, capture_output=True).returncode == 3
    assert set(kept) < set(query(path, "SELECT * FROM results"))
    resumed = bouton.open_sweep(path)
    assert resumed.complete and len(resumed) == 512
    assert list(resumed) == list(sweep("0.000..0.777", ask="period", up_to=10000, max_time=600))


def test_a_script_needs_no_set_up_and_listens_on_loopback(tmp_path):
    (tmp_path / "script.py").write_text(
        "import bouton, psutil\n"
        "hosts = set()\n"
        "def look(_):\n"
        "    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:\n"
        "        hosts.update(one.laddr.ip for one in process.net_connections())\n"
        "print(bouton.sweep('0.6', ask='period', into='a', max_time=0.7, progress=look), hosts)\n"
    )
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("0 solved, 1 unknown, 0 in error {'127.0.0.1'}\n", "")
    exported = subprocess.check_output([*COMMAND, "export", "a"], cwd=tmp_path, text=True)
    assert exported.startswith("status,preperiod,period,saltus,note\nunknown,,,,the time limit")
