#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# expect_optimal COUNT ARGUMENTS...: `score` finds that the board from these arguments is optimal.
expect_optimal() {
    "$GRIDCERT" board "${@:2}" >drawn
    prints "$(printf 'legal\ncount: %s\nmaximum: %s\ngap: 0 (optimal)' "$1" "$1")" \
        "$GRIDCERT" score drawn
}

expect_optimal 42 9 9
expect_optimal 146 17 17 --heuristic
expect_optimal 26 7 7 --method sat
expect_optimal 19 11 3
expect_equal "$(grep -cE '^[X.]{11}$' drawn) $(wc -l <drawn)" '3 3'
printf 'X...\n.#.\n....\n' >shape
expect_optimal "$("$GRIDCERT" maxx --shape shape)" --shape shape
expect_equal "$(tr X . <drawn)" $'....\n.#.#\n....'

# A window is part of the whole board, whatever its source.
for source in '40 50' '40 50 --heuristic' '8 7 --run 4' '20000 7'; do
    read -ra words <<<"$source"
    prints "$("$GRIDCERT" board "${words[@]}" | sed -n 3,6p | cut -c 4-8)" \
        "$GRIDCERT" board "${words[@]}" --window 2 3 4 5
done
prints "$("$GRIDCERT" board 40000 2 | cut -c 16380-)" \
    "$GRIDCERT" board 40000 2 --window 0 16379 2 23621
giant=(2147483647 2147483647)
"$GRIDCERT" board "${giant[@]}" --window 2147483627 2147483617 20 30 >corner
run "$GRIDCERT" score corner
expect_status 0
refuses 2 --window capped "$GRIDCERT" board "${giant[@]}"
refuses 2 --window "$GRIDCERT" board 5000 5000 --json
refuses 2 'not within rows 0 to 8' "$GRIDCERT" board 9 9 --window 5 5 5 4
refuses 2 'is empty' "$GRIDCERT" board 9 9 --window 0 0 0 1
refuses 2 'at most 16777216 cells' capped "$GRIDCERT" board "${giant[@]}" --heuristic
refuses 2 'at most 16777216 cells' capped "$GRIDCERT" board 5000 5000 --run 4 --method dp
refuses 2 'has no --method' "$GRIDCERT" board 9 9 --heuristic --method dp
refuses 2 'give a board' "$GRIDCERT" board
# shellcheck disable=SC2016
refuses 4 'No space left' bash -c '"$0" board 60000 60000 >/dev/full' "$GRIDCERT"

# Past a limit there is still a legal board.
refuses 3 'undecided, between' "$GRIDCERT" board 30 30 --run 6 --time-limit 0.01
cp "$stdout" best
run "$GRIDCERT" score best --run 6 --time-limit 0.01
expect_status 3
expect_in_stdout 'gap: between'

run "$GRIDCERT" board 2 2 --json
expect_in_stdout '"value": "4", "lower": "4", "upper": "4", "method": "theorem", "rows": ["XX", "XX"]'
run "$GRIDCERT" board 2 2 --json --heuristic
expect_in_stdout '"status": "heuristic", "lower": "4"'

# score
prints $'legal\ncount: 3\nmaximum: 6\ngap: 3' "$GRIDCERT" score - <<<$'x.x\r\n...\r\n.x.'
printf '..X\n.X.\nX\n' >illegal
run "$GRIDCERT" score illegal --svg illegal.svg
expect_status 1
expect_stdout $'illegal: a run of 3 at (row, column) (0, 2) (1, 1) (2, 0)\ncount: 3'
run "$GRIDCERT" score illegal --json
expect_in_stdout '"first_run": {"row": 0, "column": 2, "down": 1, "right": -1, "length": 3}'
prints '{"legal": true, "count": "3", "maximum": "7", "gap": "4", "lower": "7", "upper": "7"}' \
    "$GRIDCERT" score illegal --run 4 --json
refuses 2 "stdin: line 2: the board is ambiguous" "$GRIDCERT" score - <<<$'X\nO'

# Pictures.
"$GRIDCERT" board 9 9 --svg board.svg >drawn
prints "$(<board.svg)" "$GRIDCERT" board 9 9 --svg -
prints "$(<board.svg)" "$GRIDCERT" maxx 9 9 --svg -
refuses 2 'needs a board' "$GRIDCERT" maxx --svg board.svg <<<'9 9'
expect_equal "$(grep -o 'l.4 .4m' board.svg | wc -l)" 42
grep -q 'M2.5 0.5l-2 2' illegal.svg || fail "the run is not struck through"
"$GRIDCERT" prove 300 200 --svg large.svg >verdict
xmllint --noout board.svg illegal.svg large.svg
refuses 2 'limit of 1000000' "$GRIDCERT" board 1001 1000 --svg large.svg
refuses 2 'cannot write absent/b.svg' "$GRIDCERT" board 9 9 --svg absent/b.svg
