#!/usr/bin/env bash
# Statements, goals and puzzles with no legal board, through `solve`, `board`, `prove`, `count` and `score`.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# json FILTER TEXT ARGUMENT...: the filter makes that of gridcert's JSON.
json() {
    run "$GRIDCERT" "${@:3}" --json
    expect_equal "$(jq -c "$1" "$stdout")" "$2"
}

# Values are in the goal's terms. OEIS A006075 and A000170.
prints 12 "$GRIDCERT" solve 8 8 --rule cover:knight --svg knights.svg
expect_equal "$(grep -o 'l.4 .4m' knights.svg | wc -l)" 12
grep -qF '>fewest X: 12<' knights.svg || fail "the picture has no value"
prints $'4\n5' "$GRIDCERT" maxx --rule cover:knight <<<$'4 4\n5 5'
prints 4 "$GRIDCERT" count 6 6 --rule queens
prints 1 "$GRIDCERT" count 6 6 --rule queens --up-to-symmetry
prints 0 "$GRIDCERT" solve 3 3 --rule 'fewest X'
prints 16 "$GRIDCERT" solve 8 8 --rule kings --run 3
prints 6 "$GRIDCERT" solve 3 3 --rule 'each X sees ..4 X by king' --run 3
weighted=(3 3 --rule kings --rule 'most 2 X + -3 empty')
prints -7 "$GRIDCERT" solve "${weighted[@]}"
json '[.goal, .value, .rows]' '["most 2 X + -3 empty","-7",["X.X","...","X.X"]]' board "${weighted[@]}" --all
json '[.goal, .lower, has("outline")]' '["fewest X","1",false]' count 3 3 --rule cover:king
json '[.status, .upper, has("lower")]' '["heuristic","1",false]' board 3 3 --rule cover:king --heuristic
run "$GRIDCERT" prove 4 4 --rule cover:grid --method dp -v
expect_in_stdout 'c fewest X 4 4 rule 1'
expect_in_stdout 'c dp: proved 4 in'
expect_in_stderr ': 4..4 in'
prints 5 "$GRIDCERT" solve 3 3 --rule apart:king --blanks
refuses 2 "the goal is 'fewest X'" "$GRIDCERT" solve 3 3 --rule cover:king --blanks
refuses 2 "the goal is 'most 2 X'" "$GRIDCERT" solve --rule 'most 2 X' --blanks <<<'3 3'

# Run 3's theorem serves a rule that forbids three empty cells in line, but its value is another.
printf '%s\n' 'fewest X' '___' '' '_..' '._.' '.._' >blanks.rule
prints 39 "$GRIDCERT" solve 9 9 --rule blanks.rule
prints 0 "$GRIDCERT" solve 9 9 --run 3 --rule 'fewest X'
"$GRIDCERT" theorem --rule block:2x2 -o blocks.cert >formula
printf '%s\n' 'fewest X' '__' '__' >block.rule
prints $'250000000000\n4' "$GRIDCERT" solve --rule block.rule --theorem blocks.cert <<<$'1000000 1000000\n5 4'
refuses 2 'about another rule' "$GRIDCERT" solve 5 4 --rule cover:king --theorem blocks.cert

# No legal board, at a glance and after a search.
once=(--rule 'each cell sees 1 X by grid')
for puzzle in '1 1 --rule total:grid' '3 3 --rule once.rule'; do
    echo "${once[1]}" >once.rule
    read -ra words <<<"$puzzle"
    prints none "$GRIDCERT" solve "${words[@]}" --blanks --svg none.svg
    [[ ! -e none.svg ]] || fail "no board was drawn"
    prints 's INFEASIBLE' "$GRIDCERT" prove "${words[@]}" -q -o none.cert
    [[ $("$GRIDCERT_CHECK" none.cert) == *'s VERIFIED '*' = none' ]] || fail "the proof is not verified"
    prints 0 "$GRIDCERT" count "${words[@]}" --up-to-symmetry
    for option in -q --all; do
        prints '' "$GRIDCERT" board "${words[@]}" "$option"
        expect_in_stderr 'no board is legal'
    done
    for command in solve prove count board; do
        json '[.status, .value, .lower, .upper, .rows]' '["infeasible",null,null,null,null]' "$command" "${words[@]}"
        expect_status 0
    done
done
prints $'2\nnone\n0' "$GRIDCERT" solve --rule total:grid <<<$'2 2\n1 1\n2 1'

# No board yet. The lower bound is first, whichever is missing.
for goal in 'most X:none [0-9]+:lower' 'fewest X:[0-9]+ none:upper'; do
    IFS=: read -r line bounds missing <<<"$goal"
    hard=(41 41 "${once[@]}" --rule "$line" --time-limit 0.01)
    for command in solve count board; do
        refuses 3 none "$GRIDCERT" "$command" "${hard[@]}"
        expect_stdout ''
        json "[.status, .value, .$missing]" '["bounds",null,null]' "$command" "${hard[@]}"
    done
    run "$GRIDCERT" prove "${hard[@]}" -q
    expect_status 3
    grep -qxE "s BOUNDS $bounds" "$stdout" || fail "expected the bounds $bounds"
done

# `_` stays empty.
printf '%s\n' '_.' '._' >kept
prints $'.X\nX.' "$GRIDCERT" board --shape kept --svg kept.svg
grep -qF '>a cell that must stay empty<' kept.svg || fail "the picture lacks the empty cells"
json .outline '"shape"' solve --shape kept
prints 2 "$GRIDCERT" solve --shape kept --from - <<<$'_X\n._'
refuses 2 'must stay empty' "$GRIDCERT" solve --shape kept --from - <<<$'X.\n..'
refuses 2 "where the board has '_'" "$GRIDCERT" score - --shape kept <<<$'X.\n..'
refuses 2 'already match a pattern' "$GRIDCERT" solve --shape - --rule blanks.rule <<<'___.'

# score
prints $'legal\ncount: 3\nminimum: 1\ngap: 2' "$GRIDCERT" score - --rule cover:king <<<$'X..\n.X.\n..X'
prints $'legal\ncount: 1\nvalue: -22\nmaximum: -7\ngap: 15' "$GRIDCERT" score - "${weighted[@]}" <<<$'X..\n...\n...'
run "$GRIDCERT" score - --rule cover:king --svg breach.svg <<<$'X..\n...'
expect_status 1
expect_stdout "illegal: 'each empty sees 1.. X by king' fails at (row, column) (0, 2), which sees 0 of 3"$'\ncount: 1'
grep -qF '<path fill="#e8231a" d="M2 0h1' breach.svg || fail "the cell is not marked"
expect_equal "$(grep -o 'a.4 .4 0 1 0 .8' breach.svg | wc -l)" 3
json '.first_breach | [.row, .column, .sees]' '[-1,1,3]' \
    score - --rule 'each outside sees not 3 X by king' --svg outside.svg <<<'XXX'
grep -qF '<path fill="#e8231a" d="M1 0h1' outside.svg || fail "the place outside is not marked"
run "$GRIDCERT" score - --rule blanks.rule --svg pattern.svg <<<'X...'
expect_stdout $'illegal: a forbidden pattern at (row, column) (0, 1) (0, 2) (0, 3)\ncount: 1'
expect_equal "$(grep -o 'l.4 .4m' pattern.svg | wc -l)" 1
run "$GRIDCERT" score - --rule total:grid <<<'X'
expect_status 1
expect_stdout $'illegal: a forbidden set that every board has\ncount: 1'
"$GRIDCERT" board 40 40 --rule cover:knight --heuristic --time-limit 0.05 --svg rough.svg >rough
json '(.upper | tonumber) <= (.count | tonumber) and (.lower | tonumber) < (.upper | tonumber)' true \
    score rough --rule cover:knight --time-limit 0.01
refuses 3 undecided "$GRIDCERT" solve 40 40 --rule cover:knight --from rough --time-limit 0.01 --svg rough.svg
grep -qF '>Unproven: the fewest Xs are between' rough.svg || fail "the caption is not of the goal"

# rules
prints $'fewest X\neach empty sees 1.. X by king\nturn all\nXXX' "$GRIDCERT" rules cover:king straight:3
"$GRIDCERT" rules 'fewest X' --svg goal.svg >goal.rule
xmllint --noout ./*.svg
