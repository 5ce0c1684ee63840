"""Usage: puzzles.py PUZZLE SIDE | puzzles.py runs OPB

Writes the peers' model.lp and model.wcsp, and prints `most` or `fewest` and the sum of the worths.
The models of the named puzzles share nothing with gridcert, so they check its reading of the rules.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

from plain_model import Count, Model, Sight, as_lp, as_wcsp

Cell = tuple[int, int]

GRID = [(0, 1), (1, 0), (0, -1), (-1, 0)]
HEX = [*GRID, (1, 1), (-1, -1)]
KING = [*HEX, (1, -1), (-1, 1)]
KNIGHT = [(r, c) for r, c in product((-2, -1, 1, 2), repeat=2) if abs(r) != abs(c)]
DOMINO = [(0, 0), (0, 1)]
L_TROMINO = [(0, 0), (0, 1), (1, 0)]
S_TETROMINO = [(0, 1), (0, 2), (1, 0), (1, 1)]
HEIGHTS = range(1, 6)


def square(side: int) -> list[Cell]:
    return [(row, column) for row in range(side) for column in range(side)]


def triangle(side: int) -> list[Cell]:
    return [(row, column) for row, column in square(side) if column <= row]


def lay(model: Model, cells: list[Cell], worth: int = 1) -> dict[Cell, int]:
    return {cell: model.variable(worth) for cell in cells}


def around(xs: dict[Cell, int], cell: Cell, steps: list[Cell]) -> list[int]:
    reached = ((cell[0] + down, cell[1] + right) for down, right in steps)
    return [xs[other] for other in reached if other in xs]


def sighted(
    is_fewest: bool, steps: list[Cell], allows: Callable[[bool, int, int], bool], side: int
) -> Model:
    """`allows` takes whether a cell holds an X, the Xs that it sees, and the cells that it sees."""
    model = Model(is_fewest)
    xs = lay(model, square(side))
    for cell, x in xs.items():
        seen = around(xs, cell, steps)
        if_x, if_empty = (
            [count for count in range(len(seen) + 1) if allows(is_x, count, len(seen))]
            for is_x in (True, False)
        )
        model.sights.append(Sight(x, seen, if_x, if_empty))
    return model


def life(side: int) -> Model:
    # Seven live cells round an empty one would crowd one of them.
    model = sighted(False, KING, lambda x, n, _: n in ((2, 3) if x else (0, 1, 2, 4, 5, 6)), side)
    xs = {cell: x for x, cell in enumerate(square(side))}
    for edge, place in product((-1, side), range(side)):
        model.at_most(2, around(xs, (edge, place), KING))
        model.at_most(2, around(xs, (place, edge), KING))
    return model


def dominating(cells: list[Cell], steps: list[Cell], is_independent: bool = False) -> Model:
    model = Model(is_fewest=True)
    xs = lay(model, cells)
    for cell, x in xs.items():
        seen = around(xs, cell, steps)
        model.at_least(1, seen)
        for other in seen:
            if is_independent and x < other:
                model.at_most(1, [x, other])
    return model


def cover_torus(side: int) -> Model:
    steps = {(r + dr * side, c + dc * side) for r, c in GRID for dr, dc in [(0, 0), *GRID]}
    return dominating(square(side), [(0, 0), *steps])


def cover_queen(side: int) -> Model:
    return dominating(square(side), [(r * far, c * far) for r, c in KING for far in range(side)])


def diagonals(side: int) -> Model:
    model = Model(is_fewest=False)
    falling, rising = lay(model, square(side)), lay(model, square(side))
    for cell in square(side):
        model.at_most(1, [falling[cell], rising[cell]])
    for corner in square(side + 1):
        ending = around(falling, corner, [(0, 0), (-1, -1)])
        model.at_most(1, ending + around(rising, corner, [(-1, 0), (0, -1)]))
    return model


def towers(side: int) -> Model:
    model = Model(is_fewest=False)
    levels = [lay(model, square(side), height) for height in HEIGHTS]
    for cell in square(side):
        own = [level[cell] for level in levels]
        model.counts.append(Count(own, 1, 1))
        # A cell is no taller than each height, or else has a neighbour of that height.
        for height, level in zip(HEIGHTS[:-1], levels, strict=False):
            model.at_least(1, own[:height] + around(level, cell, GRID))
    return model


def places(tile: list[Cell], side: int) -> list[tuple[Cell, ...]]:
    found = set()
    for down, right, is_transposed in product((1, -1), (1, -1), (False, True)):
        flipped = [(r * down, c * right) for r, c in tile]
        turned = [(c, r) for r, c in flipped] if is_transposed else flipped
        top, left = min(r for r, _ in turned), min(c for _, c in turned)
        for row, column in square(side):
            place = sorted((r - top + row, c - left + column) for r, c in turned)
            if all(r < side and c < side for r, c in place):
                found.add(tuple(place))
    return sorted(found)


def tiling(tile: list[Cell], is_jammed: bool, side: int) -> Model:
    model = Model(is_fewest=is_jammed)
    tiles = {place: model.variable() for place in places(tile, side)}
    over = defaultdict(list)
    for place, variable in tiles.items():
        for cell in place:
            over[cell].append(variable)
    for variables in over.values():
        model.at_most(1, variables)
    if is_jammed:
        for place in tiles:
            model.at_least(1, (variable for cell in place for variable in over[cell]))
    return model


def runs(path: str) -> Model:
    """From gridcert's OPB for a run, whose rows are forbidden sets and cells that are fixed."""
    model = Model(is_fewest=False)
    for words in map(str.split, Path(path).read_text(encoding="ascii").splitlines()):
        variables = [int(word[1:]) - 1 for word in words if word[0] == "x" and word[1:].isdigit()]
        if words[1:2] == ["#variable="]:
            model.worths = [1] * int(words[2])
        elif words[0] == "+1":
            model.counts.append(Count(variables, int(words[3]), int(words[3])))
        elif words[0] == "-1":
            model.at_most(len(variables) - 1, variables)
    return model


PUZZLES: dict[str, Callable[[int], Model]] = {
    "life": life,
    "perfect": partial(sighted, True, GRID, lambda x, n, _: x or n == 1),
    "fair": partial(sighted, True, GRID, lambda x, n, _: x or n == 2),
    "liars": partial(sighted, False, GRID, lambda x, n, cells: x == (2 * n == cells)),
    "half-kings": partial(sighted, False, KING, lambda x, n, cells: not x or 2 * n <= cells),
    "cover-hex": lambda side: dominating(triangle(side), [(0, 0), *HEX]),
    "attack-hex": lambda side: dominating(triangle(side), HEX),
    "independent-knight": lambda side: dominating(square(side), [(0, 0), *KNIGHT], True),
    "cover-knight": lambda side: dominating(square(side), [(0, 0), *KNIGHT]),
    "cover-torus": cover_torus,
    "cover-queen": cover_queen,
    "diagonals": diagonals,
    "towers": towers,
    "pack-s": partial(tiling, S_TETROMINO, False),
    "block-domino": partial(tiling, DOMINO, True),
    "block-l": partial(tiling, L_TROMINO, True),
}


def build(name: str, argument: str) -> Model:
    return runs(argument) if name == "runs" else PUZZLES[name](int(argument))


def main(name: str, argument: str) -> None:
    model = build(name, argument)
    Path("model.lp").write_text(as_lp(model), encoding="ascii")
    Path("model.wcsp").write_text(as_wcsp(model), encoding="ascii")
    print("fewest" if model.is_fewest else "most", sum(model.worths))


if __name__ == "__main__":
    main(*sys.argv[1:])
