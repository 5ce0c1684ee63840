#!/bin/bash
# The gate and packages for run 4, from its stored theorem.
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/cli/lib.sh
source "$here/../cli/lib.sh"
# shellcheck source=tests/cli/gate_rule.sh
source "$here/../cli/gate_rule.sh"

rule=(--run 4)
solver=(--run 4)
passes_gridcert --random 100
passes_gridcert_with_boards --max-side 40 --random 0
catches_faults '23 23' '15 15'

# The three exceptions to the crystal, and each of the 144 classes at both ends, are tests.
for exception in '13 12|12 13' '14 12|12 14' '15 15'; do grep -qrxE "$exception" values/test; done
classes() { cat values/test/*.in | awk "$1"' { print $1 % 12, $2 % 12 }' | sort -u | wc -l; }
# shellcheck disable=SC2016 # The fields are awk's.
expect_equal "$(classes '$1 > 15 && $2 > 15 && $1 + $2 < 60') $(classes '$1 > 2e9 && $2 > 2e9')" '144 144'

cc -O1 -o solution boards/solution.c
gate --with-board -- ./solution
expect_last_line 's PASSED'
