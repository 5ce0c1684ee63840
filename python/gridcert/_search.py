"""Solving a puzzle, and counting and listing its optimal boards."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, Unpack

from ._board import Board, Puzzle, board_of, drawing_of, window_fields
from ._call import Call, Field, Record, Status, number, raise_for
from ._fields import (
    Drawing,
    File,
    Options,
    Side,
    drawing_field,
    flags,
    limit_fields,
    path,
    puzzle_fields,
    watcher,
    word,
)
from ._theorem import Theorem, lender_of


@dataclass(frozen=True)
class Outcome:
    """What is known of a puzzle's optimum, in the terms of its goal.

    `value` is None unless `status` is "optimal". Under "bounds" a limit came first, `reason` says
    which, and `lower` and `upper` are true bounds; that of the best board is None if none was
    found. Under "infeasible" it is proven that no board is legal.
    """

    status: Literal["optimal", "infeasible", "bounds"]
    value: int | None
    lower: int | None
    upper: int | None
    reason: str | None = field(repr=False)

    @staticmethod
    def of(records: dict[str, Record], kind: str) -> "Outcome":
        end = records["end"]
        lower, upper = number(records[kind], "lower"), number(records[kind], "upper")
        if int(end["status"]) == Status.UNDECIDED:
            return Outcome("bounds", None, lower, upper, end["message"])
        return Outcome("infeasible" if lower is None else "optimal", lower, lower, upper, None)


@dataclass(frozen=True)
class Answer(Outcome):
    """An optimum, or bounds on it, with the best board and the `method` behind the other bound."""

    method: str
    board: Board | None = field(repr=False)
    certificate: str | None = field(repr=False)


@dataclass(frozen=True, repr=False)
class Count(Outcome):
    """The optimum, the number of optimal `boards`, and if it was asked for, of their `classes`."""

    boards: int | None
    classes: int | None
    certificate: str | None

    @property
    def count(self) -> int | None:
        """The number that was asked for, as the command prints it."""
        return self.boards if self.classes is None else self.classes

    def __repr__(self) -> str:
        # repr() refuses an int of over 4,300 digits.
        boards, classes = (n if n is None else Decimal(n) for n in (self.boards, self.classes))
        return f"{super().__repr__()[:-1]}, boards={boards}, classes={classes})"


def given_board(board: Board | Drawing) -> Field:
    return drawing_of(board) if isinstance(board, Board) else drawing_field("drawing", board, ".X")


def _fields(length: Side | None, height: Side | None, options: Options) -> list[Field]:
    return limit_fields(options, Options) + puzzle_fields(length, height, options)


def solve(
    length: Side | None = None,
    height: Side | None = None,
    *,
    method: Literal["auto", "dp", "sat", "ilp", "theorem", "all", "heuristic"] = "auto",
    certificate: bool = False,
    start: Board | Drawing | None = None,
    theorem: Theorem | None = None,
    work: File | None = None,
    window: tuple[int, int, int, int] | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Proves the optimum of a board of `length` columns and `height` rows, by default a square.

    In place of those, give a `shape`, the side of a `triangle` or a `hexagon`, or a `model`. The
    `rule` is a built-in name, the text of a rule, a file, or a list of those; by default "run:3".
    `wrap` joins edges. The limits are `time_limit` in seconds, `memory_limit` in MiB and `threads`.

    The search may `start` from a board, answer from your own `theorem`, and keep its finished
    cases in the folder `work`. The answer has a board of up to a million cells, or else only its
    `window`, which is (row, column, rows, columns).
    """
    fields = [*_fields(length, height, options), word("method", method)]
    fields += flags(certificate=certificate)
    fields += [] if start is None else [given_board(start)]
    fields += [] if work is None else [path("work", work)]
    fields += [] if window is None else window_fields(window)
    records = Call("solve", fields, lender_of(theorem)).run(watcher(options), finding="answer")
    outcome = Outcome.of(records, "answer")
    answer, board = records["answer"], records.get("board")
    return Answer(
        **vars(outcome),
        method=answer["method"],
        board=board_of(board, Puzzle.of(records["puzzle"], options.get("model")))
        if board
        else None,
        certificate=answer.get("certificate"),
    )


def count(
    length: Side | None = None,
    height: Side | None = None,
    *,
    up_to_symmetry: bool = False,
    certificate: bool = False,
    **options: Unpack[Options],
) -> Count:
    """Counts the optimal boards without listing them. The puzzle is given as to `solve`."""
    fields = _fields(length, height, options)
    fields += flags(up_to_symmetry=up_to_symmetry, certificate=certificate)
    records = Call("count", fields).run(watcher(options), finding="count")
    outcome = Outcome.of(records, "count")
    tally = records["count"]
    return Count(
        **vars(outcome),
        boards=number(tally, "boards"),
        classes=number(tally, "classes"),
        certificate=tally.get("certificate"),
    )


def boards(
    length: Side | None = None,
    height: Side | None = None,
    *,
    up_to_symmetry: bool = False,
    **options: Unpack[Options],
) -> Generator[Board, None, None]:
    """Yields each optimal board, or one of each class. The puzzle is given as to `solve`.

    They are found as they are wanted, so there may be any number. If a limit cuts the list short,
    it ends in UndecidedError.
    """
    call = Call("list", _fields(length, height, options) + flags(up_to_symmetry=up_to_symmetry))
    return _listed(call, options)


def _listed(call: Call, options: Options) -> Generator[Board, None, None]:
    watch = watcher(options)
    with closing(call.stream()) as records:
        for record in records:
            watch(record)
            if record["kind"] == "puzzle":
                puzzle = Puzzle.of(record, options.get("model"))
            elif record["kind"] == "board":
                yield board_of(record, puzzle)
            elif record["kind"] == "end":
                raise_for(record)
