"""The SQLite file of a proof tree. docs/long-solves.md has its format."""

import contextlib
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from .._errors import InputError
from .._language import tr
from .tree import Branch, Node, Tree

APPLICATION = int.from_bytes(b"BouT")
VERSION = 1


def _checksum(name: str, facts: str) -> int:
    return zlib.crc32(f"{name} {facts}".encode())


def _adopt(connection: sqlite3.Connection, name: str, definition: Mapping[str, object]) -> None:
    """Make an empty file this solve's, or else insist that it is already."""

    def pragma(word: str) -> int:
        return int(connection.execute(f"PRAGMA {word}").fetchone()[0])

    connection.execute("BEGIN IMMEDIATE")
    with connection:
        if pragma("schema_version") == 0:
            connection.execute(f"PRAGMA application_id = {APPLICATION}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
            connection.execute("CREATE TABLE solve (definition TEXT)")
            connection.execute("INSERT INTO solve VALUES (?)", [json.dumps(definition)])
            connection.execute("CREATE TABLE nodes (name TEXT PRIMARY KEY, facts TEXT, checksum)")
    if pragma("application_id") != APPLICATION:
        raise InputError(tr("{} is not the checkpoint of a solve on a cluster.", repr(name)))
    if pragma("user_version") != VERSION:
        raise InputError(tr("{} has a format that only a later Bouton reads.", repr(name)))
    if connection.execute("SELECT * FROM solve").fetchall() != [(json.dumps(definition),)]:
        raise InputError(
            tr("{} belongs to another game or position. Choose another file.", repr(name))
        )


@contextlib.contextmanager
def kept_tree(
    path: str | os.PathLike[str], definition: Mapping[str, object]
) -> Iterator[tuple[Tree, Callable[[], None]]]:
    """The tree in the file, and a function that saves its changes. The path may be empty."""
    name = os.fsdecode(path)
    address = f"{Path(path).absolute().as_uri()}?mode=rwc" if name else "file::memory:"
    try:
        connection = sqlite3.connect(address, timeout=60, isolation_level=None, uri=True)
        with contextlib.closing(connection):
            _adopt(connection, name, definition)
            tree = Tree({})
            for node, facts, checksum in connection.execute("SELECT * FROM nodes"):
                if checksum != _checksum(node, facts):
                    raise InputError(
                        tr("{} is damaged. Name another file to start afresh.", repr(name))
                    )
                (least, most), moves, is_whole = json.loads(facts)
                branches = moves and [Branch(*move) for move in moves]
                tree.nodes[json.loads(node)] = Node((least, most), branches, is_whole)

            def save() -> None:
                if not tree.changed:
                    return
                connection.execute("BEGIN IMMEDIATE")
                with connection:
                    for key in tree.changed:
                        own = tree.nodes[key]
                        row = (
                            json.dumps(key),
                            json.dumps([own.prospect, own.branches, own.is_whole]),
                        )
                        connection.execute(
                            "REPLACE INTO nodes VALUES (?, ?, ?)", (*row, _checksum(*row))
                        )
                tree.changed.clear()

            yield tree, save
    except sqlite3.Error as error:
        raise InputError(tr("cannot use {} as a checkpoint: {}.", repr(name), error)) from None
