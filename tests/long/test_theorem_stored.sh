#!/usr/bin/env bash
# The stored theorems of version 2 verify, and the quick ones are what the derivation proves.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

for run in 2 4 5 7; do
    run "$GRIDCERT_CHECK" "$GRIDCERT_SOURCE_DIR/models/theorem-run$run.cert"
    expect_status 0
    expect_last_line "s VERIFIED theorem: maxx L H run $run for 1 <= min(L,H) <= 2147483647"
    grep '^c' "$stdout" >"formula$run"
done

# The manual quotes the formula.
while read -r line; do
    grep -qxF -- "$line" "$GRIDCERT_SOURCE_DIR/docs/theorems.md" || fail "not in the manual: $line"
done <formula4

for run in 2 5 7; do
    "$GRIDCERT" theorem --run "$run" | grep '^c' | grep -v '^c a certificate of' |
        cmp - "formula$run" || fail "the derivation of run $run proves another statement"
done
