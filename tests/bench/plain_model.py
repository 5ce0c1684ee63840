"""A 0/1 model as a person would state it, and its files for the peers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, product


@dataclass
class Count:
    """From `least` to `most` of the variables are 1."""

    variables: list[int]
    least: int
    most: int


@dataclass
class Sight:
    """The number of 1s in `seen` is one of `if_x` where `cell` is 1, and else one of `if_empty`."""

    cell: int
    seen: list[int]
    if_x: list[int]
    if_empty: list[int]


@dataclass
class Model:
    """The most, or the fewest, of the variables, each by its worth, which is not negative."""

    is_fewest: bool
    worths: list[int] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)
    sights: list[Sight] = field(default_factory=list)

    def variable(self, worth: int = 1) -> int:
        self.worths.append(worth)
        return len(self.worths) - 1

    def at_least(self, least: int, variables: Iterable[int]) -> None:
        distinct = sorted(set(variables))
        self.counts.append(Count(distinct, least, len(distinct)))

    def at_most(self, most: int, variables: Iterable[int]) -> None:
        distinct = sorted(set(variables))
        if len(distinct) > most:
            self.counts.append(Count(distinct, 0, most))


def spans(numbers: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return list(zip(firsts, lasts, strict=True))


def linear(terms: Iterable[tuple[int, str]]) -> str:
    return "\n ".join(f"{weight:+} {name}" for weight, name in terms if weight)


def ones(variables: list[int]) -> list[tuple[int, str]]:
    return [(1, f"x{variable}") for variable in variables]


def sight_rows(sight: Sight, binaries: list[str]) -> Iterator[str]:
    """The convex hull of the cell and its count. Each span of counts is a case, and the count lies
    between the ends of the case that holds. The first case of an empty cell needs no variable."""
    cell = f"x{sight.cell}"
    (least, most), *others = spans(sight.if_empty)
    cases = [(f"z{sight.cell}_{first}", (first, last)) for first, last in others]
    binaries += [name for name, _ in cases]
    if sight.if_x:
        (span,) = spans(sight.if_x)
        cases.append((cell, span))
    else:
        yield f"{cell} = 0"
    if len(cases) > 1:
        yield f"{linear((1, name) for name, _ in cases)} <= 1"
    seen = ones(sight.seen)
    if least or any(first for _, (first, _) in cases):
        yield f"{linear(seen + [(least - first, name) for name, (first, _) in cases])} >= {least}"
    yield f"{linear(seen + [(most - last, name) for name, (_, last) in cases])} <= {most}"


def count_rows(count: Count) -> Iterator[str]:
    total = linear(ones(count.variables))
    if count.least == count.most:
        yield f"{total} = {count.least}"
        return
    if count.least > 0:
        yield f"{total} >= {count.least}"
    if count.most < len(count.variables):
        yield f"{total} <= {count.most}"


def as_lp(model: Model) -> str:
    binaries = [f"x{variable}" for variable in range(len(model.worths))]
    goal = linear(zip(model.worths, binaries, strict=True))
    rows = [row for count in model.counts for row in count_rows(count)]
    rows += [row for sight in model.sights for row in sight_rows(sight, binaries)]
    lines = ["Minimize" if model.is_fewest else "Maximize", f" value: {goal}", "Subject To"]
    lines += [f" c{number}: {row}" for number, row in enumerate(rows)]
    lines += ["Binary", *(f" {name}" for name in binaries), "End", ""]
    return "\n".join(lines)


def words(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def table(scope: list[int], fillings: Iterable[Iterable[int]], cost: int) -> str:
    """A cost function in which those fillings have that cost, and any other has none."""
    rows = [f"{words(filling)} {cost}" for filling in fillings]
    return "\n".join([f"{len(scope)} {words(scope)} 0 {len(rows)}", *rows])


def count_functions(count: Count, forbidden: int) -> Iterator[str]:
    scope, size = count.variables, len(count.variables)
    for chosen in combinations(scope, size - count.least + 1):
        yield table(list(chosen), [[0] * len(chosen)], forbidden)
    for chosen in combinations(scope, count.most + 1):
        yield table(list(chosen), [[1] * len(chosen)], forbidden)
    if count.most == 1 and size > 2:
        yield f"{size} {words(scope)} -1 clique 1{' 1 1' * size}"


def sight_function(sight: Sight, forbidden: int) -> str:
    scope = [sight.cell, *sight.seen]
    breaches = (
        (cell, *seen)
        for cell, *seen in product((0, 1), repeat=len(scope))
        if sum(seen) not in (sight.if_x if cell else sight.if_empty)
    )
    return table(scope, breaches, forbidden)


def as_wcsp(model: Model) -> str:
    """Its cost is the value under `fewest`, and else the sum of all worths less the value."""
    forbidden = sum(model.worths) + 1
    functions = [table([k], [[int(model.is_fewest)]], cost) for k, cost in enumerate(model.worths)]
    functions += [text for count in model.counts for text in count_functions(count, forbidden)]
    functions += [sight_function(sight, forbidden) for sight in model.sights]
    size = len(model.worths)
    header = f"plain {size} 2 {len(functions)} {forbidden}"
    return "\n".join([header, words([2] * size), *functions, ""])
