"""Makes objects from the trees of answers, which have the members of the command line's JSON."""

import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")

_KEYWORDS = {"class": "outcome_class", "for": "target"}


def attribute(name: str) -> str:
    """The name in Python of a field or of another member of a tree."""
    return _KEYWORDS.get(name) or name.replace("-", "_")


def made(kind: type[T], tree: Mapping[str, Any], **others: object) -> T:
    """A dataclass, from `others` and the members of a tree. For a null it keeps its default."""
    given = {attribute(name): value for name, value in tree.items() if value is not None} | others
    names = (field.name for field in dataclasses.fields(kind))  # type: ignore[arg-type]
    return kind(**{name: given[name] for name in names if name in given})
