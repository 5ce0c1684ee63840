#!/usr/bin/env bash
# `table`: its files, its limits, and resuming.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table() { "$GRIDCERT" table --quiet "$@"; }
cell() { awk -F, -v l="$2" -v h="$3" -v k="$4" '$1 == l && $2 == h { print $k }' "$1/table.csv"; }

prints 's OPTIMAL table of 20 rows: 20 optimal, 0 undecided' table --length 1..4 --height 1..5 \
    --method sat --format json,markdown,bfile,bfile-antidiagonals -o 'a table'
ln -s 'a table' t
expect_equal "$(head -n 1 t/table.csv)" l,h,run,value,status,lower,upper,method,certificate
grep -qx 3,4,3,7,optimal,7,7,sat,certificates/4x3-run3.cert t/table.csv
expect_equal "$(cell t 4 3 9)" "$(cell t 3 4 9)"
expect_equal "$(find t/certificates -type f | wc -l)" 14
run "$GRIDCERT_CHECK" t/table.csv
expect_last_line 's VERIFIED table of 20 rows: 20 optimal, 0 undecided'

# The terms are those of OEIS A181018 and A181019.
expect_equal "$(<t/bfile.txt)" $'1 1\n2 4\n3 6\n4 9'
expect_equal "$(cut -d ' ' -f 2 t/bfile-antidiagonals.txt | xargs)" '1 2 2 2 4 2 3 4 4 3 4 6 6 6 4'
grep -qxF '| **3** | 2 | 4 | 6 | 7 |' t/table.md
jq -r '.rows[] | [.l, .h, .run, .value, .status, .lower, .upper, .method, .certificate] | join(",")' \
    t/table.json | cmp - <(tail -n +2 t/table.csv)

# Resuming keeps what is true and replaces what is not, whatever its name says.
cp -rL t clean
head -c 60 clean/certificates/4x4-run3.cert >t/certificates/4x4-run3.cert
sed -i 's/run 3 = 7/run 3 = 8/' t/certificates/4x3-run3.cert
cp t/certificates/3x2-run3.cert t/certificates/3x3-run3.cert
"$GRIDCERT" prove 5 4 --method dp -o t/certificates/5x4-run3.cert >/dev/null
: >t/certificates/2x2-run3.cert
echo junk >t/certificates/.gridcert-1-0.tmp
: >t/table.json
run table --length 1..4 --height 1..5 --method sat --threads 3 --json -o t
expect_equal "$(jq -c '[.certificates, .reused]' "$stdout")" '[14,9]'
diff -r clean t/

# A wider range extends the table, in the formats that it had.
run table --length 1..5 --height 1..5 --method sat --json -o t
expect_equal "$(jq -c '[.certificates, .reused]' "$stdout")" '[15,14]'
expect_equal "$(tail -n 1 t/bfile.txt)" '5 16'

refuses 2 'run 3 by method sat' table --length 1..5 --height 1..5 --method sat --run 4 -o t
refuses 2 'run 3 by method sat' table --length 1..5 --height 1..5 --method ilp -o t
sed -i 's/table 1/table 4/' t/manifest.txt
refuses 2 'version 4' table --length 1..5 --height 1..5 --method sat -o t
head -c 24 clean/manifest.txt >t/manifest.txt
table --length 1..5 --height 1..5 --method sat -o t >/dev/null
grep -qx 'length 1..5' t/manifest.txt

for method in ilp dp all; do
    table --length 3..5 --height 4 --run 4 --method $method -o $method >/dev/null
    expect_equal "$(tail -n +2 $method/table.csv | cut -d, -f 8 | sort -u)" "${method/all/dp}"
    expect_equal "$(cell $method 4 4 4)" 12
    "$GRIDCERT_CHECK" $method/table.csv >/dev/null
done

# Out of time, a row holds true bounds and no value, and the next run settles it.
for limit in --time-limit --board-time-limit; do
    rm -rf open
    refuses 3 undecided table --length 7 --height 6..7 --method sat $limit 0.000001 \
        --format json,markdown,bfile -o open
    expect_equal "$(cell open 7 7 4),$(cell open 7 7 5)" ,bounds
    (($(cell open 7 7 6) <= 26 && $(cell open 7 7 7) > 26))
    expect_equal "$(jq '.rows[1].value' open/table.json)" null
    expect_equal "$(<open/bfile.txt)" '# Term 7 is undecided.'
    grep -qF "| $(cell open 7 7 6)..$(cell open 7 7 7) |" open/table.md
    run "$GRIDCERT_CHECK" open/table.csv
    expect_status 3
done
table --length 7 --height 6..7 --method sat -o open >/dev/null
expect_equal "$(<open/bfile.txt)" '7 26'

while IFS='|' read -r message options; do
    read -ra words <<<"$options"
    refuses 2 "$message" capped table "${words[@]}" -o refused
done <<'EOF'
'5..4' is not a range|--length 5..4 --height 1
'0..4' is not a range|--length 0..4 --height 1
'1-4' is not a range|--length 1-4 --height 1
'1..2147483648' is not a range|--length 1 --height 1..2147483648
past the limit of 1000000|--length 1..2147483647 --height 1..2147483647
past the limit of 16777216|--length 5000 --height 5000 --run 4 --method sat
no theorem is stored|--length 4 --height 4 --run 6 --method theorem
no theorem is stored|--length 4 --height 4 --wrap both --method theorem
or else --squares|--length 4
or else --squares|--squares 4 --height 4
start at 1|--squares 1..4 --format bfile-antidiagonals
'0/3' is not a shard|--length 4 --height 4 --shard 0/3
'4/3' is not a shard|--length 4 --height 4 --shard 4/3
'xml' is not csv|--length 4 --height 4 --format json,xml
hold none|--length 1..2 --height 3..4 --format bfile
start at 1|--length 2..4 --height 1..4 --format bfile-antidiagonals
EOF
[[ ! -e refused ]] || fail "a refused table left a folder"
touch file
refuses 4 'cannot make the folder' table --length 2 --height 2 -o file
