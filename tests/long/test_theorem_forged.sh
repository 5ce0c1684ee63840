#!/usr/bin/env bash
# Forgeries of the ring, each made by one change to the stored theorem. Those that need no pass
# over the ring are in tests/forged.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

{
    printf 'gridcert certificate 1\nclaim theorem widths 22 2147483647\n'
    sed -n '/^ring /,$p' "$GRIDCERT_SOURCE_DIR/models/theorem.cert"
} >ring.cert
from=$(awk '$1 == "ring" { print $3 }' ring.cert)

# rejects REASON PROGRAM: the checker gives that reason once awk has rewritten the ring.
rejects() {
    awk -v from="$from" "$2 { print }" ring.cert >forged.cert
    run "$GRIDCERT_CHECK" forged.cert
    expect_status 1
    expect_in_stdout "$1"
}

# shellcheck disable=SC2016 # the dollars are awk's
{
    # A corner that real rings pass through is removed from the list.
    rejects 'neither listed nor pruned' '$1 == "entries" { print $1, $2 - 1; getline; $1 = "" }'
    rejects 'neither listed nor pruned' '$1 == "potential" { print; getline; $1 += 1000 }'
    rejects 'a score on the ring passes' 'NF == 24 { gsub(/-?[0-9]+/, 8000) }'
    rejects 'do not have the period' '$1 == "ring" { $3 = 22 }'
    # A higher threshold prunes more, and proves less.
    rejects 'the ring gives the bound 245' '$1 == "threshold" { $2 = 241 }'
    rejects 'the ring gives the bound 244' \
        '$0 == "board 22 22 = 244" { $5--; print; getline; sub(/X/, ".") }'
    rejects 'the seam is false' '$1 == "repeat-rows" { $2 = 0 }'
    rejects "the case $from by 30 is missing" \
        '$1 == "board" { skip = $2 == from && $3 == 30 } skip { next }'
}
