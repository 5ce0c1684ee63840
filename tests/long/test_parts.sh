# shellcheck shell=bash
# Run 4 by parts: the published squares (OEIS A181023), each with a certificate.
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"

side=0
for value in 1 4 9 12 18 26 36 44 56 68; do
    side=$((side + 1))
    run "$GRIDCERT" prove $side $side --run 4 --method dp -o square.cert
    expect_status 0
    expect_last_line "s OPTIMAL $value"
    prints "s VERIFIED maxx $side $side run 4 = $value" "$GRIDCERT_CHECK" square.cert
done

"$GRIDCERT" prove 10 10 --run 4 --method dp --threads 1 -o again.cert >/dev/null
cmp square.cert again.cert

# Run 3 goes to parts only as a shape. The value is from A181018.
for _ in {1..12}; do echo '............#'; done >square.txt
run "$GRIDCERT" prove --shape square.txt --method dp -o shape.cert
expect_last_line 's OPTIMAL 74'
grep -qx 'proof parts' shape.cert
