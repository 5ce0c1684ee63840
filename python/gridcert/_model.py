"""A 0/1 model from plain lists, which the library is given as the text of an OPB file."""

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, SupportsInt

from ._call import BadInputError

# The keys of a Mapping are invariant, so no narrower type would take a dict[str, int].
Terms = Iterable[SupportsInt] | Mapping[Any, SupportsInt]
Constraint = tuple[Terms, str, SupportsInt]

_RELATIONS = {"<=": "<=", ">=": ">=", "==": "=", "=": "=", "<": "<", ">": ">"}


def _exact(value: SupportsInt, where: str) -> int:
    """Arrays often hold whole numbers as floats."""
    try:
        if int(value) == value:
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInputError(f"{where}: {value!r} is no whole number")


class Model:
    """Linear constraints on variables that are 0 or 1, with a sum to maximize or minimize.

    A sum is a list of coefficients, one for each of the variables 0, 1, 2 and so on; or a dict
    from variables, which may be anything hashable, to theirs. A constraint is a sum, one of <=,
    >=, ==, < and >, and a bound. With no objective each solution has the value 0, so `count`
    counts them all.

    >>> import gridcert
    >>> model = Model(maximize=[3, 2, 2], constraints=[([1, 1, 0], "<=", 1), ([1, 0, 1], "<=", 1)])
    >>> answer = gridcert.solve(model=model)
    >>> answer.value, answer.board.assignment
    (4, {0: 0, 1: 1, 2: 1})
    """

    def __init__(
        self,
        *,
        maximize: Terms | None = None,
        minimize: Terms | None = None,
        constraints: Iterable[Constraint] = (),
    ) -> None:
        if maximize is not None and minimize is not None:
            raise BadInputError("give only one of maximize and minimize")
        self._names: dict[Hashable, str] = {}
        self._length: int | None = None
        self._lines = [
            f"{goal}: {self._sum(terms, 'the objective')} ;"
            for goal, terms in (("max", maximize), ("min", minimize))
            if terms is not None
        ]
        for k, (terms, relation, bound) in enumerate(constraints):
            where = f"constraint {k}"
            if relation not in _RELATIONS:
                raise BadInputError(f"{where}: {relation!r} is none of {', '.join(_RELATIONS)}")
            left = self._sum(terms, where)
            self._lines.append(f"{left} {_RELATIONS[relation]} {_exact(bound, where)} ;")

    def _keyed(self, terms: Iterable[SupportsInt], where: str) -> dict[int, SupportsInt]:
        if isinstance(terms, Set):
            raise BadInputError(f"{where}: a set is no sum; write dict.fromkeys(variables, 1)")
        keyed = dict(enumerate(terms))
        if self._length not in (None, len(keyed)):
            raise BadInputError(
                f"{where} has {len(keyed)} coefficients, where the list before has {self._length}"
            )
        self._length = len(keyed)
        return keyed

    def _sum(self, terms: Terms, where: str) -> str:
        """A term with the coefficient 0 is written only to bring in its variable."""
        words = []
        keyed = terms if isinstance(terms, Mapping) else self._keyed(terms, where)
        for key, value in keyed.items():
            coefficient = _exact(value, f"{where}, variable {key!r}")
            if coefficient or key not in self._names:
                name = self._names.setdefault(key, f"x{len(self._names) + 1}")
                words.append(f"{coefficient:+d} {name}")
        return " ".join(words) or "+0 x1"

    @property
    def variables(self) -> list[Hashable]:
        """In the order in which they first stand, which is that of x1, x2 and so on."""
        return list(self._names)

    def opb(self) -> str:
        """The text of its OPB file."""
        if not self._names:
            raise BadInputError("the model has no variable")
        return "".join(f"{line}\n" for line in self._lines)
