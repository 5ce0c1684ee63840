"""Theorems: the value of every rectangle or triangle under one rule."""

from dataclasses import dataclass, field
from typing import Unpack

from ._call import BadInputError, Call, Field
from ._fields import (
    File,
    Limits,
    Rule,
    Side,
    flags,
    limit_fields,
    path,
    rule_fields,
    size_fields,
    watcher,
    whole,
)


def uncommented(lines: str) -> str:
    """The checker's lines, without the `c` that starts each."""
    return "\n".join(line[2:] for line in lines.splitlines())


@dataclass(frozen=True)
class Theorem:
    """A theorem that the checker has verified.

    `claim` says which boards it is about, and `formula` what it proves. If it is not `complete`,
    `outlook` may say what is proven and what is only conjectured.
    """

    claim: str
    complete: bool
    formula: str = field(repr=False)
    outlook: str | None = field(repr=False)
    sha256: str = field(repr=False)
    certificate: str = field(repr=False)
    _has_triangles: bool = field(repr=False)
    _call: Call = field(repr=False, compare=False)

    @staticmethod
    def load(file: File, **limits: Unpack[Limits]) -> "Theorem":
        """Reads a theorem's certificate, and has the checker verify it."""
        return _theorem_of("load", [path("path", file)], limits)

    def value(self, length: Side, height: Side | None = None) -> int:
        """The optimum of a rectangle, a square or a triangle, in constant time.

        Raises UndecidedError if the theorem does not cover that size, and BadInputError if no
        board of that size is legal.
        """
        if self._has_triangles and height not in (None, length):
            raise BadInputError("a triangle has one side")
        records = Call("look-up", size_fields(length, height), self._call).run()
        return int(records["answer"]["lower"])

    def save(self, file: File) -> bool:
        """Writes its certificate, and says whether it did: one that is no weaker stays."""
        return "was" in Call("save", [path("path", file)], self._call).run()["saved"]


def lender_of(theorem: Theorem | None) -> Call | None:
    if theorem is not None and not isinstance(theorem, Theorem):
        raise TypeError(f"theorem must be a Theorem, such as Theorem.load gives, not {theorem!r}")
    return theorem._call if theorem else None


def _theorem_of(job: str, fields: list[Field], limits: Limits) -> Theorem:
    call = Call(job, fields + limit_fields(limits))
    told = call.run(watcher(limits), finding="theorem")["theorem"]
    return Theorem(
        claim=told["claim"],
        complete="complete" in told,
        formula=uncommented(told["formula"]),
        outlook=uncommented(told["outlook"]) if "outlook" in told else None,
        sha256=told["sha256"],
        certificate=told["certificate"],
        _has_triangles="triangles" in told,
        _call=call,
    )


def theorem(
    rule: Rule | None = None,
    *,
    triangles: bool = False,
    height: Side | None = None,
    derive: bool = False,
    work: File | None = None,
    **limits: Unpack[Limits],
) -> Theorem:
    """The theorem for all rectangles, all `triangles`, or the rectangles of one `height`.

    It is the built-in one if there is one, unless it is to `derive` it. A derivation can take
    long, and keeps its finished proofs in the folder `work`. At a limit it gives what it has
    proven, or raises UndecidedError if that is nothing.
    """
    if triangles and height is not None:
        raise BadInputError("give only one of triangles and height")
    fields = rule_fields(rule) + flags(triangles=triangles, derive=derive)
    fields += [] if height is None else [whole("height", height)]
    fields += [] if work is None else [path("work", work)]
    return _theorem_of("theorem", fields, limits)
