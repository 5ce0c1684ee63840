#!/bin/bash
# Contests under general rules. tests/long/test_contest_rules.sh runs every packaged solution.
# shellcheck disable=SC2016 # Scripts and Markdown stand in quotes.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# pose OPTION...: writes the package with boards, and builds its programs.
pose() {
    problem=(solve --with-board --max-side 3 "$@")
    rm -rf package
    "$GRIDCERT" tests "${problem[@]}" --layout oj -o package --quiet >/dev/null
    for program in judge solution; do
        cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o $program package/$program.c
    done
}

# marks SIZE OUTPUT [REASON]: the package's judge and the gate agree. With no reason, it is right.
marks() {
    local is_wrong=$(($# > 2)) input
    input=$(grep -lx "$1" package/test/*.in)
    printf '%b' "$2" >output
    run ./judge "$input" output "${input%.in}.out"
    expect_status $is_wrong
    expect_equal "$(<"$stderr")" "${3:-}"
    run "$GRIDCERT" gate "${problem[@]}" --time-limit 1000 -- \
        sh -c 'read -r size; if [ "$size" = "$0" ]; then cat output; else echo "$size" | ./solution; fi' "$1"
    expect_status $is_wrong
    expect_in_stdout "${3:-s PASSED}"
}

pictures() { expect_equal "$(sed -n '/the printed board/,/^c tests/s/^c     //p' "$stdout" | tail -n +2)" "$1"; }
says() { grep -qF -- "$1" package/problem.md || fail "the problem text lacks: $1"; }

pose --rule life --rule 'most X - 2 empty'
says 'points are $1$ for each X and $-2$ for each empty cell'
says 'the number of Xs that it sees by the move `king` must be from $2$ to $3$'
marks '3 2' '-2\n.XX\n.XX\n' "the value is -2, but the board's points number 0"
marks '3 1' '-6\n...\n'
marks '3 2' '-12\n...\n...\n' 'the board is legal, but its points number -12 and the best is 0'
marks '3 2' '-0\n.XX\n.XX\n' 'line 1: the value is not a plain whole number'
marks '3 2' 'none\n' "line 1: expected the value 0, found 'none'"
marks '3 2' '0\n.X.\nXXX\n' \
    "the board breaks 'each empty sees not 3 X by king' at row 0, column 0, counted from 0: the count is 3, of 3 in sight"
pictures $'oX.\nXXX'
marks '3 3' '0\nXXX\nX.X\nXXX\n' \
    "the board breaks 'each X sees 2..3 X by king' at row 0, column 1, counted from 0: the count is 4, of 5 in sight"
pictures $'X@X\nX.X\nXXX'

# Hexagons are printed as plain rows, and sizes with no legal board are inputs like any other.
printf 'grid hex\nturn none\neach cell sees 1 X by grid\n\n _\nX X\n' >perfect
pose --rule perfect
says '$(r + 1, c)$ and $(r + 1, c + 1)$ below it'
says 'print just the word `none`'
expect_equal "$(sed -n '/^```$/,/^```$/p' package/problem.md)" $'```\n _ .\nX X\n```'
prints 's VALID' "$GRIDCERT" validate "${problem[@]}" <<<'1 1'
marks '1 1' ' none \r\n'
marks '1 1' 'none\n.\n' "line 2: expected nothing after 'none'"
marks '1 1' 'no\n' "line 1: the value is neither a plain whole number nor 'none'"
marks '1 1' '1\nX\n' \
    "the board breaks 'each cell sees 1 X by grid' at row 0, column 0, counted from 0: the count is 0, of 0 in sight"
marks '2 2' '2\n..\nXX\n' 'the board breaks the rule at row 0, column 0, counted from 0'
pictures $'o.\n@@'
run "$GRIDCERT" gate solve --rule perfect --max-side 3 --time-limit 1000 -- echo 0
expect_in_stdout "line 1: expected 'none', found '0'"

# Answers are in the goal's own terms. Twelve knights cover the chessboard.
"$GRIDCERT" tests maxx --rule cover:knight --max-side 8 -o knights --quiet >/dev/null
input=$(grep -lx '8 8' knights/data/*/*.in)
expect_equal "$(<"${input%.in}.ans")" 12
grep -qx 'name: Fewest Xs' knights/problem.yaml
grep -q 'smallest number of Xs' knights/problem_statement/problem.en.tex
refuses 2 'most X' "$GRIDCERT" validate solve --rule cover:knight --blanks <<<'1 1'

# With pieces and tiles a problem asks for the value alone, which may be negative.
printf '%s\n' 'pieces A' 'fewest 3 A - 2 D + empty' 'tile D' DD '' 'each D sees 1.. A+empty by king' >mixed.rule
"$GRIDCERT" tests maxx --rule mixed.rule --max-side 4 -o mixed --quiet >/dev/null
"${CC:-cc}" mixed/submissions/accepted/*.c -o mixed/solution
for size in '1 1' '3 2' '4 4'; do
    # shellcheck disable=SC2086 # The size is two words.
    prints "$("$GRIDCERT" solve $size --rule mixed.rule)" mixed/solution <<<"$size"
done
grep -qF '$-2$ for each tile D' mixed/problem_statement/problem.en.tex
grep -qF 'cells with A or nothing' mixed/problem_statement/problem.en.tex
run "$GRIDCERT" gate solve --rule jam:I2 --max-side 3 --time-limit 1000 -- echo 1
expect_status 1
refuses 2 'the value alone' "$GRIDCERT" tests maxx --rule pack:I2 --with-board -o refused
