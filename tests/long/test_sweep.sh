#!/usr/bin/env bash
# Where narrow bands are tiny, the rounds still widen by steps, and do not leap to the whole board.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

# OEIS A375601.
prints 's OPTIMAL 65' "$GRIDCERT" prove 17 17 --rule dominate:grid --wrap length --blanks \
    --method dp --memory-limit 256 --quiet -o cylinder.cert
