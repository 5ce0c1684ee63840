#!/usr/bin/env bash
# Life's RLE and plaintext.
# shellcheck disable=SC2016 # A dollar ends a row of RLE.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# given TEXT CHECK...: runs the check with TEXT, which may have escapes, on stdin.
given() { "${@:2}" < <(printf '%b' "$1"); }
score=("$GRIDCERT" score - --rule life)

# Two blocks, one above the other.
blocks=$'legal\ncount: 8\nmaximum: 8\ngap: 0 (optimal)'
for pattern in 'x = 2, y = 5, rule = B3/S23\n2o$2o2$2o$2o!\n' 'x=2,y=5\r\n2\r\no$oo$ 2b$2o\r\n$2o$!' \
    '#N Two blocks\n#O\n\n#C x = 9\nx = 2, y = 5\n2o$2o2$\n#C more\n2o$2o! and 3o\n\xff' \
    '#C\nx = 0, y = 0, rule = Life\n2A$2A$..$2A$2A!' '!Name: blocks\n!\nOO\nOO\n\nOO\nOO\n\n' \
    '!\n**\n**\n.\n**\n**'; do
    given "$pattern" prints "$blocks" "${score[@]}"
done
printf 'OO\nOO\n\nOO\nOO\n' >blocks.cells
prints "$blocks" "$GRIDCERT" score blocks.cells --rule life

# A pattern lies at the top left of a larger board, but a plain drawing must fill it.
block=$'legal\ncount: 4\nmaximum: 8\ngap: 4'
for pattern in 'x = 2, y = 2\n2o$2o!' '!block\nOO\nOO\n'; do
    given "$pattern" prints "$block" "${score[@]}" 4 4
    given "$pattern" prints 8 "$GRIDCERT" solve 4 4 --rule life --from -
    given "$pattern" refuses 2 'but the board has 1 and 4' "${score[@]}" 1x4
done
given 'x = 4, y = 4\n2o$2o!' prints "$block" "${score[@]}"
given 'x = 2, y = 2, rule = B3/S23:T4,4\n2o$2o!' prints "$block" "${score[@]}"
given 'OO\nOO\n' refuses 2 'but the board has 4 and 4' "${score[@]}" 4 4
printf '%s\n' '..#' '...' >shape
given 'x = 2, y = 2\n2o$2o!' prints 4 "$GRIDCERT" solve --shape shape --rule life --from -
given 'x = 3, y = 1\n2bo!' refuses 2 'an X in a hole' "$GRIDCERT" solve --shape shape --from -

while IFS='|' read -r pattern message; do
    given "$pattern" refuses 2 "$message" capped "${score[@]}"
done <<'EOF'
x = 2, y = 2\n2o$2o\n|line 2: the pattern is cut off
x = 2, y = 2\n3o!|line 2: the pattern goes past its x = 2
x = 2, y = 1\n2o$\n2o!|line 3: the pattern goes past its y = 1
x = 2, y = 2\n2B!|a run is of 'B'
x = 2, y = 2\no2!|a run is of '!'
x = 2, y = 2\n0o!|starts with 0
x = 0, y = 0\n99999999999999999999o!|starts with 99999999
x = 0, y = 0\n5000o16000000$o!|past the limit of 16777216 cells
x = 5000, y = 5000\n!|line 1: the board is past the limit
x = 99999999999999999999, y = 1\n!|x must be
x = 2\n2o!|the header has no y
x = 2, y = 1, rule = B2/S34H\n2o!|on hexagons
#C no header\n2o!|stdin: line 1: 
EOF
given 'x = 1, y = 1\no!' refuses 2 'no shape and no hexagons' "$GRIDCERT" solve --shape -
given '#C\nx = 1, y = 1\no!' refuses 2 'no shape and no hexagons' "$GRIDCERT" score - --triangle 1

# Writing.
given '_XX_\n____\n____\nX__X\n____\n' prints $'x = 4, y = 5, rule = B3/S23\nb2o3$o2bo!' \
    "$GRIDCERT" board --shape - --format rle
prints $'x = 3, y = 2, rule = B3/S23:T3,0\n!' "$GRIDCERT" board 3 2 --rule 'fewest X' --wrap length --format rle
"$GRIDCERT" board 20000 3 --format rle >long.rle
expect_equal "$(awk 'length > 70' long.rle)" ''
run "$GRIDCERT" score long.rle
expect_last_line 'gap: 0 (optimal)'
refuses 2 'no cell, as at (0, 2)' "$GRIDCERT" board --shape shape --format rle
refuses 2 'the cells are hexagons' "$GRIDCERT" board --triangle 3 --format rle
refuses 2 'has no --format' "$GRIDCERT" board 3 3 --format rle --json
