#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

for method in auto dp sat ilp all; do
    run "$GRIDCERT" prove 7 7 --method "$method" -o cert
    expect_status 0
    expect_last_line 's OPTIMAL 26'
    expect_in_stdout 'checked in'
    expect_equal "$(grep -vc '^c ' "$stdout")" 1
    prints 's VERIFIED maxx 7 7 run 3 = 26' "$GRIDCERT_CHECK" cert
    for threads in 1 3; do
        prints "$(<cert)" "$GRIDCERT" prove 7 7 --method "$method" --threads "$threads" -o -
        expect_in_stderr 's OPTIMAL 26'
    done
done
prints 's OPTIMAL 42' "$GRIDCERT" prove 9 9 --quiet
run "$GRIDCERT" prove 4 4 --method sat --json
expect_in_stdout '"attempts": [{"method": "sat", "lower": "9", "upper": "9", "checked": true'

printf '.X..\n.#\n....\n' >shape
run "$GRIDCERT" prove --shape shape --method all -o cert
value=$(sed -n 's/^s OPTIMAL //p' "$stdout")
run "$GRIDCERT_CHECK" cert
expect_last_line "s VERIFIED shape 4 3 run 3 = $value"

run "$GRIDCERT" prove 2147483647 2147483647 -o cert
expect_last_line 's OPTIMAL 2305843007066210306'
hash=$(sha256sum <"$GRIDCERT_SOURCE_DIR/models/theorem.cert")
expect_equal "$(sed -n 3p cert)" "proof theorem ${hash%% *}"
refuses 2 'only rectangles on a plane' "$GRIDCERT" prove --shape shape --method theorem

# expect_bounds VALUE: the last run ended in bounds around VALUE, which `cert` proves.
expect_bounds() {
    expect_status 3
    local verdict lower upper
    read -r _ verdict lower upper < <(tail -n 1 "$stdout")
    [[ $verdict == BOUNDS && $lower -le $1 && $1 -le $upper ]] || fail "no bounds around $1"
    run "$GRIDCERT_CHECK" cert
    expect_in_stdout "between $lower $upper"
    rm cert
}

for method in dp sat ilp all; do
    run "$GRIDCERT" prove 40 40 --method "$method" --time-limit 0.2 -o cert
    expect_in_stdout 'the best board found'
    expect_bounds 802
done
for method in dp sat ilp; do
    run "$GRIDCERT" prove 31 31 --method "$method" --memory-limit 1 --time-limit 1 -o cert
    expect_bounds 482
done

for signal in INT TERM XCPU; do
    "$GRIDCERT" prove 20 20 --method sat -o cert >"$stdout" 2>"$stderr" &
    await_handlers $!
    kill -s "$signal" $!
    status=0
    wait $! || status=$?
    expect_in_stderr interrupted
    expect_bounds 202
done

run capped "$GRIDCERT" prove 2147483647 2147483647 --method dp -o cert
expect_status 3
expect_in_stdout 'wrote a certificate'
run "$GRIDCERT_CHECK" cert
expect_in_stdout 's BOUNDS maxx 2147483647 2147483647'

# Giant boards whose bounds meet have small certificates, with or without a theorem.
for method in auto dp; do
    prints 's OPTIMAL 800000000000' "$GRIDCERT" prove 1000000 1000000 --run 5 --method "$method" \
        --quiet -o "giant-$method"
    prints 's VERIFIED maxx 1000000 1000000 run 5 = 800000000000' "$GRIDCERT_CHECK" "giant-$method"
done

# Islands far apart are the prover's work, however large the board that they are drawn on.
sea=$(printf '#%.0s' {1..17})
printf '%s\n' "...$sea"{,,} "$sea###"{,,,,,,,,,,,,,} "$sea..."{,,} >islands
run "$GRIDCERT" prove --shape islands --run 2
expect_last_line 's OPTIMAL 8'

# A theorem bounds a shape. Run 3's is cited; of run 2's, the certificate holds what it needs.
row=$(printf '.%.0s' {1..99})
{ echo "#$row" && for _ in {1..99}; do echo ".$row"; done; } >corner
prints 's OPTIMAL 5002' "$GRIDCERT" prove --shape corner --quiet -o corner3
expect_equal "$(tail -n 3 corner3)" $'proof rectangle\nproof theorem '"${hash%% *}"$'\nend'
prints 's OPTIMAL 2500' "$GRIDCERT" prove --shape corner --run 2 --quiet -o corner2
! grep -q 'proof theorem' corner2 || fail "the certificate cites a file"
run "$GRIDCERT_CHECK" corner2
expect_last_line 's VERIFIED shape 100 100 run 2 = 2500'

# But not under a +: here a hole cancels a copy, and the shape holds more than its rectangle.
printf 'turn none\n+X\n' >plus.rule
"$GRIDCERT" theorem --rule plus.rule --width 1 --quiet -o plus.cert >/dev/null
printf '.#%.0s' {1..600} >comb
prints 1 "$GRIDCERT" maxx 1200 1 --theorem plus.cert
prints 600 "$GRIDCERT" maxx --shape comb --theorem plus.cert

# A failed write is exit 4, claims nothing, and leaves the old file.
"$GRIDCERT" prove 3 3 -q -o cert >/dev/null
old=$(<cert)
refuses 4 'cannot write absent/cert' "$GRIDCERT" prove 5 5 -o absent/cert
# shellcheck disable=SC2016
refuses 4 'File too large' bash -c 'ulimit -f 1; "$0" prove 11 100 -o cert' "$GRIDCERT"
expect_stdout ''
expect_equal "$(<cert) $(compgen -G '.gridcert-*' || true)" "$old "
