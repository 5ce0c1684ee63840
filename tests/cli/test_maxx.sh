#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

prints 42 "$GRIDCERT" maxx 9 9
prints 2305843007066210306 "$GRIDCERT" maxx 2147483647 2147483647
for size in 4x4 4X4 4,4 '4;4' 4×4 '4 4' +4x04; do prints 9 "$GRIDCERT" maxx "$size"; done
run "$GRIDCERT" maxx 2147483647 2147483647 --json
expect_in_stdout '"status": "optimal", "value": "2305843007066210306"'
refuses 2 'the length must be from 1 to 2147483647, not -3' "$GRIDCERT" maxx -3 4
refuses 2 'not 2147483648' "$GRIDCERT" maxx 4 2147483648
refuses 2 "'9' is no board" "$GRIDCERT" maxx 9
refuses 2 'no theorem is stored' "$GRIDCERT" maxx 4 4 --run 6 --method theorem

# Lines on stdin.
for text in '2 2\n3 3\n2 3\n4 4\n' '\xef\xbb\xbf2\t2\r\n\r\n +3  03 \r\n2,3\r\n4x4' \
    '2 X 2\r3;3\r2, 3\r4\xc3\x974\r' 'sep=,\nSizes,\n"l","h"\n"2","2"\n,\n3,3,\n"",""\n2.0,3.00\n"4x4"\n'; do
    printf '%b' "$text" >sizes
    prints $'4\n6\n4\n9' "$GRIDCERT" maxx <sizes
done
prints $'12\n18' "$GRIDCERT" maxx - --run 4 <<<$'4 4\n5 5'
run "$GRIDCERT" maxx --json <<<$'rows;columns\n2;5'
expect_in_stdout '"length": 5, "height": 2'
refuses 2 "line 3: the length must be a whole number, not 'total'" "$GRIDCERT" maxx <<<$'l h\n2 2\ntotal'
refuses 2 "the length '1.000' is ambiguous" "$GRIDCERT" maxx <<<'1.000;2.000'
refuses 2 'line 1: the length 3 has no height' "$GRIDCERT" maxx <<<'3,,3'
refuses 2 'line 2: the byte \xd7 is not UTF-8' "$GRIDCERT" maxx <<<$'2 2\n4\xd74'
expect_stdout 4
refuses 2 'stdin: line 1: there is no board' "$GRIDCERT" maxx </dev/null
refuses 2 'line 3: the length 5 has no height' "$GRIDCERT" maxx <<<$'2 2\n\n5\n5'
expect_stdout 4
refuses 2 "line 1: unexpected '3' after the height" "$GRIDCERT" maxx <<<'1 2 3'
refuses 2 "line 1: the height must be a whole number, not '4.5'" "$GRIDCERT" maxx <<<'4 4.5'
refuses 2 'line 1: the byte \x00 is not text' capped "$GRIDCERT" maxx </dev/zero

# Each answer comes before the next question.
mkfifo questions answers
"$GRIDCERT" maxx <questions >answers &
exec 3>questions 4<answers
for pair in '9 9:42' '3 3:6'; do
    echo "${pair%:*}" >&3
    read -r -t 60 answer <&4
    expect_equal "$answer" "${pair#*:}"
done
exec 3>&- 4<&-
wait $!

# Bounds never stand where an answer would.
refuses 3 'undecided, between' "$GRIDCERT" maxx 30 30 --run 6 --time-limit 0.01
expect_stdout ''
refuses 3 '100000x100000: undecided' "$GRIDCERT" maxx --run 6 <<<$'4 4\n100000 100000\n2 2'
expect_stdout $'16\nundecided\n4'
run "$GRIDCERT" maxx 100000 100000 --run 6 --json
expect_status 3
expect_in_stdout '"status": "bounds", "value": null'

# Shapes.
printf '...#...\n' >shape
prints 4 "$GRIDCERT" maxx --shape shape
prints 3 "$GRIDCERT" maxx --shape - <<<'.xx..'
refuses 2 'only one' "$GRIDCERT" maxx 3 3 --shape shape
refuses 2 'cannot read absent' "$GRIDCERT" maxx --shape absent
refuses 2 'Is a directory' "$GRIDCERT" maxx --shape .
refuses 2 'longer than the limit' capped "$GRIDCERT" maxx --shape <(tr '\0' . </dev/zero)
refuses 2 'blank lines' "$GRIDCERT" maxx --shape <(yes '')
refuses 2 'holds an empty field' "$GRIDCERT" maxx --shape - <<<'.,,.,,.'
refuses 2 'holds an empty field' "$GRIDCERT" maxx --shape - <<<$'.\t\t.\t\t.'
awk 'BEGIN { for (k = 0; k < 5000; k++) printf "."; for (k = 0; k < 5000; k++) print "." }' >large
refuses 2 'large: line 3355: the board is past the limit' capped "$GRIDCERT" maxx --shape large
