#!/usr/bin/env python3
"""cube.py N: a model of the most Xs in an N by N by N cube with no three consecutive in a line."""

import sys
from itertools import product

cells = list(product(range(int(sys.argv[1])), repeat=3))
names = {cell: "x{}_{}_{}".format(*cell) for cell in cells}
print("max:", *(f"+1 {name}" for name in names.values()), ";")
for cell, step in product(cells, product((-1, 0, 1), repeat=3)):
    line = [tuple(at + k * by for at, by in zip(cell, step, strict=True)) for k in range(3)]
    if step > (0, 0, 0) and line[-1] in names:
        print(*(f"+1 {names[place]}" for place in line), "<= 2 ;")
