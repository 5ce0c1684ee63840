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
    prints 's VERIFIED table of 3 rows: 3 optimal, 0 undecided' "$GRIDCERT_CHECK" table/table.csv
}
saved_as ''
saved_as '1s/^/\xef\xbb\xbf/; s/$/\r/'
saved_as 's/,/;/g; 1s/^/sep=;\n/'
saved_as 's/,/\t/g'
saved_as 's/[^,]+/"&"/g'
saved_as 's/,/ , /g; 1s/.*/\U&/'
saved_as 's/$/,,\n,,,,\n/'
saved_as 's/^([^,]*),(.*)/\2,"a, b",\1/'
saved_as 's/,2,2,/,+2,02.00,/'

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
rejects 'not about a rectangle' $header 0,0,0,0,optimal,0,0,dp,theorem.cert
rejects 'not a path inside' $header 3,1,3,2,optimal,2,2,dp,../table/c/3x1
rejects 'not a path inside' $header "3,1,3,2,optimal,2,2,dp,$PWD/table/c/3x1"
rejects 'not a path inside' $header 3,1,3,2,optimal,2
rejects 'not closed' $header '3,1,3,2,optimal,2,2,dp,"c/3x1'
rejects 'no rows' $header
rejects 'one column `value`' $header,value 3,1,3,2,optimal,2,2,dp,c/3x1,2
rejects 'must be the header' 3,1,3,2,optimal,2,2,dp,c/3x1
rejects 'a spreadsheet rounds' $header 2147483647,2,3,2.86E+09,optimal,2.86E+09,2.86E+09,theorem,c/long
rejects 'plain digits' $header '"2,147,483,647",2,3,2863311530,optimal,1,1,theorem,c/long'

{ cat clean && printf '\0\n3,1,3,9,optimal,9,9,dp,c/3x1\n'; } >table/table.csv
run "$GRIDCERT_CHECK" table/table.csv
expect_status 1
expect_in_stdout 'NUL byte'

{ cat clean && echo 4,1,3,,bounds,2,3,sat,c/open; } >table/table.csv
run "$GRIDCERT_CHECK" table/table.csv
expect_status 3
expect_stdout 's BOUNDS table of 4 rows: 3 optimal, 1 undecided'
