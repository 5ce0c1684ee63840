# shellcheck shell=bash
# Boards that fall into many parts.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# OR-Tools' CP-SAT finds the same maximum.
holes=$GRIDCERT_SOURCE_DIR/tests/bench/shapes/holes100-50.txt
prints 's OPTIMAL 3515' "$GRIDCERT" prove --shape "$holes" --method dp --quiet -o holes.cert
run "$GRIDCERT_CHECK" holes.cert
expect_last_line 's VERIFIED shape 100 100 run 3 = 3515'
grep -q '^fill ' holes.cert

# 25 squares of side 7, each of which holds 26 (OEIS A181018).
for _ in {1..5}; do
    printf '.......#.......#.......#.......#.......\n%.0s' {1..7}
    echo '#'
done >islands.txt
prints 's OPTIMAL 650' "$GRIDCERT" prove --shape islands.txt --method dp --quiet -o islands.cert
expect_equal "$(grep -c '^part 49$' islands.cert)" 25
