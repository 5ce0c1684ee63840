#!/bin/bash
# Giant boards, cross-checked in 1 GiB of address space.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

answers() { prints "Case 1: $2" capped "$GRIDCERT" knight <<<"1 $1 0"; }

# On a large dry board only the two neighbours of each corner have an odd number of knight's moves.
answers '10000 10000 1 2' '99999992 8'
# Paths along a row and a column, and the largest board whose moat doubles each row.
answers '1 200000000 0 1' '199999998 2'
answers '10000000 1 0 1' '9999998 2'
answers '14142 14142 14141 14141' '0 2'

# A winding corridor one square wide is a path, with its two ends odd.
awk -v n=3001 'BEGIN {
    print 1; print n, n, 0, 1; print (n - 1) * (n - 1) / 2
    for (r = 1; r < n; r += 2) for (c = 0; c < n - 1; c++) print r, c + (r % 4 == 3)
}' >corridor.in
prints "Case 1: $((3001 * 3001 - 3000 * 1500 - 2)) 2" capped "$GRIDCERT" knight corridor.in
