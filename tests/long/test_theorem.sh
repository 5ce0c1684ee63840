#!/usr/bin/env bash
# The stored theorem verifies, states what the general derivation proves, and agrees with the DP.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"
theorem=$GRIDCERT_SOURCE_DIR/models/theorem.cert
verdict='s VERIFIED theorem: maxx L H run 3 for 1 <= min(L,H) <= 2147483647'

run capped "$GRIDCERT_CHECK" "$theorem"
expect_status 0
expect_last_line "$verdict"
grep '^c' "$stdout" >formula
expect_in_stdout 'c l, h >= 12: f(l,h) = (l*h + E) / 2'

run "$GRIDCERT" theorem --memory-limit 2500 -o derived.cert
expect_status 0
expect_last_line "$verdict"
grep '^c' "$stdout" | grep -v '^c a certificate of\|^c OEIS' | cmp - formula ||
    fail 'the derivation proves another statement than models/theorem.cert'

# The manual quotes the formula.
while read -r line; do
    grep -qxF -- "$line" "$GRIDCERT_SOURCE_DIR/docs/theorems.md" || fail "not in the manual: $line"
done <formula

agrees() {
    prints "s OPTIMAL $("$GRIDCERT" maxx "$1" "$2")" "$GRIDCERT" prove "$1" "$2" --method dp -o dp.cert --quiet
}
for length in {1..18}; do
    for ((height = 1; height <= length; height++)); do agrees "$length" "$height"; done
done
# The DP uses neither the window nor the ring, so it is a second opinion on wide boards.
for size in '22 22' '23 22' '23 23' '25 23' '26 25' '27 22' '100 22' '30 30'; do
    agrees "${size% *}" "${size#* }"
done
