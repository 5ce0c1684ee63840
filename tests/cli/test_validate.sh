#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Each input goes to the command and to the package's validator, which must agree.
for problem in maxx knight; do
    "$GRIDCERT" tests $problem -o $problem --layout oj --quiet >/dev/null
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o $problem/validate $problem/validate.c
done

valid() {
    printf '%b' "$1" >input
    prints 's VALID' "$GRIDCERT" validate "$problem" input
    run "$problem/validate" <input
    expect_status 42
}

invalid() {
    printf '%b' "$1" >input
    refuses 1 "stdin: line $2" "$GRIDCERT" validate "$problem" <input
    expect_stdout 's INVALID'
    refuses 43 "line $2" "$problem/validate" <input
}

problem=maxx
valid '1 1\n'
valid '2147483647 2147483647\n'
invalid '' '1: expected the length l, found the end of the file'
invalid '0 1\n' '1: the length l must be from 1 to 2147483647, not 0'
invalid '1 2147483648\n' '1: the height h must be from 1 to 2147483647, not 2147483648'
invalid '1 18446744073709551617\n' '1: the height h must be from 1 to 2147483647, not 184467440737095516...'
invalid '04 4\n' '1: the length l has a leading zero: 04'
invalid '+4 4\n' "1: expected the length l, found '+'"
invalid '4  4\n' '1: expected the height h, found a space'
invalid '4\t4\n' '1: expected a space, found a tab'
invalid '4\n4\n' '1: expected a space, found a line end'
invalid '4 4 \n' '1: expected a line end, found a space'
invalid '4 4\r\n' '1: expected a line end, found a carriage return'
invalid '4 4' '1: expected a line end, found the end of the file'
invalid '4 4\n\n' '2: expected the end of the file, found a line end'
invalid '4 4\n\0' '2: expected the end of the file, found byte 0x00'
invalid '\xef\xbb\xbf4 4\n' '1: expected the length l, found a byte-order mark'

problem=knight
valid '2\n3 3 2 1\n0\n4 4 1 2\n2\n3 3\n1 1\n'
valid '2\n2 2 0 50\n3\n0 1\n1 0\n1 1\n100 100 50 0\n2\n99 99\n1 1\n'
invalid '0\n' '1: the number of cases T must be from 1 to 50, not 0'
invalid '51\n' '1: the number of cases T must be from 1 to 50, not 51'
invalid '1\n1 2 1 2\n0\n' '2: the number of rows R must be from 2 to 100, not 1'
invalid '1\n2 101 1 2\n0\n' '2: the number of columns C must be from 2 to 100, not 101'
invalid '1\n2 2 51 2\n0\n' '2: the leg M must be from 0 to 50, not 51'
invalid '1\n2 2 1 51\n0\n' '2: the leg N must be from 0 to 50, not 51'
invalid '1\n2 2 0 0\n0\n' '2: both legs are zero'
invalid '1\n2 2\n1 2\n0\n' '2: expected a space, found a line end'
invalid '1\n2 2 1 2\n4\n' '3: the number of water squares W must be from 0 to 3, not 4'
invalid '1\n2 3 1 2\n1\n2 1\n' "4: the water's row must be from 0 to 1, not 2"
invalid '1\n3 2 1 2\n1\n1 2\n' "4: the water's column must be from 0 to 1, not 2"
invalid '1\n2 2 1 2\n1\n0 0\n' '4: the start is water: 0 0'
invalid '1\n2 2 1 2\n2\n0 1\n0 1\n' '5: the water is listed twice: 0 1'
invalid '2\n2 2 1 2\n0\n' '4: expected the number of rows R, found the end of the file'
invalid '1\n2 2 1 2\n0\n7\n' "4: expected the end of the file, found '7'"

prints '{"valid": true, "reason": null}' "$GRIDCERT" validate maxx --json <<<'4 4'
refuses 1 'found a line end' "$GRIDCERT" validate maxx --json <<<'4'
expect_in_stdout '{"valid": false, "reason": "stdin: line 1: '
refuses 2 'cannot read missing' "$GRIDCERT" validate maxx missing
refuses 2 'the problem' "$GRIDCERT" validate rook
