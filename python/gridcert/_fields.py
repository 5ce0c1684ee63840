"""Turning a caller's arguments into the fields of a call. The library reads and judges them."""

import math
import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple, Protocol, SupportsIndex, TypedDict

from ._call import BadInputError, Field, Record
from ._model import Model

File = str | os.PathLike[str]
Side = SupportsIndex


class Array(Protocol):
    """Such as NumPy's, which this package does not need."""

    def tolist(self) -> Any: ...


Rule = File | Sequence[File]
Drawing = File | Sequence[str] | Sequence[Sequence[str | int]] | Array


class Progress(NamedTuple):
    """How far a call has come. `total` is 0 where it is not known."""

    stage: str
    done: int
    total: int


class Limits(TypedDict, total=False):
    """The keywords of any call that can take long."""

    time_limit: float | None
    memory_limit: int | None
    threads: int | None
    seed: int | None
    settings: Mapping[str, int] | None
    progress: Callable[[Progress], object] | None


class Options(Limits, total=False):
    """Those, and the keywords that describe a puzzle."""

    rule: Rule | None
    shape: Drawing | None
    triangle: Side | None
    hexagon: Side | None
    wrap: Literal["none", "length", "height", "both"] | None
    model: Model | File | None


def word(name: str, value: File) -> Field:
    """A name or a path, which the library reads up to a NUL."""
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{name} must be a str, not {value!r}")
    text = os.fsencode(value)
    if b"\0" in text:
        raise BadInputError(f"{name}: {value!r} holds a NUL")
    return name, text


def whole(name: str, value: SupportsIndex) -> Field:
    try:
        return name, b"%d" % operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None


def flags(**wanted: bool) -> list[Field]:
    return [(name.replace("_", "-"), b"") for name, is_set in wanted.items() if is_set]


def path(name: str, file: File) -> Field:
    """To the library, `-` and the name of a built-in rule are no paths."""
    text = os.fspath(file)
    return word(name, text if os.sep in text else os.path.join(os.curdir, text))


def _text(name: str, text: str) -> Field:
    return name, text.encode(errors="surrogatepass")


def _text_or_file(name: str, value: File) -> Field:
    """No row of a board ends as a file's name does, so that one is a file even if it is missing."""
    if not isinstance(value, str) or re.fullmatch(r"[^;\n]*\w\.[a-z]{2,}", value):
        return path(f"{name}-file", value)
    return path(f"{name}-file", value) if os.path.isfile(value) else _text(name, value)


def _is_row(part: object) -> bool:
    """Whether it is one row of a pattern, with no line end."""
    is_marks = isinstance(part, str) and re.fullmatch(r"[A-Z_*+. -]*", part)
    return bool(is_marks) and not os.path.isfile(str(part))


def rule_fields(rule: Rule | None) -> list[Field]:
    """One line is taken as --rule takes it, unless it is a pattern."""
    if rule is None:
        return []
    if isinstance(rule, os.PathLike):
        return [path("rule", rule)]
    if isinstance(rule, str):
        return [_text("rule-text", rule) if "\n" in rule or _is_row(rule) else word("rule", rule)]
    if not isinstance(rule, list | tuple):
        raise TypeError(f"rule must be a name, a text, a path or a list of those, not {rule!r}")
    if not rule:
        raise BadInputError("rule: the list is empty")
    if len(rows := [part for part in rule if _is_row(part)]) > 1:
        raise BadInputError(
            f"rule: {rows} may be the rows of one pattern, or several patterns; "
            "join the rows of each by '\\n', and end each with one"
        )
    return [field for part in rule for field in rule_fields(part)]


def _cell(name: str, at: tuple[int, int], cell: object, digits: str) -> str:
    if isinstance(cell, str) and re.fullmatch(r"\S\d*", cell):
        return cell
    if not isinstance(cell, list) and cell in (0, 1):
        return digits[bool(cell)]
    raise BadInputError(
        f"{name}: the cell at {at}, as (row, column) from 0, is {cell!r}; "
        f"write 1 for {digits[1]!r} and 0 for {digits[0]!r}, or the character itself"
    )


def _listed(name: str, items: object) -> list[object]:
    plain = items.tolist() if hasattr(items, "tolist") else items
    if not isinstance(plain, Iterable) or isinstance(plain, Set | Mapping):
        hint = "its .board" if hasattr(plain, "board") else "rows of cells, in two dimensions"
        raise BadInputError(f"{name}: {plain!r:.80} is no row; give {hint}")
    return list(plain)


def drawing_field(name: str, drawing: Drawing, digits: str) -> Field:
    """`digits` has the cells for which 0 and 1 stand. Lists go by row and column on any lattice."""
    if isinstance(drawing, str | os.PathLike):
        return _text_or_file(name, drawing)
    rows = _listed(name, drawing)
    lines = [row for row in rows if isinstance(row, str)]
    if len(lines) == len(rows) and any(re.search(r"\s", line) for line in lines):
        return _text(name, "\n".join(line.rstrip("\n") for line in lines))
    cells = [
        [_cell(name, (r, c), cell, digits) for c, cell in enumerate(_listed(name, row))] or ["#"]
        for r, row in enumerate(rows)
    ]
    between = " " if any(len(cell) > 1 for row in cells for cell in row) else ""
    return _text(f"{name}-rows", "\n".join(between.join(row) for row in cells))


def limit_fields(limits: Limits, known: type = Limits) -> list[Field]:
    """Refuses a keyword that the TypedDict `known` lacks."""
    for name in limits.keys() - known.__annotations__.keys():
        raise TypeError(f"there is no keyword {name!r}")
    numbers = {
        "memory-limit": limits.get("memory_limit"),
        "threads": limits.get("threads"),
        "seed": limits.get("seed"),
        **(limits.get("settings") or {}),
    }
    fields = [(f"set {name}", whole(name, n)[1]) for name, n in numbers.items() if n is not None]
    if (seconds := limits.get("time_limit")) is not None and seconds != math.inf:
        fields.append(word("set time-limit", repr(float(seconds))))
    return fields + flags(progress=limits.get("progress") is not None)


def watcher(limits: Limits) -> Callable[[Record], None]:
    """Passes on the records that are for `progress`."""

    def watch(record: Record) -> None:
        if record["kind"] == "progress" and (progress := limits.get("progress")):
            progress(Progress(record["stage"], int(record["done"]), int(record["total"])))

    return watch


def size_fields(length: Side, height: Side | None) -> list[Field]:
    return [whole("length", length), whole("height", length if height is None else height)]


def puzzle_fields(length: Side | None, height: Side | None, options: Options) -> list[Field]:
    """Of the rule and the board, which may be missing."""
    fields = rule_fields(options.get("rule"))
    if (wrap := options.get("wrap")) is not None:
        fields.append(word("wrap", wrap))
    if options.get("model") is not None and fields:
        raise BadInputError("a model stands in place of a board, so it takes no rule and no wrap")
    return fields + _outline_fields(length, height, options)


def _outline_fields(length: Side | None, height: Side | None, options: Options) -> list[Field]:
    given: list[list[Field]] = []
    if length is not None:
        given.append(size_fields(length, height))
    elif height is not None:
        raise BadInputError("a height needs a length")
    for name, side in ("triangle", options.get("triangle")), ("hexagon", options.get("hexagon")):
        if side is not None:
            given.append([whole(name, side)])
    if (shape := options.get("shape")) is not None:
        given.append([drawing_field("shape", shape, "#.")])
    if (model := options.get("model")) is not None:
        given.append([_text_or_file("model", model.opb() if isinstance(model, Model) else model)])
    if len(given) > 1:
        raise BadInputError("give only one of a size, shape, triangle, hexagon and model")
    return given[0] if given else []
