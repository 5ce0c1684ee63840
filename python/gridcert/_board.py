"""A board with its pieces, as plain data that can draw itself."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ._call import BadInputError, Call, Field, Record
from ._fields import File, flags, path, whole, word
from ._model import Model

_Rows = TypeVar("_Rows", str, tuple[int, ...])


def _split(cells: _Rows, length: int) -> tuple[_Rows, ...]:
    return tuple(cells[start : start + length] for start in range(0, len(cells), length))


@dataclass(frozen=True)
class Puzzle:
    """What the boards of one puzzle share. Its fields need no file, which might have changed."""

    rule: tuple[Field, ...] = ()
    wrap: tuple[Field, ...] = ()
    outline: tuple[Field, ...] = ()
    is_hex: bool = False
    variables: Sequence[Hashable] = ()

    @staticmethod
    def of(puzzle: Record, model: object = None) -> "Puzzle":
        if "variables" in puzzle:
            names = puzzle["variables"].split()
            return Puzzle(variables=model.variables if isinstance(model, Model) else names)
        sides = [name for name in ("triangle", "hexagon") if name in puzzle]
        outline = tuple(word(name, puzzle[name]) for name in sides or ("length", "height"))
        if "cells" in puzzle:
            rows = _split(puzzle["cells"], int(puzzle["length"]))
            outline = (word("shape-rows", "\n".join(rows)),)
        rule, wrap = word("rule-text", puzzle["rule"]), word("wrap", puzzle["wrap"])
        return Puzzle((rule,), (wrap,), outline, puzzle["lattice"] == "hex")


@dataclass(frozen=True)
class Board:
    """A board, or a window of one. `str` gives it as the command prints it.

    `rows` go by row and column on either lattice: a letter for a piece or a tile, `.` for an empty
    cell and `#` for none. If the rule has tiles, `tiles` has each cell's number, or 0. A model's
    board is one row, with an X for each variable that is 1.
    """

    rows: tuple[str, ...]
    tiles: tuple[tuple[int, ...], ...] | None = field(repr=False)
    _text: str = field(repr=False, compare=False)
    _puzzle: Puzzle = field(repr=False, compare=False)
    _corner: tuple[int, int] = field(repr=False, compare=False)
    _shows_fault: bool = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    @property
    def cells(self) -> list[list[str]]:
        """The rows as lists, such as `numpy.array` takes."""
        return [list(row) for row in self.rows]

    @property
    def assignment(self) -> dict[Hashable, int]:
        """Each variable of a model, with its 0 or 1. It is empty for any other puzzle."""
        return {key: int(self.rows[0][k] == "X") for k, key in enumerate(self._puzzle.variables)}

    def svg(self, caption: str | None = None) -> str:
        """Its picture."""
        return self._draw(caption, [])["picture"]["svg"]

    def save_svg(self, file: File, caption: str | None = None) -> None:
        """Writes its picture. That replaces no file but an unedited picture of gridcert's."""
        self._draw(caption, [path("path", file)])

    def _repr_svg_(self) -> str | None:
        """For notebooks. A model has no picture, and nor has a window of over a million cells."""
        try:
            return self.svg()
        except BadInputError:
            return None

    def _draw(self, caption: str | None, more: list[Field]) -> dict[str, Record]:
        if self._puzzle.variables:
            raise BadInputError("a model has no picture")
        fields = [
            *self._puzzle.rule,
            *self._puzzle.wrap,
            *self._puzzle.outline,
            drawing_of(self),
            *window_fields((*self._corner, len(self.rows), len(self.rows[0]))),
            *flags(judged=self._shows_fault),
            *([] if caption is None else [word("caption", caption)]),
        ]
        return Call("picture", fields + more).run()


def board_of(record: Record, puzzle: Puzzle, *, shows_fault: bool = False) -> Board:
    length = int(record["length"])
    tiles = _split(tuple(map(int, record["tiles"].split())), length) if "tiles" in record else None
    corner = int(record["row"]), int(record["column"])
    text = record["text"].rstrip("\n")
    return Board(_split(record["cells"], length), tiles, text, puzzle, corner, shows_fault)


def drawing_of(board: Board) -> Field:
    if board._puzzle.variables:
        raise BadInputError("a model takes no drawing")
    rows: Sequence[str] = board.rows
    if board.tiles and any(map(any, board.tiles)):
        rows = [
            " ".join(f"{cell}{tile or ''}" for cell, tile in zip(row, tiles, strict=True))
            for row, tiles in zip(rows, board.tiles, strict=True)
        ]
    return word("drawing-rows", "\n".join(rows))


def rest_of_puzzle(board: Board, given: list[Field]) -> list[Field]:
    """What a puzzle's fields lack, from the board's own. Another rule is put on its lattice."""
    own = board._puzzle
    parts = {name.partition("-")[0] for name, _ in given}
    lattice = (word("rule-text", "grid hex"),) if own.is_hex else ()
    return [
        *(lattice if "rule" in parts else own.rule),
        *(() if "wrap" in parts else own.wrap),
        *(() if parts - {"rule", "wrap"} else own.outline),
    ]


def window_fields(window: tuple[int, int, int, int]) -> list[Field]:
    names = "row", "column", "rows", "columns"
    if len(window) != len(names):
        raise BadInputError(f"window must be ({', '.join(names)}), not {window!r}")
    return [whole(name, value) for name, value in zip(names, window, strict=True)]
