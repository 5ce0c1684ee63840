#!/usr/bin/env bash
# The stored theorems after that of run 3 verify, and the quick ones are what the derivation proves.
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

printf '%s\n' {{1..60},{2147483640..2147483647}}x{{1..60},{2147483640..2147483647}} >sizes
for run in 2 5 7; do
    "$GRIDCERT" theorem --run "$run" -o "derived$run.cert" >/dev/null
    "$GRIDCERT" solve --run "$run" <sizes >stored
    "$GRIDCERT" solve --theorem "derived$run.cert" --method theorem <sizes | cmp - stored ||
        fail "the derivation of run $run proves other values"
done

# One run checks each theorem of cover:grid once, with citations and tables that rest on it. The
# first citation has the checker find the stored file by itself.
cover=(--rule cover:grid --quiet)
{
    "$GRIDCERT" prove 1000000 1000000 "${cover[@]}" -o cover.cert
    "$GRIDCERT" prove 1000000 999 --rule dominate:grid -o dominate.cert
    "$GRIDCERT" prove --triangle 1000000 "${cover[@]}" -o giant.cert
    "$GRIDCERT" prove --triangle 100 "${cover[@]}" -o triangle.cert
    "$GRIDCERT" table --length 1..60 --height 1..60 "${cover[@]}" -o cover
    "$GRIDCERT" table --squares 1..5 --rule dominate:grid -o dominate
    "$GRIDCERT" table --squares 1..1000 --rule dominate:grid -o dominate
    "$GRIDCERT" table --triangles 1..5000 "${cover[@]}" -o triangles
} >/dev/null
run "$GRIDCERT_CHECK" {cover,dominate,giant,triangle}.cert {cover,dominate,triangles}/table.csv
expect_status 0
expect_in_stdout 'fewest X 1000000 1000000 rule 1 = 200000799996'
expect_in_stdout 'maxx 1000000 999 rule 1 = 798799604'
expect_in_stdout 'fewest X triangle 1000000 rule 1 = 71429071426'
expect_in_stdout 'fewest X triangle 100 rule 1 = 762'
for rows in 3600 1000 5000; do expect_in_stdout "table of $rows rows: $rows optimal"; done

# A search from nothing is a second opinion on sizes that they hold no board of: by bands, and by each ring.
for size in '40 20' '36 23' '--triangle 57'; do
    read -ra words <<<"$size"
    prints "$("$GRIDCERT" solve "${words[@]}" "${cover[@]}")" \
        "$GRIDCERT" solve "${words[@]}" "${cover[@]}" --set theorem=0
done
