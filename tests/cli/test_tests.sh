#!/bin/bash
# Packages and audits. tests/long/test_faults.sh runs every packaged solution.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

for problem in maxx knight; do
    run "$GRIDCERT" tests $problem -o $problem --max-side 2147483647
    expect_last_line 's WRITTEN'
    if grep -E 'not caught|cannot show' "$stdout"; then fail "a fault is not caught"; fi
    for file in problem.yaml problem_statement/problem.en.tex input_validators/validate.c; do
        [[ -s $problem/$file ]]
    done
    for input in "$problem"/data/*/*.in; do [[ -s ${input%.in}.ans && -s ${input%.in}.desc ]]; done
    expect_equal "$(cksum "$problem"/data/*/*.in | cut -d' ' -f1,2 | sort | uniq -d)" ''
    cc -O1 -std=c11 -Wall -Wextra -Wpedantic -Werror -o $problem.exe $problem/submissions/accepted/*.c
    for input in "$problem"/data/*/*.in; do ./$problem.exe <"$input"; done >answers
    cat "$problem"/data/*/*.ans | cmp - answers
done
expect_in_stdout "c sides go to 100, the problem's limit, and not to 2147483647"
expect_equal "$(cat knight/data/sample/*.ans)" $'Case 1: 8 0\nCase 2: 4 10'
expect_equal "$(cat maxx/data/sample/*.ans)" $'4\n6\n4\n9'
for board in '1 1' '1 2147483647' '2147483647 1' '2147483647 2147483647' '7 7' '12 12' '17 17'; do
    grep -qrx "$board" maxx/data || fail "no test of $board"
done
cmp maxx/certificates/theorem.cert "$GRIDCERT_SOURCE_DIR/models/theorem.cert"
grep -qx 'claim maxx 4 4 run 3 = 9' maxx/certificates/004-sample.cert

# The same options give the same bytes, and another seed gives others.
small=(tests knight --layout oj --max-side 9)
"$GRIDCERT" "${small[@]}" -o one >/dev/null
"$GRIDCERT" "${small[@]}" -o 'deep/two words' >/dev/null
diff -r one 'deep/two words'
"$GRIDCERT" "${small[@]}" -o other --seed 1 >/dev/null
run diff -r one/test other/test
expect_status 1
expect_equal "$(find one/test -type f ! -name '*.in' ! -name '*.out')" ''

# Writing again mends a package that was cut short, and replaces nothing.
rm one/test/003-*
prints 's WRITTEN' "$GRIDCERT" "${small[@]}" -o one --quiet
diff -r one 'deep/two words'
echo 'my own words' >one/problem.md
rm one/solution.c
refuses 2 'one/problem.md exists' "$GRIDCERT" "${small[@]}" -o one
[[ $(<one/problem.md) == 'my own words' && ! -e one/solution.c ]]
mkdir mine && touch mine/a.in
refuses 2 'holds tests that are not' "$GRIDCERT" "${small[@]}" -o mine
refuses 4 'cannot make the folder' "$GRIDCERT" "${small[@]}" -o answers/below
refuses 2 'either -o DIR or --audit' "$GRIDCERT" tests maxx
refuses 2 'at least 2' "$GRIDCERT" tests knight -o none --max-side 1

run "$GRIDCERT" tests maxx -o nine --max-side 9 --layout oj
expect_equal "$(grep -c 'cannot show.*double_score' "$stdout") $(wc -l <"$stdout")" '1 3'
expect_equal "$(cat nine/test/*.in | grep -cx '[1-9] [1-9]')" "$(cat nine/test/*.in | wc -l)"
expect_in_stdout 'tests: 81;'
grep -qF 'h \le 9$' nine/problem.md
grep -qx '#define MAX_SIDE 9' nine/validate.c
[[ -e nine/wrong/square_blocks.c && ! -e nine/wrong/double_score.c ]]

prints 's CORRECT' "$GRIDCERT" tests maxx --audit maxx --strict --quiet

# A strict audit fails on a fault that could show at the size, and on no other.
prints 's CORRECT' "$GRIDCERT" tests maxx --audit nine --strict --max-side 9 --quiet
refuses 1 'errors' "$GRIDCERT" tests maxx --audit nine --strict
expect_in_stdout 'c not caught: double_score,'
expect_last_line 's WRONG'
refuses 1 'errors' "$GRIDCERT" tests maxx --audit nine --max-side 8
expect_in_stdout 'must be from 1 to 8, not 9'
refuses 2 'only with --audit' "$GRIDCERT" tests maxx -o none --strict

# A package minds the case of letters, as the gate does, in both versions of the format.
grep -qx 'validator_flags: case_sensitive' knight/problem.yaml
run "$GRIDCERT" tests knight -o new --layout kattis-2025-09 --max-side 4
grep -qx 'problem_format_version: 2025-09' new/problem.yaml
grep -qF '[case_sensitive]' new/data/sample/test_group.yaml
cmp new/data/{sample,secret}/test_group.yaml
[[ -s new/statement/problem.en.tex && -s new/submissions/rejected/equal_legs.c ]]
expect_equal "$(<new/data/sample/001-sample.yaml)" 'description: "The sample."'
expect_equal "$(grep -rlF '{{' new || true)" ''
refuses 2 'are for maxx' "$GRIDCERT" tests knight -o none --run 4
refuses 2 'are for maxx' "$GRIDCERT" tests knight -o none --with-board

# The sample alone is right, and weak.
run "$GRIDCERT" tests knight --audit knight/data/sample
expect_status 0
for fault in equal_legs zero_leg isolated_start column_before_row deep_recursion; do
    expect_in_stdout "not caught: $fault,"
done

mkdir setter
add() { printf '%b' "$2" >"setter/$1"; }
add equal.in '1\n2 2 1 1\n0\n' && add equal.out '\xef\xbb\xbfCase  1: 0 2\r\n\r\n'
run "$GRIDCERT" tests knight --audit setter --json
expect_status 0
expect_in_stdout '{"status": "CORRECT", "tests": 1, "findings": [],'
expect_in_stdout 'when M = N", "caught_by": "equal"}'
add wrong.in '1\n2 2 0 2\n0\n' && add wrong.ans 'Case 1: 0 0\n'
add dos.in '1\r\n2 2 0 1\r\n1\r\n0 1\r\n' && add dos.ans 'Case 1: 1 2\nCase 2: 1 2\n'
add $'new\nline.in' '1\n2 2 1 2\n0\n'
add latin.in '1\n2 2 0 2\n0\n' && add latin.ans 'Case 1: 1 0\n\xe9'
add junk.in '\xff\x00' && add empty.in '' && add .hidden.in 'junk'
refuses 1 'have 7 errors' "$GRIDCERT" tests knight --audit setter/
expect_in_stdout "wrong answer: setter/wrong.ans: line 1: expected '1', found '0'"
expect_in_stdout 'invalid input: setter/dos.in: line 1: expected a line end, found a carriage'
expect_in_stdout "wrong answer: setter/dos.ans: line 2: expected nothing, found 'Case'"
expect_in_stdout 'missing answer: setter/new\x0aline.in'
expect_in_stdout 'wrong answer: setter/latin.ans: line 2'
expect_in_stdout 'invalid input: setter/junk.in'
expect_in_stdout 'invalid input: setter/empty.in'
expect_last_line 's WRONG'
mkdir bare
refuses 2 'holds no NAME.in' "$GRIDCERT" tests knight --audit bare
refuses 2 'cannot read the folder absent' "$GRIDCERT" tests knight --audit absent
truncate -s 65M bare/huge.in
refuses 2 'larger than the limit' capped "$GRIDCERT" tests knight --audit bare

# A Kattis package says what BAPCtools and verifyproblem need.
refuses 0 'rename it, say to myproblem2' "$GRIDCERT" tests maxx --max-side 2 --with-board \
    --layout kattis-2025-09 -o My-problem_2/
expect_equal "$(<My-problem_2/data/valid_output/test_group.yaml)" 'output_validator_args: [case_sensitive]'
run "$GRIDCERT" tests maxx --max-side 2 -o problem2
expect_equal "$status $(<"$stderr")" '0 '

# The L pentomino has a theorem, from strips of up to 7.
printf 'XXXX\nX\n' >pentomino
run "$GRIDCERT" validate maxx --rule pentomino <<<'2147483647 2147483647'
expect_in_stdout 'by a theorem that was derived and checked just now'
expect_last_line 's VALID'
