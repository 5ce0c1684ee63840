#!/usr/bin/env bash
# What release 2 stored opens whole, and the C examples of both releases build and run unchanged.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
cp -r "$GRIDCERT_SOURCE_DIR/tests/release2/." .

# example NAME SHA-256 LAST_LINE. The hash is that of the released file.
example() {
    local source=$GRIDCERT_SOURCE_DIR/examples/$1.c
    expect_equal "$(sha256sum <"$source")" "$2  -"
    cc ${GRIDCERT_SANITIZE:+-fsanitize="$GRIDCERT_SANITIZE"} -Werror -I"$GRIDCERT_SOURCE_DIR/include" \
        "$source" -L"$GRIDCERT_BUILD_DIR" -lgridcert -Wl,-rpath,"$GRIDCERT_BUILD_DIR" -o example
    run ./example
    expect_status 0
    expect_last_line "$3"
}
example prove d997f1eb4e9d43c910843e0c85f1d29d44020c5e715fe0f102b991d41a600357 'verified: maxx 9 9 run 3 = 42'
example rule 3093a08525055b9337e09925f3257f3226c5b1b276dbd282ff799cfeadae8d7d 'verified: maxx 6 6 rule 6 wrap both = 18'

for certificate in certificates/*.cert; do "$GRIDCERT_CHECK" "$certificate" | tail -n 1; done |
    diff - certificates/verdicts.txt
prints 750000 "$GRIDCERT" maxx 1000 1000 --theorem theorem.cert

mkdir tables/resting/certificates # Release 2 wrote it empty, and git keeps no empty folder.
cp -r tables before
for table in counted resting; do "$GRIDCERT_CHECK" "tables/$table/table.csv" >/dev/null; done
run "$GRIDCERT" table --squares 2..4 --rule kings --wrap both --counts --format json,bfile -o tables/counted
expect_in_stdout '3 certificates, 3 of them from an earlier run'
"$GRIDCERT" table --length 30..32 --height 30..31 --theorem theorem.cert -o tables/resting >/dev/null
diff -r -x .gridcert-seals before tables
run "$GRIDCERT" merge tables/shard{1,2} -o merged
expect_last_line 's OPTIMAL table of 3 rows: 3 optimal, 0 undecided'

prints 's OPTIMAL 26' "$GRIDCERT" merge work/shard{1,2} -o merged.cert
prints 's VERIFIED maxx 6 6 run 4 = 26' "$GRIDCERT_CHECK" merged.cert
run "$GRIDCERT" prove 6 6 --run 4 --work work/shard1 --shard 1/2
expect_in_stdout 'finished cases: 0 new, and 8 from an earlier run'
"$GRIDCERT" theorem -q --rule block:2x2 --work work/theorem -o again.cert >/dev/null
prints 750000 "$GRIDCERT" maxx 1000 1000 --theorem again.cert
