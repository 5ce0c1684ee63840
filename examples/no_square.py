#!/usr/bin/env python3
"""no_square.py N: a model of the most points of an N by N grid with no four at a square's corners.

The squares have any size, and sides along the rows and columns.
"""

import sys
from itertools import product

n = int(sys.argv[1])
print("max:", *(f"+1 p{r}_{c}" for r, c in product(range(n), repeat=2)), ";")
for side in range(1, n):
    for r, c in product(range(n - side), repeat=2):
        print(*(f"+1 p{r + i}_{c + j}" for i, j in product((0, side), repeat=2)), "<= 3 ;")
