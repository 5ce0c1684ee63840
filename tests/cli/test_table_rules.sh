#!/usr/bin/env bash
# Tables of other rules and wraps, of squares and of blanks.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table() { "$GRIDCERT" table --quiet "$@" >/dev/null; }
terms() { cut -d ' ' -f 2 "$1" | xargs; }

# The domination numbers of the square grids, OEIS A104519.
table --squares 1..6 --rule dominate:grid --blanks --format bfile,markdown,json -o grid
expect_equal "$(terms grid/bfile.txt)" '1 2 3 4 7 10'
grep -qxF '| **5** | 7 |' grid/table.md
expect_equal "$(jq -c '[.version, (.rows[4] | .run, .value, .blanks)]' grid/table.json)" \
    '[2,null,"18","7"]'
expect_equal "$(sed -n 6p grid/table.csv | cut -d, -f 1-4)" 5,5,,18
prints 'c covers the squares 1..6 fully, for the rule below
c pattern 3 3 .*. *X* .*.
s VERIFIED table of 6 rows: 6 optimal, 0 undecided' "$GRIDCERT_CHECK" grid/table.csv

# Shards join into the same folder, and the rule may be spelled another way.
printf '%s\n' '.*.' '*X*' '.*.' >plus.txt
for shard in 1 2; do
    table --squares 1..6 --rule plus.txt --shard $shard/2 --format bfile,markdown,json -o part$shard
done
"$GRIDCERT" merge part1 part2 --blanks -o joined >/dev/null
diff -r grid joined
sed -i 's/$/\r/' joined/manifest.txt
table --squares 1..6 --rule plus.txt -o joined
expect_equal "$(terms joined/bfile.txt)" '1 2 3 4 7 10'

refuses 2 'holds a table of the rule in its manifest' table --squares 1..6 --rule kings -o grid
refuses 2 'holds a table' table --squares 1..6 --rule plus.txt --wrap both -o grid
table --squares 1..6 --rule kings -o kings
refuses 1 conflict "$GRIDCERT" merge grid kings -o refused

# Another rule's true certificate is refused by both commands, and replaced on resuming.
cp kings/certificates/2x2-*.cert joined/certificates/2x2-*.cert
sed -i 's/^2,2,,2,optimal,2,2,[a-z]*/2,2,,1,optimal,1,1,all/' joined/table.csv
refuses 1 'another board' "$GRIDCERT" merge joined -o refused
run "$GRIDCERT_CHECK" joined/table.csv
expect_status 1
expect_in_stdout 'another rule'
rm joined/table.csv
table --squares 1..6 --rule plus.txt -o joined
cmp grid/table.csv joined/table.csv

# shares CERTIFICATES OPTION...: a table of four rows needs this many.
shares() {
    rm -rf four
    table --length 3..4 --height 3..4 "${@:2}" -o four
    expect_equal "$(find four/certificates -type f | wc -l)" "$1"
    "$GRIDCERT_CHECK" four/table.csv >/dev/null
}
printf '%s\n' 'turn none' XX >pair.txt
shares 4 --rule pair.txt
shares 3 --rule knights
shares 4 --wrap length
shares 3 --wrap both
expect_equal "$(cut -d, -f 3,10 four/table.csv | uniq | xargs)" 'run,wrap 3,both'

# A rule file that spells out a run gives that run's table, in version 1.
printf '%s\n' XXX '' X.. .X. ..X >three.txt
table --length 1..4 --height 1..4 --rule three.txt -o spelled
table --length 1..4 --height 1..4 -o classic
diff -r classic spelled
expect_equal "$(head -n 1 classic/manifest.txt)" 'gridcert table 1'

# The ways to place the most knights, OEIS A289203. Counts are added to a table, and then stay.
table --squares 1..5 --rule knights --format bfile -o knights
table --squares 1..5 --rule knights --counts -o knights
table --squares 1..6 --rule knights --format json,markdown -o knights
expect_equal "$(terms knights/bfile.txt), $(terms knights/bfile-counts.txt)" \
    '1 4 5 8 13 18, 1 1 2 6 1 2'
expect_equal "$(jq -r '.rows[3].count' knights/table.json)" 6
grep -qxF '| **4** | 8 | 6 |' knights/table.md
"$GRIDCERT_CHECK" knights/table.csv >/dev/null
"$GRIDCERT" merge knights -o counted >/dev/null
diff -r knights counted
sed -i '/^4,4,/s/6$/7/' counted/table.csv
refuses 1 'count is' "$GRIDCERT" merge counted -o forged
run "$GRIDCERT_CHECK" counted/table.csv
expect_status 1
refuses 2 'only the method dp counts' table --squares 2 --counts --method sat -o never

# A row that lacks its count is undecided for both commands.
refuses 3 'no count' table --squares 30 --counts --run 2 --time-limit 0.000001 -o uncounted
expect_equal "$(tail -n 1 uncounted/table.csv | cut -d, -f 4,10)" 225,

# Long boards rest on the strip of their width, either way round, and agree with the DP.
printf 'turn none\nXXX\n.X.\n' >tee.txt
table --length 127..140 --height 3 --rule tee.txt -o long
table --length 5 --height 127..140 --rule tee.txt -o tall
for folder in long tall; do
    expect_equal "$(grep -c ',theorem,' $folder/table.csv)" 13
    run "$GRIDCERT_CHECK" $folder/table.csv
    expect_status 0
done
prints "$(tail -n 1 long/table.csv | cut -d , -f 4)" "$GRIDCERT" maxx 140 3 --rule tee.txt --method dp

# Under this rule a board of height 1 has a legal placement only if it is shorter than 3.
printf 'turn none\n+++\n*..\n' >ledge
table --length 1..3 --height 1 --rule ledge -o ledges
expect_equal "$(cut -d, -f 5 ledges/table.csv | xargs)" 'status optimal optimal infeasible'

# Each row of 440 cells holds its Xs in 221 ways, and 221^440 has 1,032 digits.
printf 'turn none\nXX\n' >across
run table --squares 2 --rule across --counts --format bfile -o few
[[ ! -s $stderr ]] || fail 'a notice for short terms'
refuses 0 'a term of 1032 digits' table --squares 440 --rule across --counts --format bfile -o many
