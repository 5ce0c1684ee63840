#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

printf '2\n3 3 2 1\n0\n4 4 1 2\n2\n3 3\n1 1\n' >sample.in
answer=$'Case 1: 8 0\nCase 2: 4 10'
prints "$answer" "$GRIDCERT" knight sample.in
prints "$answer" "$GRIDCERT" knight --no-cross-check <sample.in
prints '{"cases": [{"case": 1, "even": 8, "odd": 0}, {"case": 2, "even": 4, "odd": 10}], "cross_checked": true, "complete": true}' \
    "$GRIDCERT" knight --json sample.in
prints '{"cases": [], "cross_checked": true, "complete": true}' "$GRIDCERT" knight --json <<<0

# The smallest input for each mistake seen in public solutions.
answers() { prints "Case 1: $2" "$GRIDCERT" knight <<<"1 $1"; }
answers '2 2 1 1 0' '0 2'
answers '2 2 0 1 1 0 1' '1 2'
answers '2 2 0 2 0' '1 0'
answers '1 1 1 2 0' '1 0'
answers '2 3 0 1 1 0 2' '3 2'
answers '100 100 1 2 0' '9992 8'

# Files as people save them.
printf '\xef\xbb\xbf+2\r\n\r\n3\t03\r\n2 1\r\n0\r\n4 4 1 2 \r\n3\r\n3 3\r\n1 1\r\n3 3' >messy.in
prints "$answer" "$GRIDCERT" knight messy.in
answers '5 5 9223372036854775807 1 0' '1 0'

bad() { refuses 2 "$1" capped "$GRIDCERT" knight < <(printf '%b' "$2"); }
bad 'stdin: line 1: the input ends where the number of cases was expected' ''
bad "line 4: the water's row must be from 0 to 2, not 3" '1\n3 4 1 2\n1\n3 0\n'
bad "line 4: the water's column must be from 0 to 3, not -1" '1\n3 4 1 2\n1\n1 -1\n'
bad 'line 4: the start, 0 0, cannot be water' '1\n3 4 1 2\n1\n0 0\n'
bad 'line 2: the legs M and N must be at least 0 and not both 0' '1\n3 4 0 0\n0\n'
bad "line 2: the leg M must be a whole number, not '1.5'" '1\n3 4 1.5 2\n0\n'
bad 'line 2: a board must have from 1 to 200000000 squares, not 20000 x 10001' '1\n20000 10001 1 2\n0\n'
bad "line 4: unexpected '7' after the last case" '1\n3 3 1 2\n0\n7\n'
bad 'line 3: the input ends where the number of rows was expected' '2\n3 3 1 2\n0\n'
expect_stdout 'Case 1: 8 0'
refuses 2 'input ends' "$GRIDCERT" knight --json <<<'2 3 3 1 2 0'
expect_in_stdout '}], "cross_checked": true, "complete": false}'
refuses 2 'cannot read missing.in' "$GRIDCERT" knight missing.in
refuses 3 'memory limit' "$GRIDCERT" knight --memory-limit 1 <<<'1 3000 3000 1 2 0'
refuses 3 'the water needs 24 MiB' "$GRIDCERT" knight --memory-limit 8 <<<'1 20000 10000 1 2 1'
refuses 3 'the time limit' "$GRIDCERT" knight --time-limit 0.05 < <(echo 1 9 9 1 2 999999999999 && yes 1 1)
mkfifo silent
refuses 3 'the time limit' "$GRIDCERT" knight --time-limit 0.05 <>silent
# shellcheck disable=SC2016
refuses 4 'cannot write' bash -c '"$0" knight sample.in >/dev/full' "$GRIDCERT"

prints "$answer" "$GRIDCERT" knight sample.in --svg two.svg --case 2
xmllint --noout two.svg
for legend in 'water: 2' 'unreached: 0' 'even: 4' 'odd: 10'; do grep -qF ">$legend<" two.svg; done
"$GRIDCERT" knight sample.in --svg - | xmllint --noout -
refuses 2 'no case 3' "$GRIDCERT" knight sample.in --svg three.svg --case 3
refuses 2 'at most 1000 rows' "$GRIDCERT" knight --svg big.svg <<<'1 1001 2 1 2 0'
refuses 4 'cannot write' "$GRIDCERT" knight sample.in --svg /dev/full
[[ ! -e three.svg && ! -e big.svg ]]
