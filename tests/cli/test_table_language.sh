#!/usr/bin/env bash
# Tables under statements and goals, of hexagons, and with sizes that have no legal board.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table() { "$GRIDCERT" table --quiet "$@" >/dev/null; }
terms() { cut -d ' ' -f 2 "$1" | xargs; }
column() { tail -n +2 "$1/table.csv" | cut -d, -f "$2" | xargs; }
verdict() { "$GRIDCERT_CHECK" "$1/table.csv" | tail -n 1 || true; }
formats=(--format 'bfile,markdown,json')

# The domination numbers of the triangular grids, OEIS A251419, and the ways to reach them, A297572.
cover=(--rule cover:grid --counts "${formats[@]}")
table --triangles 1..8 "${cover[@]}" -o cover
expect_equal "$(terms cover/bfile.txt)" '1 1 2 3 3 5 6 7'
expect_equal "$(terms cover/bfile-counts.txt)" '1 3 6 26 2 75 89 18'
grep -qxF '| **6** | 5 | 75 |' cover/table.md
expect_equal "$(jq -c '[.version, (.rows[5] | .l, .value, .goal, .grid, .outline)]' cover/table.json)" \
    '[3,6,"5","fewest X","hex","triangle"]'
prints 'c covers the triangles 1..8 fully, for the rule below
c grid hex
c fewest X
c each empty sees 1.. X by grid
s VERIFIED table of 8 rows: 8 optimal, 0 undecided' "$GRIDCERT_CHECK" cover/table.csv
for shard in 1 2; do table --triangles 1..8 "${cover[@]}" --shard $shard/2 -o part$shard; done
"$GRIDCERT" merge part1 part2 -o joined >/dev/null
diff -r cover joined
run "$GRIDCERT" table --triangles 1..9 --rule 'grid hex' --rule cover:grid -o joined
expect_in_stdout '9 certificates, 8 of them from an earlier run'

# A parallelogram under the same rule is another puzzle, and so is another goal.
refuses 2 'holds a table of triangles' table --squares 1..8 --rule 'grid hex' --rule cover:grid -o cover
refuses 2 'holds a table' table --triangles 1..8 --rule 'each empty sees 1.. X by grid' -o cover
table --squares 1..3 --rule 'grid hex' --rule cover:grid -o rhombi
expect_equal "$(column rhombi 11-)" 'hex hex hex'
refuses 1 conflict "$GRIDCERT" merge cover rhombi -o refused
cp rhombi/certificates/2x2-* joined/certificates/2x2-*
refuses 1 'another board' "$GRIDCERT" merge joined -o refused

refuses 2 'or else --squares or --triangles' table --squares 2 --triangles 2 -o never
refuses 2 'does not wrap' table --triangles 2 --wrap both -o never
refuses 2 '4097 is past the limit of 4096' table --triangles 1..4097 -o never
refuses 2 'drawn on squares' table --triangles 2 --rule kings -o never
refuses 2 'past the limit of 63 bits' table --squares 2000000000 --rule 'most 5 X' -o never
refuses 2 "'most X'" table --squares 2 --rule cover:grid --blanks -o never
refuses 2 "'most X'" "$GRIDCERT" merge cover --blanks -o never
[[ ! -e never ]] || fail 'a refused table has a folder'

# Of the 6 cells of a triangle of side 3, two must be blank, since none lies on all three sides.
table --triangles 3 --blanks --format bfile -o lines
expect_equal "$(column lines 4), $(terms lines/bfile.txt)" '4, 2'

table --squares 8 --rule cover:knight "${formats[@]}" -o knights
expect_equal "$(column knights 4-7), $(terms knights/bfile.txt)" '12,optimal,12,12, 12'
expect_equal "$(jq -r '.rows[0].value' knights/table.json)" 12
grep -qxF '| **8** | 12 |' knights/table.md
[[ $("$GRIDCERT_CHECK" knights/certificates/*) == *'= 12' ]] || fail 'the certificate has another value'

# agrees CERTIFICATES OPTION...: a table of nine rows needs so many, and has the values of `prove`.
agrees() {
    rm -rf nine
    table --length 2..4 --height 2..4 "${@:2}" -o nine
    expect_equal "$(find nine/certificates -type f | wc -l)" "$1"
    "$GRIDCERT_CHECK" nine/table.csv >/dev/null
    while IFS=, read -r l h _ value _; do
        expect_equal "$("$GRIDCERT" prove -q "$l" "$h" "${@:2}")" "s OPTIMAL $value"
    done < <(tail -n +2 nine/table.csv)
}
printf '%s\n' 'grid hex' 'turn none' 'X X' >pair.rule
printf '%s\n' 'grid hex' 'turn rotate' 'X X .' ' . . X' >hook.rule
agrees 9 --rule pair.rule
agrees 9 --rule hook.rule
agrees 6 --rule 'grid hex' --rule attack:grid --wrap both
# These have patterns on the longer wraps alone.
agrees 6 --rule apart:king --wrap both
agrees 9 --rule cover:grid --wrap height

# One cell has no neighbour. The table is in version 3 just for that size.
run "$GRIDCERT" table --squares 1..3 --rule total:grid --blanks --counts "${formats[@]}" -o total
expect_status 0
expect_last_line 's OPTIMAL table of 3 rows: 2 optimal, 1 infeasible, 0 undecided'
expect_in_stderr 'a file for the OEIS has 0 for 1 size with no legal board'
expect_equal "$(verdict total)" 's VERIFIED table of 3 rows: 2 optimal, 1 infeasible, 0 undecided'
expect_equal "$(sed -n 2p total/table.csv | cut -d, -f 4-7,10)" ,infeasible,,,0
expect_equal "$(terms total/bfile.txt)" '0 2 3'
expect_equal "$(jq -c '[.version, (.rows[0] | .status, .value, .lower, .upper, .blanks, .count)]' \
    total/table.json)" '[3,"infeasible",null,null,null,null,"0"]'
grep -qxF '| **1** | none | 0 |' total/table.md
run "$GRIDCERT_CHECK" total/certificates/1x1-*
expect_status 0
expect_last_line 's VERIFIED most X 1 1 rule 1 = none'
"$GRIDCERT" merge total --json -o again >summary 2>/dev/null
expect_equal "$(jq -c '[.status, .infeasible]' summary)" '["optimal",1]'
diff -r total again
table --squares 2..3 --rule total:grid -o again
expect_equal "$(head -n 1 again/manifest.txt)" 'gridcert table 2'

"$GRIDCERT" theorem -q --rule total:grid --width 1 -o row.cert >/dev/null
for method in auto theorem; do
    table --length 1..4 --height 1 --theorem row.cert --method $method -o $method
    expect_equal "$(verdict $method)" 's VERIFIED table of 4 rows: 3 optimal, 1 infeasible, 0 undecided'
done

# Rows with no board yet lack a bound. A merge keeps the better row, and resuming settles the rest.
exact=(--rule 'each cell sees 1 X by grid' --rule 'fewest X - 2 empty' "${formats[@]}")
refuses 3 undecided table --squares 6..7 "${exact[@]}" --time-limit 0.000001 -o open
expect_equal "$(jq -c '.rows[0] | [.status, .value, .upper]' open/table.json)" '["bounds",null,null]'
expect_equal "$(verdict open)" 's BOUNDS table of 2 rows: 0 optimal, 2 undecided'
run "$GRIDCERT_CHECK" open/certificates/6x6-*
expect_status 3
[[ $(tail -n 1 "$stdout") == 's BOUNDS '*' none' ]] || fail 'expected a missing bound'
table --squares 6..7 "${exact[@]}" -o closed 2>/dev/null
expect_equal "$(column closed 4,5)" '-36,optimal ,infeasible'
"$GRIDCERT" merge closed open -o first >/dev/null 2>&1
"$GRIDCERT" merge open closed -o second >/dev/null 2>&1
diff -r closed first
diff -r closed second

# With no seals, each file is known by its form.
rm {open,closed,cover,total}/.gridcert-seals
for folder in open closed; do table --squares 6..7 "${exact[@]}" -o $folder 2>/dev/null; done
diff -r first open
table --triangles 1..8 "${cover[@]}" -o cover
table --squares 1..3 --rule total:grid -o total 2>/dev/null
echo 'c my note' >>cover/manifest.txt
refuses 2 'has been edited' table --triangles 1..8 "${cover[@]}" -o cover
