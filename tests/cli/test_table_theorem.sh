#!/usr/bin/env bash
# Tables that cite a theorem, or rest on one. Only cheap theorems are verified here.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table() { "$GRIDCERT" table --quiet "$@" >/dev/null; }

giant=(table --length 2147483646..2147483647 --height 2147483647 --format json --json)
"$GRIDCERT" "${giant[@]}" -o t >/dev/null
expect_equal "$(jq -c '.rows[1] | [.value, .method]' t/table.json)" '["2305843007066210306","theorem"]'
cmp t/theorem.cert "$GRIDCERT_SOURCE_DIR/models/theorem.cert"
cp -r t clean
"$GRIDCERT" merge t -o merged >/dev/null
diff -r clean merged

cited=t/certificates/2147483647x2147483647-run3.cert
for edit in s/0306/0307/ 's/theorem ./theorem g/' /^end/d "\$a end"; do
    sed -i "$edit" $cited
    refuses 1 "$cited: line" "$GRIDCERT" merge t -o refused
    run "$GRIDCERT" "${giant[@]}" -o t
    expect_equal "$(jq .reused "$stdout")" 1
    diff -r clean t
done

echo 'c edited' >>t/theorem.cert
refuses 1 'is not the theorem' "$GRIDCERT" merge t -o refused
refuses 2 't/theorem.cert has been edited' "$GRIDCERT" "${giant[@]}" -o t
truncate -s 1000 t/theorem.cert
"$GRIDCERT" "${giant[@]}" -o t >/dev/null
diff -r clean t

sed -i 's/$/\r/' $cited
"$GRIDCERT" merge t -o from-windows >/dev/null
cmp clean/table.csv from-windows/table.csv

# Past the time limit the theorem settles what is left, the small boards too.
table --length 1..60 --height 1..60 --time-limit 0.000001 -o late
tail -n +2 late/table.csv | cut -d, -f 1,2 | "$GRIDCERT" maxx |
    cmp - <(tail -n +2 late/table.csv | cut -d, -f 4)

# Many rows have no file each, in shards too.
squares=(--squares 1..10000 --run 2 --format bfile)
table "${squares[@]}" -o two
expect_equal "$(tail -n 1 two/bfile.txt) $(ls two/certificates)" '10000 25000000 '
prints 'c covers the squares 1..10000 fully, for run 2
s VERIFIED table of 10000 rows: 10000 optimal, 0 undecided' "$GRIDCERT_CHECK" two/table.csv
for shard in 1 2; do table "${squares[@]}" --shard $shard/2 -o part$shard; done
"$GRIDCERT" merge part1 part2 -o joined >/dev/null
diff -r two joined
sed -i 's/25000000/25000001/g' part2/table.csv
refuses 1 'conflict: part2/table.csv' "$GRIDCERT" merge part1 part2 -o forged

mkdir mine
echo 'my own' >mine/theorem.cert
refuses 2 'mine has a theorem.cert' table "${squares[@]}" -o mine
table --squares 1..3 --run 2 -o mine
expect_equal "$(<mine/theorem.cert)" 'my own'

# A user's theorem, here for the widths 1 and 2 alone, gives the rows that it covers.
narrow=$GRIDCERT_SOURCE_DIR/tests/fixtures/format1/theorem.cert
table --length 3..4 --height 2..3 --theorem "$narrow" -o own
expect_equal "$(cut -d, -f 4,9 own/table.csv | tail -n 2 | xargs)" \
    '6,theorem.cert 7,certificates/4x3-run3.cert'
cmp "$narrow" own/theorem.cert
"$GRIDCERT_CHECK" own/table.csv >/dev/null
"$GRIDCERT" merge own -o own-merged >/dev/null
diff -r own own-merged
refuses 2 'give that theorem again' table --length 3..4 --height 2..3 -o own
refuses 2 'rule' table --squares 3 --run 4 --theorem "$narrow" -o refused
refuses 2 'only on a plane' table --squares 3 --wrap both --theorem "$narrow" -o refused
echo 'c edited' >>own/theorem.cert
refuses 1 'is not the theorem' "$GRIDCERT" merge own -o own-merged
