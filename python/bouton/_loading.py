"""Imports what may be missing, and says how to get it."""

import importlib
from types import ModuleType


def require(module: str, extra: str) -> ModuleType:
    """Import a module that one of the package's extras brings."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'this needs {module}. Install it with `pip install ".[{extra}]"` in a clone of '
            f"Bouton, or with `pip install {module}`.",
            name=module,
        ) from error


def load_solver() -> None:
    try:
        importlib.import_module("bouton._core")
    except ImportError as error:
        if "libfmt" not in str(error):
            raise
        raise ImportError(
            f"Bouton needs the system library fmt ({error}). On Debian or Ubuntu: sudo apt-get "
            "install libfmt-dev. If the system has another version, build Bouton on it."
        ) from error


load_solver()
