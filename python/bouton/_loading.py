"""Finds what other packages bring, and says how to get what is missing."""

import importlib.util
import os
import shutil
import sysconfig
from pathlib import Path
from types import ModuleType

from ._language import tr


def require(module: str, extra: str) -> ModuleType:
    """Import a module that one of the package's extras brings."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            tr(
                'this needs {}. Install it with `pip install ".[{}]"` in a clone of '
                "Bouton, or with `pip install {}`.",
                module,
                extra,
                module,
            ),
            name=module,
        ) from error


def offer_z3() -> None:
    """Name the z3 that came with the package to the solver, since it may not be on PATH."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        folder = Path(sysconfig.get_path("data", scheme), "bin")
        if program := shutil.which("z3", path=folder):
            os.environ.setdefault("BOUTON_Z3", program)


def offer_zig() -> None:
    """Name the C compiler of the extra `fast` in the same way."""
    found = importlib.util.find_spec("ziglang")
    if found and found.origin and (program := shutil.which("zig", path=Path(found.origin).parent)):
        os.environ.setdefault("BOUTON_ZIG", program)


offer_z3()
offer_zig()
