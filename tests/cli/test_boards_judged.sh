#!/bin/bash
# Packages and the gate for solutions that print a board, and for puzzles with no theorem.
# shellcheck disable=SC2016 # The programs under test are shell scripts in quotes.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

build() { cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o "$1" "$2"; }

# The gate, an audit and the three formats' output validators give one verdict.
for layout in kattis kattis-2025-09 oj; do
    "$GRIDCERT" tests maxx --with-board --max-side 4 --layout $layout -o $layout --quiet >/dev/null
done
grep -qx 'validation: custom' kattis/problem.yaml
cmp kattis/output_validators/board/validate.c kattis-2025-09/output_validator/validate.c
build validator kattis/output_validators/board/validate.c
build judge oj/judge.c
mkdir one feedback
echo '4 3' >one/only.in
echo 7 >answer

# marks OUTPUT [REASON]: with no reason, it is right.
marks() {
    local is_wrong=$(($# > 1))
    printf '%b' "$1" >one/only.ans
    run ./validator one/only.in answer feedback/ <one/only.ans
    expect_status $((42 + is_wrong))
    expect_equal "$(<feedback/judgemessage.txt)" "${2:-}"
    run ./judge one/only.in one/only.ans answer
    expect_status $is_wrong
    run "$GRIDCERT" gate maxx --with-board --time-limit 1000 --cases one -- \
        sh -c 'read -r l h; [ "$l $h" = "4 3" ] && cat one/only.ans'
    expect_status $is_wrong
    expect_in_stdout "${2:-s PASSED}"
}

marks '7\nXX.X\nX.X.\n.X.X\n' 'the board breaks the rule at row 0, column 1, counted from 0'
expect_in_stdout $'with @ for the Xs of its first forbidden set'
expect_equal "$(grep -A 3 'the printed board' "$stdout" | tail -n 3 | cut -c 7-)" $'X@.X\nX.@.\n.X.@'
refuses 1 'have 1 error' "$GRIDCERT" tests maxx --with-board --audit one
expect_in_stdout 'wrong answer: one/only.ans: the board breaks the rule'
best=$("$GRIDCERT" board 4 3)
marks "7\n$best\n"
marks "7\n$(rev <<<"$best")"
marks " 7 \r\n\r\n${best//$'\n'/ \\r\\n}\r\n\r\n"
marks "6\n${best/X/.}\n" 'the board is legal, but its Xs number 6 and the best is 7'
marks "7\n${best/X/.}\n" "the value is 7, but the board's Xs number 6"
marks "07\n$best\n" 'line 1: the value is not a plain whole number'
marks '99999999999999999999' 'line 1: the value is not a plain whole number'
marks '' 'line 1: expected the value, found nothing'
marks '7\nXX.XX\n' 'line 2: expected a row of length 4, found 5'
marks '7\nXx.X\n' "line 2: cell 2 is neither 'X' nor '.'"
marks "7\n$best\n....\n" 'line 5: expected nothing after row 3'
marks '7\n' 'line 2: expected row 1 of 3, found nothing'
prints 's CORRECT' "$GRIDCERT" tests maxx --with-board --audit one --max-side 4 --quiet
run ./validator absent answer feedback/ </dev/null
expect_status 1
echo '1001 1' >one/only.in
refuses 2 'at most 1000 by 1000' "$GRIDCERT" gate maxx --with-board --cases one -- true

# With no theorem, each board is proven, and the command says how far that went.
puzzle=(--rule dominate:grid --wrap length --blanks)
run "$GRIDCERT" tests maxx "${puzzle[@]}" --with-board --max-side 5 --layout oj -o ring
expect_in_stdout 'c no theorem is at hand, so each board has a certificate: sides go to 5, as asked'
expect_in_stdout 'tests: 25;'
expect_equal "$("$GRIDCERT_CHECK" ring/certificates/*.cert | grep -c '^s VERIFIED')" 25
expect_equal "$(sed -n '/^```$/,/^```$/p' ring/problem.md)" $'```\n.*.\n*X*\n.*.\n```'
grep -q 'the first column follows the last' ring/problem.md
grep -q 'smallest number of empty cells' ring/problem.md
gate=("$GRIDCERT" gate maxx "${puzzle[@]}" --max-side 5 --time-limit 1000)
prints 's PASSED' "${gate[@]}" --quiet -- "$GRIDCERT" maxx "${puzzle[@]}"
build solution ring/solution.c
prints 's PASSED' "${gate[@]}" --with-board --quiet -- ./solution
for fault in swapped_sides counts_xs greedy; do
    build solution ring/wrong/$fault.c
    refuses 1 'failed 1 of' "${gate[@]}" --with-board -- ./solution
done

# The README's command writes the same package again.
read -ra again < <(sed -n 's/^Written by `gridcert \(.*\)`\.$/\1/p' ring/README.md)
(cd ring && "$GRIDCERT" "${again[@]}" -o ../again --quiet >/dev/null)
diff -r ring again

# The effort, and not the clock or the threads, sets the reach.
hard=(maxx --wrap both --max-side 100 --json)
"$GRIDCERT" tests "${hard[@]}" -o alone --threads 1 >alone.json
"$GRIDCERT" tests "${hard[@]}" -o together --threads 2 >together.json
diff -r alone together
grep -q 'as far as --effort reaches' alone.json
side=$(sed 's/.*"max_side": \([0-9]*\).*/\1/' alone.json)
grep -qx "#define MAX_SIDE $side" alone/input_validators/validate.c

# A board with no legal filling is no input.
total=(maxx --rule total:grid --max-side 3)
"$GRIDCERT" tests "${total[@]}" -o total --layout oj --quiet >/dev/null
expect_equal "$(cat total/test/*.in | sort | paste -sd ,)" '2 2,2 3,3 2,3 3'
refuses 1 'must be from 2 to 3, not 1' "$GRIDCERT" validate "${total[@]}" <<<'1 1'
prints 's VALID' "$GRIDCERT" validate "${total[@]}" <<<'3 2'
run "$GRIDCERT" gate "${total[@]}" --time-limit 1000 --json -- false
expect_in_stdout '"input": "2 2\n"'
echo '1 1' >one/only.in
refuses 2 'no board is legal' "$GRIDCERT" gate maxx --rule total:grid --cases one -- true
