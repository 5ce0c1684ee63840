#!/usr/bin/env bash
# The strongest theorem stays, under the name that was asked for.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Memory ends this rule's strips, so the limit sets how many widths are solved.
open=("$GRIDCERT" theorem --rule dominate:grid -q)
refuses 3 memory "${open[@]}" --memory-limit 2 -o weak.cert
cp weak.cert kept.cert
refuses 3 memory "${open[@]}" --memory-limit 4 -o kept.cert
! cmp -s weak.cert kept.cert || fail 'the stronger theorem was not kept'
cp kept.cert strong.cert

refuses 3 'kept.cert stays as it is' "${open[@]}" --memory-limit 2 -o kept.cert
refuses 0 'kept.cert stays as it is' "${open[@]}" --width 2 -o kept.cert
refuses 2 'about other boards' "${open[@]}" --width 30 -o kept.cert
refuses 2 'about another rule' "$GRIDCERT" theorem --rule knights -o kept.cert
cmp kept.cert strong.cert

# A false claim of more widths keeps nothing out.
sed -i 's/widths [0-9]*$/widths 70/' kept.cert
refuses 3 memory "${open[@]}" --memory-limit 2 -o kept.cert
cmp kept.cert weak.cert
expect_equal "$(echo *)" 'kept.cert strong.cert weak.cert'
