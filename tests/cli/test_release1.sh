#!/usr/bin/env bash
# Certificates and tables of release 1 keep working.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
release=$GRIDCERT_SOURCE_DIR/tests/release1

hash=$(sha256sum <"$GRIDCERT_SOURCE_DIR/models/theorem.cert")
grep -q "${hash%% *}" "$release/tables/cited/certificates/20x20-run3.cert" || fail "not cited"

for certificate in "$GRIDCERT_SOURCE_DIR"/tests/fixtures/format1/*.cert; do
    [[ $certificate == */citation.cert ]] && continue # The long tests verify the theorem.
    run "$GRIDCERT_CHECK" "$certificate"
    [[ $(tail -n 1 "$stdout") =~ ^s\ (VERIFIED|BOUNDS) ]] || fail "$certificate is not verified"
done

cp -r "$release/tables/." .
verified='s VERIFIED table of 6 rows: 6 optimal, 0 undecided'
run "$GRIDCERT_CHECK" whole/table.csv
expect_last_line "$verified"

# Resuming keeps the certificates that are there, and makes the one that is not.
cp -r whole resumed
rm resumed/table.csv resumed/certificates/5x5-run4.cert
"$GRIDCERT" table --length 3..5 --height 4..5 --run 4 --format json -o resumed >/dev/null
cmp {whole,resumed}/certificates/5x4-run4.cert
cmp {whole,resumed}/table.csv
jq -e --slurpfile new resumed/table.json '. as $old | $new[0] | contains($old)' whole/table.json \
    >/dev/null
run "$GRIDCERT_CHECK" resumed/table.csv
expect_last_line "$verified"

"$GRIDCERT" merge shard1 shard2 -o merged >/dev/null
diff -r {whole,merged}/certificates
cmp {whole,merged}/table.csv

cp "$GRIDCERT_SOURCE_DIR/models/theorem.cert" cited
"$GRIDCERT" table --length 20..21 --height 20 -o cited >/dev/null
diff -r {"$release/tables/",}cited/certificates
cmp {"$release/tables/",}cited/table.csv
