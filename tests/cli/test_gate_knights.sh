#!/bin/bash
# The gate derives the theorem for `knights` on the spot, or is given it.
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/cli/lib.sh
source "$here/lib.sh"
# shellcheck source=tests/cli/gate_rule.sh
source "$here/gate_rule.sh"

"$GRIDCERT" theorem --rule knights -o knights.cert >/dev/null
solver=(--theorem knights.cert)
rule=(--rule knights)
passes_gridcert --random 20
expect_in_stdout 'derived and checked just now'

rule=(--theorem knights.cert)
passes_gridcert_with_boards --max-side 9 --random 0
catches_faults '3 3' '2 2'
expect_equal "$(grep -c '^X\.\.$' values/problem.md)" 1
"$GRIDCERT_CHECK" values/certificates/theorem.cert >/dev/null

# The known formula, typed apart from gridcert, passes; without its exceptions it does not.
cat >formula.sh <<'END'
read -r l h
[ "$l" -ge "$h" ] || { t=$l; l=$h; h=$t; }
case $1$h in
narrow1) echo "$l" ;;
narrow2) echo $((l / 4 * 4 + (l % 4 > 2 ? 2 : l % 4) * 2)) ;;
*) echo $(((l * h + 1) / 2)) ;;
esac
END
gate -- sh formula.sh narrow
expect_last_line 's PASSED'
gate -- sh formula.sh wide
expect_last_line 's FAILED'

prints 's VALID' "$GRIDCERT" validate maxx "${rule[@]}" --quiet <<<'2147483647 5'
refuses 1 'from 1 to 100, not 101' "$GRIDCERT" validate maxx "${rule[@]}" --with-board <<<'101 5'
refuses 2 'rule' "$GRIDCERT" gate maxx "${rule[@]}" --run 4 -- true
refuses 2 'wrap' "$GRIDCERT" gate maxx "${rule[@]}" --wrap both -- true
