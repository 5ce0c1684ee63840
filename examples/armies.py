#!/usr/bin/env python3
"""armies.py N: a model of the largest equal armies of queens that keep the peace on N by N cells.

Each row, column and diagonal has a variable, which is 1 if that line is white's.
"""

import sys
from itertools import product

n = int(sys.argv[1])
cells = list(product(range(n), repeat=2))
print("max:", *(f"+1 white{r}_{c}" for r, c in cells), ";")
print(*(f"+1 white{r}_{c} -1 black{r}_{c}" for r, c in cells), "= 0 ;")
for r, c in cells:
    for line in (f"row{r}", f"column{c}", f"rising{r + c}", f"falling{n + r - c}"):
        print(f"+1 white{r}_{c} +1 ~{line} <= 1 ; +1 black{r}_{c} +1 {line} <= 1 ;")
