"""Judging a board of the caller's."""

from dataclasses import dataclass, field
from typing import Unpack

from ._board import Board, Puzzle, board_of, rest_of_puzzle
from ._call import Call, Record
from ._fields import Drawing, Options, Side, limit_fields, puzzle_fields, watcher
from ._search import Outcome, given_board
from ._theorem import Theorem, lender_of


@dataclass(frozen=True)
class Score:
    """A board's `value` in the terms of its goal, and whether it is `legal`.

    If it is, `lower` and `upper` bound the optimum, and `optimum` and `gap` are None unless they
    have met. If not, `fault` says what it breaks first, and `at` where, as (row, column) from 0.
    """

    legal: bool
    value: int
    optimum: int | None
    gap: int | None
    lower: int | None = field(repr=False)
    upper: int | None = field(repr=False)
    fault: str | None
    at: tuple[tuple[int, int], ...]
    board: Board = field(repr=False)

    def _repr_svg_(self) -> str | None:
        return self.board._repr_svg_()


def _places(record: Record) -> tuple[tuple[int, int], ...]:
    numbers = [int(word) for word in record["at"].split()]
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def score(
    board: Board | Drawing,
    length: Side | None = None,
    height: Side | None = None,
    *,
    theorem: Theorem | None = None,
    **options: Unpack[Options],
) -> Score:
    """Judges a board: a text, a file, rows of cells, or an array with a 1 for each X.

    The puzzle is given as to `solve`. Without a size or a shape it has the board's cells. For a
    Board, whatever is not given is that of its own puzzle.
    """
    limits = limit_fields(options, Options)
    puzzle = puzzle_fields(length, height, options)
    if isinstance(board, Board):
        puzzle += rest_of_puzzle(board, puzzle)
    fields = [*limits, *puzzle, given_board(board)]
    records = Call("score", fields, lender_of(theorem)).run(watcher(options), finding="score")
    told = records["score"]
    value = int(told["value"])
    drawn = board_of(records["board"], Puzzle.of(records["puzzle"]), shows_fault=True)
    if "legal" not in told:
        fault = records["end"]["message"]
        return Score(False, value, None, None, None, None, fault, _places(told), drawn)
    best = Outcome.of(records, "score")
    gap = None if best.value is None else abs(best.value - value)
    return Score(True, value, best.value, gap, best.lower, best.upper, None, (), drawn)
