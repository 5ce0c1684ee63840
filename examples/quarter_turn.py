#!/usr/bin/env python3
"""quarter_turn.py N: constraints that give an N by N board the symmetry of a quarter turn.

They follow the output of `gridcert model N N --format opb`, which numbers the cells from 1.
"""

import sys
from itertools import product

n = int(sys.argv[1])
for r, c in product(range(n), repeat=2):
    print(f"+1 x{r * n + c + 1} -1 x{c * n + n - r} = 0 ;")
