"""Bouton, an exact solver for two-player games of perfect information.

>>> import bouton
>>> bouton.solve("nim", 3, 4, 5).grundy
2
"""

from . import _loading as _loading  # isort: skip
from ._answers import Answer, Board, Move, Moves
from ._catalog import GameInfo, games
from ._checking import Check, Counterexample, check
from ._core import version as _version
from ._errors import CallbackWarning, Error, InputError, LimitError
from ._game import Game, game
from ._language import set_language
from ._moves import DRAW, LOSS, WIN, again, named, score, split
from ._patterns import Guess, Period, Quotient, guess, period, quotient
from ._progress import Progress
from ._proving import Obligation, Proof, ProofStep, prove
from ._shared_solves.running import ClusterAnswer, solve_on_cluster
from ._solutions import Solution, solution
from ._solving import board, solve
from ._sweeps.results import Sweep, open_sweep
from ._sweeps.running import sweep
from ._tables import Table, table
from ._values import Picture, Thermograph, Value, value
from ._words import each

__version__: str = _version()
__all__ = [
    "DRAW",
    "LOSS",
    "WIN",
    "Answer",
    "Board",
    "CallbackWarning",
    "Check",
    "ClusterAnswer",
    "Counterexample",
    "Error",
    "Game",
    "GameInfo",
    "Guess",
    "InputError",
    "LimitError",
    "Move",
    "Moves",
    "Obligation",
    "Period",
    "Quotient",
    "Picture",
    "Progress",
    "Proof",
    "ProofStep",
    "Solution",
    "Sweep",
    "Table",
    "Thermograph",
    "Value",
    "again",
    "board",
    "check",
    "each",
    "game",
    "games",
    "guess",
    "named",
    "open_sweep",
    "period",
    "quotient",
    "prove",
    "score",
    "set_language",
    "solution",
    "solve",
    "solve_on_cluster",
    "split",
    "sweep",
    "table",
    "value",
]

# Tracebacks and pickles then use the public names, which last.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
