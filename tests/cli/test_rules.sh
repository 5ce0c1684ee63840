#!/bin/bash
# Rules, wraps and blanks through `rules`, `maxx`, `board`, `score` and `prove`.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# The classic answers for a chessboard: OEIS A030978, A350818, A006075 and A104519.
prints 32 "$GRIDCERT" maxx 8 8 --rule knights
prints 16 "$GRIDCERT" maxx 8 8 --rule kings
prints 12 "$GRIDCERT" maxx 8 8 --rule dominate:knight --blanks
prints 16 "$GRIDCERT" maxx 8 8 --rule dominate:grid --blanks

# A name is only a way to write patterns.
prints $'turn all\nXXX\n\nXX\nX.' "$GRIDCERT" rules polyominoes:3
expect_equal "$("$GRIDCERT" rules | wc -l)" 20
"$GRIDCERT" rules knights >knights.txt
prints "$("$GRIDCERT" prove 5 4 --rule knights -o - 2>/dev/null)" "$GRIDCERT" prove 5 4 --rule knights.txt -o -
printf '\xef\xbb\xbfc run 3\r\n  xxx\r\n\r\n  x . .\r\n  . x .\r\n  . . x\r\n' >three
prints 2305843007066210306 "$GRIDCERT" maxx 2147483647 2147483647 --rule three
prints $'8\n13' "$GRIDCERT" maxx --rule knights <<<$'4 4\n5 5'

refuses 2 'the nearest names are: knights (' "$GRIDCERT" maxx 8 8 --rule knight
refuses 2 "stdin: line 2: cell 1 is 'Y'" "$GRIDCERT" rules - <<<$'XX\nY'
refuses 2 'one of none|length|height|both' "$GRIDCERT" maxx 8 8 --wrap torus
refuses 2 'cannot share stdin' "$GRIDCERT" maxx --rule - <three
refuses 2 'cannot share stdin' "$GRIDCERT" score - --rule - <three

# Each wrap joins its own edges. OEIS A189889 has 5 kings on the 5x5 torus.
prints 2 "$GRIDCERT" maxx 5 2 --rule kings --wrap length
prints 3 "$GRIDCERT" maxx 5 2 --rule kings --wrap height
run "$GRIDCERT" prove 5 5 --rule kings --wrap both --blanks -o torus.cert
expect_last_line 's OPTIMAL 20'
prints 's VERIFIED maxx 5 5 run 2 wrap both = 5' "$GRIDCERT_CHECK" torus.cert
run "$GRIDCERT" board 3 3 --rule dominate:king --blanks --json
expect_in_stdout '{"length": 3, "height": 3, "run": null, "rule": "dominate:king", "blanks": true, "status": "optimal", "value": "1"'
expect_in_stdout '"rows": ["XXX", "X.X", "XXX"]}'

# score
run "$GRIDCERT" score - --rule knights --svg knights.svg <<<$'X..\n..X\n...'
expect_status 1
expect_stdout $'illegal: a forbidden set at (row, column) (0, 0) (1, 2)\ncount: 2'
expect_equal "$(grep -c '<path fill="#e8231a"' knights.svg)" 2
run "$GRIDCERT" score - --wrap length --json <<<'XX.X'
expect_stdout '{"legal": false, "count": "3", "first_set": [[0, 0], [0, 1], [0, 3]]}'
prints $'legal\ncount: 7\nblanks: 2\nminimum: 1\ngap: 1' \
    "$GRIDCERT" score - --rule dominate:king --blanks <<<$'X.X\nXXX\nX.X'

# Boards as they are posted.
for text in 'X X -\nX - X\n- X X' '1..1..0\n1..0..1\n0..1..1' '..1..1..0\n..1..0..1\n..0..1..1' \
    'O O .\nO . O\n. O O' '1 1 .\n1 . 1\n. 1 1' '1,1,0\n1,0,1\n0,1,1' '"1";"1";"0"\n"1";"0";"1"\n"0";"1";"1"' 'xx_\nx_x\n_xx'; do
    prints $'legal\ncount: 6\nmaximum: 6\ngap: 0 (optimal)' "$GRIDCERT" score - < <(printf '%b' "$text")
done
refuses 2 "line 2: the board is ambiguous, since both 'X' and 'O'" "$GRIDCERT" score - <<<$'X.\n.O'
refuses 2 "both '.' and '0' can stand for an empty cell" "$GRIDCERT" score - <<<'10.1'
refuses 2 "cell 1 is '1'" "$GRIDCERT" maxx --shape - <<<'110'

# A window of a giant board, which no theorem covers, comes with the bounds of that very board.
refuses 3 'undecided, between' "$GRIDCERT" board 2147483647 1000000 --rule polyominoes:4 --window 999990 77 10 40 --svg giant.svg
cp "$stdout" window
grep -qF '>Unproven: the most Xs are between' giant.svg || fail "the picture does not say unproven"
run "$GRIDCERT" score window --rule polyominoes:4 --time-limit 1e-9 --json
expect_in_stdout '"legal": true'
(($(tr -cd X <window | wc -c) > 200)) || fail "the window is sparse"

# --theorem gives the rule, and any size.
"$GRIDCERT" theorem --rule block:2x2 -o blocks.cert >formula
prints $'3458764511673057280\n16' "$GRIDCERT" maxx --theorem blocks.cert <<<$'2147483647 2147483647\n5 4'
prints 4 "$GRIDCERT" maxx 5 4 --theorem blocks.cert --rule block:2x2 --blanks
"$GRIDCERT" board 1000000 1000000 --theorem blocks.cert --window 5000 5000 4 6 >window
prints $'legal\ncount: 18\nmaximum: 18\ngap: 0 (optimal)' "$GRIDCERT" score window --theorem blocks.cert
run "$GRIDCERT" prove 1001 1000 --theorem blocks.cert -o large.cert
expect_in_stdout "SHA-256 $(sha256sum <blocks.cert | cut -c 1-64)"
run "$GRIDCERT_CHECK" large.cert
expect_last_line 's VERIFIED maxx 1001 1000 rule 1 = 751000'
refuses 2 'blocks.cert is a theorem about another rule' "$GRIDCERT" maxx 5 4 --theorem blocks.cert --run 3
head -n -1 blocks.cert >cut.cert
refuses 1 cut.cert "$GRIDCERT" maxx 5 4 --theorem cut.cert
expect_stdout ''

# --from
printf 'X.X.X\n.....\nX.X.X\n' >start
prints 6 "$GRIDCERT" maxx 5 3 --rule kings --from start
refuses 2 'fills a forbidden set' "$GRIDCERT" prove 5 3 --rule knights --from - <<<$'X....\n..X..\n.....'
refuses 2 'needs a board' "$GRIDCERT" maxx --from start <<<'5 3'

# --all. OEIS A018807 has 79 ways for kings on 4x4.
"$GRIDCERT" board 4 4 --rule kings --all --svg sheet.svg >all
expect_equal "$(paste - - - - - <all | sort -u | wc -l) $(tr -cd X <all | wc -c)" '79 316'
expect_equal "$(grep -c '<g transform' sheet.svg)" 79
grep -qF '>All optimal boards: 79<' sheet.svg || fail "the sheet has no caption"
prints "$(head -n 9 all)" "$GRIDCERT" board 4 4 --rule kings --all --limit 2
"$GRIDCERT" board 4 4 --rule kings --all --up-to-symmetry --json >classes
prints "$(grep -c '"value": "4", "rows"' classes)" "$GRIDCERT" count 4 4 --rule kings --up-to-symmetry
run "$GRIDCERT" board 6 6 --rule kings --all --svg -
expect_in_stdout '>The first optimal boards: 1000<'
refuses 2 'need --all' "$GRIDCERT" board 4 4 --limit 2
refuses 2 'has no --heuristic' "$GRIDCERT" board 4 4 --all --heuristic

# Pictures say what the text cannot, and users' text stays text.
"$GRIDCERT" board --shape - --wrap both --rule knights --svg torus.svg <<<$'X...\n....\n..#.' >drawn
for words in 'a required X' 'left and right are joined' 'top and bottom are joined'; do
    grep -qF ">$words<" torus.svg || fail "the picture lacks '$words'"
done
if grep -q Unproven torus.svg; then fail "a proven board is called unproven"; fi
run "$GRIDCERT" board 9 9 --heuristic --svg -
expect_in_stdout '>Unproven: '
xmllint --noout sheet.svg torus.svg knights.svg "$stdout"
