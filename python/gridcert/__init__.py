"""The most, or fewest, pieces on a board, with a checked proof.

>>> import gridcert
>>> gridcert.solve(9, 9).value
42
>>> gridcert.solve(8, 8, rule="cover:knight").value
12
>>> gridcert.count(8, 8, rule="queens").count
92
"""

from importlib.metadata import version

from ._board import Board
from ._call import BadInputError, Error, FailedError, RejectedError, UndecidedError
from ._check import Claim, check
from ._fields import Limits, Options, Progress
from ._model import Model
from ._score import Score, score
from ._search import Answer, Count, boards, count, solve
from ._theorem import Theorem, theorem

__all__ = [
    "Answer",
    "BadInputError",
    "Board",
    "Claim",
    "Count",
    "Error",
    "FailedError",
    "Limits",
    "Model",
    "Options",
    "Progress",
    "RejectedError",
    "Score",
    "Theorem",
    "UndecidedError",
    "boards",
    "check",
    "count",
    "score",
    "solve",
    "theorem",
]

__version__ = version("gridcert")
