# shellcheck shell=bash
# shellcheck disable=SC2016 # Messages quote with backticks.
# gridcert-check on tables: each cell is held against a certificate, however the table was saved.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir -p table/c
cp "$GRIDCERT_SOURCE_DIR/tests/fixtures/format1/theorem.cert" table/
certificate() { printf '%s\n' 'gridcert certificate 1' "${@:2}" end >"table/c/$1"; }
certificate 3x1 'claim maxx 3 1 run 3 = 2' witness XX. 'proof profile' 'tile 0 0 1 3 rows' '2 2 1'
certificate open 'claim maxx 4 1 run 3 between 2 3' witness XX.. 'proof trivial'
certificate false 'claim maxx 3 1 run 3 = 1' witness X.. 'proof trivial'
certificate shape 'claim shape 3 1 run 3 = 1' '.##' witness 'X##' 'proof trivial'
certificate long 'claim maxx 2147483647 2 run 3 = 2863311530' \
    "proof theorem $(sha256sum <table/theorem.cert | cut -c -64)"

header=l,h,run,value,status,lower,upper,method,certificate
printf '%s\n' $header 3,1,3,2,optimal,2,2,dp,c/3x1 \
    2147483647,2,3,2863311530,optimal,2863311530,2863311530,theorem,c/long \
    1,3,3,2,optimal,2,2,dp,c/3x1 >clean

# saved_as SED_SCRIPT: the table reads the same after this change.
saved_as() {
    sed -E "$1" clean >table/table.csv
    prints 'c covers l 1..2147483647 and h 1..3 in part (3 of 6442450941 boards), for run 3
s VERIFIED table of 3 rows: 3 optimal, 0 undecided' "$GRIDCERT_CHECK" table/table.csv
}
saved_as ''
saved_as '1s/^/\xef\xbb\xbf/; s/$/\r/'
saved_as 's/,/;/g; 1s/^/sep=;\n/'
saved_as 's/,/\t/g'
saved_as 's/[^,]+/"&"/g'
saved_as 's/,/ , /g; 1s/.*/\U&/'
saved_as 's/$/,,\n,,,,\n/'
saved_as 's/^([^,]*),(.*)/\2,"a, b",\1/'
saved_as 's/,2,2,/,+2,02.00,/; s/^3,1,3/3.0,+1,03/'
saved_as 's/[^,]+/ "&" /g'
saved_as '1s/$/,grid,outline/; 2,$s/$/,mine,3 by 1/'
saved_as "1s/\$/$(printf ',%.0s' {1..70})note/; 2s/\$/,\"a \"\"b\"\"\"/"

# rejects TEXT ROW...
rejects() {
    printf '%s\n' "${@:2}" >table/table.csv
    run "$GRIDCERT_CHECK" table/table.csv
    expect_status 1
    [[ $(<"$stdout") == "s REJECTED"*"$1"* ]] || fail "expected a rejection with: $1"
}
rejects 'line 3: l is `4`' $header 3,1,3,2,optimal,2,2,dp,c/3x1 4,1,3,2,optimal,2,2,dp,c/3x1
rejects 'h is `3`' $header 3,3,3,2,optimal,2,2,dp,c/3x1
rejects 'h is `1`' $header 1,1,3,2,optimal,2,2,dp,c/3x1
rejects 'run is `4`' $header 3,1,4,2,optimal,2,2,dp,c/3x1
rejects 'value is `20`' $header 3,1,3,20,optimal,2,2,dp,c/3x1
rejects 'value is `2.5`' $header 3,1,3,2.5,optimal,2,2,dp,c/3x1
rejects 'value is ``' $header 3,1,3,,optimal,2,2,dp,c/3x1
rejects 'lower is `1`' $header 3,1,3,2,optimal,1,2,dp,c/3x1
rejects 'upper is `3`' $header 3,1,3,2,optimal,2,3,dp,c/3x1
rejects 'method is `sat`' $header 3,1,3,2,optimal,2,2,sat,c/3x1
rejects 'status is `optimal`' $header 4,1,3,,optimal,2,3,dp,c/open
rejects 'must have no value' $header 4,1,3,2,bounds,2,3,dp,c/open
rejects 'c/false: line 6: the proof gives' $header 3,1,3,1,optimal,1,1,dp,c/false
rejects 'c/none: cannot open' $header 3,1,3,2,optimal,2,2,dp,c/none
rejects 'not about a rectangle' $header 3,1,3,1,optimal,1,1,dp,c/shape
rejects 'l is `0`' $header 0,1,3,,bounds,0,0,dp,
rejects 'not a path inside' $header 3,1,3,2,optimal,2,2,dp,../table/c/3x1
rejects 'not a path inside' $header "3,1,3,2,optimal,2,2,dp,$PWD/table/c/3x1"
rejects 'makes it `bounds`' $header 3,1,3,2,optimal,2
rejects 'lower is `1`' $header 3,1,3,,bounds,1,3,dp,
rejects 'upper is `2`' $header 3,1,3,,bounds,0,2,dp,
rejects 'not closed' $header '3,1,3,2,optimal,2,2,dp,"c/3x1'
rejects 'must be the header'
rejects 'one column `value`' $header,value 3,1,3,2,optimal,2,2,dp,c/3x1,2
rejects 'must be the header' 3,1,3,2,optimal,2,2,dp,c/3x1
rejects 'a spreadsheet rounds' $header 2147483647,2,3,2.86E+09,optimal,2.86E+09,2.86E+09,theorem,c/long
rejects 'plain digits' $header '"2,147,483,647",2,3,2863311530,optimal,1,1,theorem,c/long'

# Other readers would cut these into other cells, or see another value for the board.
row=3,1,3,2,optimal,2,2,dp,c/3x1
rejects 'inside a field' l,h,run,note,value,status,lower,upper,method,certificate \
    '3,1,3,x",7,optimal,7,7,dp,c/3x1,y",2,optimal,2,2,dp,c/3x1'
rejects 'goes on after' note,$header "\"x\"y,$row"
rejects 'must not start with a space' note,$header " \"x,3,1,3,7\",$row"
rejects 'one column `value`' "$header$(printf ',%.0s' {1..70})value" "$row$(printf ',%.0s' {1..70})7"
rejects 'more fields than the header' $header $row,7
rejects '`sep=` must be followed' sep=,l,h,value $header $row
rejects 'only one of comma' "$header,x;l;h;value" "$row,x;3;1;7"
rejects 'control character' $header,note "$row,"$'\f'3
rejects 'has the board 3x1 too' $header $row 1,3,3,2,optimal,2,2,dp,c/3x1 "0$row"

# A theorem serves many rows with no file for each.
rejects 'the certificate has 2863311530' $header 2147483647,2,3,1,optimal,1,1,theorem,theorem.cert
rejects 'does not cover' $header 50,50,3,-1,optimal,-1,-1,theorem,theorem.cert
rejects 'run is `4`' $header 3,1,4,2,optimal,2,2,theorem,theorem.cert
rejects 'method is `dp`' $header 3,1,3,2,optimal,2,2,dp,theorem.cert
rejects 'has a count' $header,count 3,1,3,2,optimal,2,2,theorem,theorem.cert,3

# verifies STATUS OUTPUT ROW...
verifies() {
    printf '%s\n' "${@:3}" >table/table.csv
    run "$GRIDCERT_CHECK" table/table.csv
    expect_status "$1"
    expect_stdout "$2"
}
verifies 0 $'c covers no board\ns VERIFIED table of 0 rows: 0 optimal, 0 undecided' $header
verifies 0 'c covers the squares 1..2 fully, for run 3
s VERIFIED table of 2 rows: 2 optimal, 0 undecided' $header \
    1,1,3,1,optimal,1,1,theorem,theorem.cert 2,2,3,4,optimal,4,4,theorem,theorem.cert
verifies 3 'c covers l 3..4 and h 1..1 fully, for run 3
c covers l 3..3 and h 1..1 fully, for run 4
s BOUNDS table of 3 rows: 1 optimal, 2 undecided' $header $row 3,1,4,,bounds,0,3,dp, 4,1,3,,bounds,0,4,dp,

# Other rules and wraps. No two Xs side by side leaves 1 on 2x1, but 2 on 1x2.
second() { printf '%s\n' 'gridcert certificate 2' "${@:2}" 'proof trivial' end >"table/c/$1"; }
second pair 'claim maxx 2 1 rule 1 pattern 2 1 XX = 1' 'witness X.'
second upright 'claim maxx 1 2 rule 1 pattern 1 2 X X between 1 2' 'witness X .'
second ring 'claim maxx 2 1 run 3 wrap length between 1 2' 'witness X.'
pair=2,1,,1,optimal,1,1,dp,c/pair ring=2,1,3,,bounds,1,2,dp,c/ring
verifies 0 'c covers l 2..2 and h 1..1 fully, for the rule below
c pattern 2 1 XX
s VERIFIED table of 1 rows: 1 optimal, 0 undecided' $header $pair
verifies 3 'c covers l 2..2 and h 1..1 fully, for run 3
c wrap length
s BOUNDS table of 1 rows: 0 optimal, 1 undecided' $header,wrap $ring,length
rejects 'may not be swapped' $header 1,2,,1,optimal,1,1,dp,c/pair
rejects 'may not be swapped' $header,wrap 1,2,3,,bounds,1,2,dp,c/ring,length
rejects 'another rule' $header $pair 1,2,,,bounds,1,2,dp,c/upright
rejects 'run is `3`' $header 2,1,3,1,optimal,1,1,dp,c/pair
rejects 'run is ``' $header 3,1,,2,optimal,2,2,dp,c/3x1
rejects 'some rows have a run' $header $pair 5,5,3,,bounds,0,25,dp,
rejects 'wrap is ``' $header $ring
rejects 'wrap is `both`' $header,wrap $row,both
rejects 'unlike that of the first row' $header,wrap $row, $ring,length

{ cat clean && printf '\0\n3,1,3,9,optimal,9,9,dp,c/3x1\n'; } >table/table.csv
run "$GRIDCERT_CHECK" table/table.csv
expect_status 1
expect_in_stdout 'NUL byte'

{ cat clean && echo 4,1,3,,bounds,2,3,sat,c/open; } >table/table.csv
run "$GRIDCERT_CHECK" table/table.csv
expect_status 3
expect_last_line 's BOUNDS table of 4 rows: 3 optimal, 1 undecided'

# A row with no certificate claims a lower bound of 0, which needs a legal board. One cell has no
# neighbour to leave empty.
"$GRIDCERT" prove 2 1 --rule total:grid -o table/c/total >/dev/null
total=2,1,,0,optimal,0,0,all,c/total
rejects 'line 2: ' $header 1,1,,,bounds,0,1,trivial, $total
rejects 'the rule is unknown' $header 1,1,,,bounds,0,1,trivial,
printf '%s\n' $header 900,1,,,bounds,0,900,trivial, $total >table/table.csv
run "$GRIDCERT_CHECK" table/table.csv
expect_last_line 's BOUNDS table of 2 rows: 1 optimal, 1 undecided'

# That rule's certificate for one cell is in version 3, and may stand beside the others.
"$GRIDCERT" prove 1 1 --rule total:grid -o table/c/lone >/dev/null
lone=1,1,,,infeasible,,,all,c/lone
verifies 3 'c covers l 1..3 and h 1..1 fully, for the rule below
c grid square
c most X
c pattern 3 3 .*. *+* .*.
s BOUNDS table of 3 rows: 1 optimal, 1 infeasible, 1 undecided' $header $lone $total 3,1,,,bounds,0,3,all,
verifies 3 'c covers l 1..2 and h 1..1 fully, for the rule below
c pattern 3 3 .*. *+* .*.
s BOUNDS table of 2 rows: 1 optimal, 1 undecided' $header 1,1,,,bounds,,,all, $total
rejects 'makes it `infeasible`' $header 1,1,,,bounds,,,all,c/lone
rejects 'value is `0`' $header 1,1,,0,infeasible,,,all,c/lone
rejects 'lower is `0`' $header 1,1,,,infeasible,0,,all,c/lone
rejects 'upper is `1`' $header 1,1,,,infeasible,,1,all,c/lone
rejects 'count is `1`' $header,count $lone,1
rejects 'makes it `optimal`' $header 2,1,,,infeasible,,,all,c/total
rejects 'makes it `bounds`' $header $lone 2,1,,,infeasible,,,all,
rejects 'upper is `0`' $header $lone 2,1,,,bounds,,0,all,

# Goals, lattices and outlines. puzzle FILE LATTICE GOAL CLAIM [WITNESS] is a claim with no constraint.
puzzle() {
    printf '%s\n' 'gridcert certificate 3' "claim puzzle grid $2 $3 patterns 0 statements 0" "${@:4}" \
        'proof trivial' end >"table/c/$1"
}
puzzle few square 'fewest X' 'rectangle 2 1 = 0' 'witness ..'
puzzle many square 'most X' 'rectangle 1 1 = 1' 'witness X'
puzzle unfound square 'fewest X' 'rectangle 3 1 between 0 none'
puzzle minus square 'fewest -1 X' 'rectangle 2 1 = -2' 'witness XX'
puzzle hex hex 'fewest X' 'rectangle 2 2 = 0' 'witness .. ..'
puzzle triangle hex 'fewest X' 'triangle 2 = 0' 'witness .# ..'
puzzle hexagon hex 'fewest X' 'hexagon 1 = 0' 'witness .'
titles=$header,goal,grid,outline few=2,1,,0,optimal,0,0,dp,c/few zero=2,2,,0,optimal,0,0,dp
verifies 3 'c covers l 1..3 and h 1..1 fully, for the rule below
c grid square
c fewest X
s BOUNDS table of 3 rows: 1 optimal, 2 undecided' $titles "$few,fewest X" \
    '3,1,,,bounds,0,,dp,c/unfound,fewest X' '1,1,,,bounds,,,dp,,Fewest X'
verifies 0 'c covers the triangles 2..2 fully, for the rule below
c grid hex
c fewest X
s VERIFIED table of 1 rows: 1 optimal, 0 undecided' $titles "$zero,c/triangle,fewest X,hex,triangle"
verifies 0 'c covers l 2..2 and h 1..1 fully, for the rule below
c grid square
c fewest -1 X
s VERIFIED table of 1 rows: 1 optimal, 0 undecided' $titles '2,1,,-2.0,optimal,-2,-2,dp,c/minus,fewest -1 X'
rejects 'value is `2`' $titles '2,1,,2,optimal,-2,-2,dp,c/minus,fewest -1 X'
rejects 'value is `+-2`' $titles '2,1,,+-2,optimal,-2,-2,dp,c/minus,fewest -1 X'
rejects 'upper is `3`' $titles '3,1,,,bounds,0,3,dp,c/unfound,fewest X'
rejects 'makes it `bounds`' $titles '3,1,,,infeasible,,,dp,c/unfound,fewest X'
rejects 'goal is ``' $header $few
rejects 'goal is `most X`' $titles "$few,most X"
rejects 'goal is `fewest X`' $titles "$row,fewest X"
rejects 'grid is ``' $titles "$zero,c/hex,fewest X"
rejects 'grid is `hex`' $titles "$few,fewest X,hex"
rejects 'outline is `triangle`' $titles "$zero,c/hex,fewest X,hex,triangle"
rejects 'outline is ``' $titles "$zero,c/triangle,fewest X,hex"
rejects 'or a triangle' $titles '1,1,,0,optimal,0,0,dp,c/hexagon,fewest X,hex'
rejects 'l is `3`' $titles '3,3,,0,optimal,0,0,dp,c/triangle,fewest X,hex,triangle'
rejects 'goal is `most X`, unlike' $titles "$few,fewest X" '1,1,,,bounds,,,dp,,most X'
rejects 'grid is `hex`, unlike' $titles "$few,fewest X" '1,1,,,bounds,,,dp,,fewest X,hex'
rejects 'outline is `triangle`, unlike' $titles "$few,fewest X" '1,1,,,bounds,,,dp,,fewest X,,triangle'
rejects 'another rule' $header $total 1,1,,1,optimal,1,1,dp,c/many

# The bounds 0 and `l h` need no certificate only for the most Xs, on squares, under patterns of Xs.
rejects 'goal is `most -1 X`' $titles '3,1,3,,bounds,0,3,dp,,most -1 X'
rejects 'outline is `triangle`' $titles 3,3,3,,bounds,0,9,dp,,,,triangle
"$GRIDCERT" prove 2 1 --rule 'each cell sees 1 X by grid' -o table/c/stated >/dev/null
rejects 'expected `pattern`' $header 1,1,,,bounds,0,1,all, 2,1,,2,optimal,2,2,all,c/stated
