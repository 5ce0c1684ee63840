#!/usr/bin/env bash
# Programs, certificates and tables of release 1 keep working.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
release=$GRIDCERT_SOURCE_DIR/tests/release1

# layout INCLUDE_FOLDER: release 1's structs and constants, as those headers define them.
layout() {
    cc -I"$1" layout.c -o layout
    ./layout
}
bash "$release/layout.sh" "$release"/include/gridcert/*.h >layout.c
layout "$release/include" >released.txt
layout "$GRIDCERT_SOURCE_DIR/include" | diff released.txt -
for line in 'gridcert_options.cancelled ' 'gridcert_result.upper 8 8' 'GRIDCERT_METHOD_ALL 5'; do
    grep -q "^$line" released.txt || fail "the layout lacks $line"
done

# Every function keeps its symbol, and its prototype, which C refuses to see declared in two ways.
cc -E -P -I"$release/include" "$release/include/gridcert/gridcert.h" | tr '\n;' ' \n' |
    sed -nE 's/.*visibility\("default"\)\)\) (.*)/\1;/p' >prototypes.h
cc -fsyntax-only -I"$GRIDCERT_SOURCE_DIR/include" -include gridcert/gridcert.h -x c prototypes.h
nm -D --defined-only "$GRIDCERT_BUILD_DIR/libgridcert.so.1" | awk '{ print $3 }' | sort >exported
grep -oE 'gridcert_[a-z_]+\(' prototypes.h | tr -d '(' | sort >released
grep -qx gridcert_prove released || fail "the prototypes were not read"
prints '' comm -23 released exported

cc ${GRIDCERT_SANITIZE:+-fsanitize="$GRIDCERT_SANITIZE"} -I"$release/include" "$release/client.c" \
    "$GRIDCERT_BUILD_DIR/libgridcert.so.1" -Wl,-rpath,"$GRIDCERT_BUILD_DIR" -o client
prints "$(<"$release/client.out")" ./client

hash=$(sha256sum <"$GRIDCERT_SOURCE_DIR/models/theorem.cert")
expect_in_stdout "${hash%% *}"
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
