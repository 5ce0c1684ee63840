#!/usr/bin/env bash
# The two large tables, made and verified.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

# The small boards have proofs of their own, so this compares those with the theorem. The merge
# checks every row and certificate, but for the theorem, which another test verifies.
"$GRIDCERT" table --length 1..100 --height 1..100 -o three >/dev/null
tail -n +2 three/table.csv | cut -d, -f 1,2 | "$GRIDCERT" maxx |
    cmp - <(tail -n +2 three/table.csv | cut -d, -f 4)
prints 's OPTIMAL table of 10000 rows: 10000 optimal, 0 undecided' \
    "$GRIDCERT" merge three --quiet -o checked

"$GRIDCERT" table --length 1..10 --height 1..10 --run 4 --method dp --format bfile -o four >/dev/null
run "$GRIDCERT_CHECK" four/table.csv
expect_last_line 's VERIFIED table of 100 rows: 100 optimal, 0 undecided'
# OEIS A181023.
expect_equal "$(cut -d ' ' -f 2 four/bfile.txt | xargs)" '1 4 9 12 18 26 36 44 56 68'
