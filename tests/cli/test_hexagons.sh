#!/usr/bin/env bash
# Hexagons are read and written as people draw them.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

hex=(--rule 'grid hex')

# The default rule is run 3, along the three lines.
prints $' X\nX X' "$GRIDCERT" board --triangle 2
prints $'  X X\n X X\n. .' "$GRIDCERT" board --shape - --run 3 "${hex[@]}" <<<$'  X X\n X X\n_ _'
prints $' . .\n. X .\n . .' "$GRIDCERT" board --hexagon 2 --rule cover:grid
prints $' X .\n. .' "$GRIDCERT" board --hexagon 2 --rule cover:grid --window 1 1 2 2
prints 1 "$GRIDCERT" solve 2 2 "${hex[@]}" --rule cover:grid
run "$GRIDCERT" count --hexagon 2 --rule apart:grid --up-to-symmetry --json
expect_equal "$(jq -c '[.grid, .outline, .side, .count, .boards, .symmetries]' "$stdout")" '["hex","hexagon",2,"1","2",12]'
run "$GRIDCERT" board 2 2 "${hex[@]}" --json
expect_equal "$(jq -c '[.outline, .rows]' "$stdout")" '["parallelogram",[" X X","X X"]]'

# reads_back BOARD...: `score` and --from take what `board` prints, with that board and with none.
reads_back() {
    local value
    value=$("$GRIDCERT" solve "$@" "${rule[@]}")
    "$GRIDCERT" board "$@" "${rule[@]}" >drawn
    prints "$value" "$GRIDCERT" solve "$@" "${rule[@]}" --from drawn
    run "$GRIDCERT" score drawn "${rule[@]}"
    expect_last_line 'gap: 0 (optimal)'
    expect_in_stdout "count: $value"
    prints "$(<"$stdout")" "$GRIDCERT" score drawn "$@" "${rule[@]}"
}

printf '%s\n' '# # # #' ' # . . #' '# . # . #' ' # # # #' '    . . .' ' # # #' >margins
printf '%s\n' '    . .' '. . .   .' | sed '2s/^/ /' >gaps
rule=("${hex[@]}" --rule cover:grid)
for board in '--triangle 5' '--hexagon 3' '4 3' '1 4' '--shape margins' '--shape gaps'; do
    read -ra words <<<"$board"
    reads_back "${words[@]}"
done
expect_equal "$(tr X . <drawn)" $'   . .\n. . . # .'
for wrap in length height both; do
    rule=("${hex[@]}" --rule apart:grid --wrap "$wrap")
    reads_back 5 4
done
prints $'legal\ncount: 0\nmaximum: 3\ngap: 3' "$GRIDCERT" score - --triangle 2 <<<$'   0\r\n  0 0 \r\n'

# What is not that board, or might be another, is refused.
refuses 2 'a triangle does not wrap' "$GRIDCERT" solve --triangle 3 --wrap both
refuses 2 'only a whole parallelogram wraps' "$GRIDCERT" solve --shape gaps "${hex[@]}" --wrap length
refuses 2 'only a whole parallelogram wraps' "$GRIDCERT" score - "${hex[@]}" --wrap both <<<$' X\n. .'
refuses 2 'only one of' "$GRIDCERT" solve 3 3 --hexagon 3
refuses 2 'drawn on squares' "$GRIDCERT" solve --triangle 3 --rule knights
refuses 2 'has 3 cells, but the board has 6' "$GRIDCERT" score - --triangle 3 <<<$' X\n. .'
refuses 2 'line 1: a cell is not where the board has (1, 0)' "$GRIDCERT" solve --triangle 2 --from - <<<$'X .\n .'
refuses 2 "line 2: the '.' at character 1 is between two hexagons" "$GRIDCERT" score - --triangle 2 <<<$'X\n. .'
refuses 2 'blanks in place of a hexagon' "$GRIDCERT" score - "${hex[@]}" <<<$'X   X\n X X'
refuses 2 "add the rule 'grid hex'" "$GRIDCERT" score - <<<$' X\n. .'

# A list of sizes cannot leave their order open, unless the rule keeps the long diagonal as a mirror.
printf '%s\n' 'grid hex' 'turn none' 'X X' >across
refuses 2 '3x5 and 5x3 differ' "$GRIDCERT" solve --rule across <<<$'n,m\n3,5'

# Each cell of a picture is a hexagon.
hexagons() { grep -o 'v.577l' "$1" | wc -l; }
"$GRIDCERT" board --hexagon 2 --rule apart:grid --all --svg sheet.svg >drawn
"$GRIDCERT" rules cover:grid run:3 'grid hex' --svg rule.svg >rule.txt
expect_equal "$(hexagons sheet.svg) $(hexagons rule.svg)" '14 10'
xmllint --noout sheet.svg rule.svg
