# shellcheck shell=bash
# shellcheck disable=SC2016 # Messages quote with backticks.
# gridcert-check on certificates: verdict lines, exit codes, limits, and finding the theorem.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
fixtures=$GRIDCERT_SOURCE_DIR/tests/fixtures/format1

# certificate FILE LINE...
certificate() { printf '%s\n' 'gridcert certificate 1' "${@:2}" end >"$1"; }
# cite FILE CLAIM THEOREM
cite() { certificate "$1" "claim maxx $2" "proof theorem $(sha256sum <"$3" | cut -c -64)"; }
# says CODE TEXT ARGUMENT...: the last line holds TEXT.
says() {
    run "$GRIDCERT_CHECK" "${@:3}"
    expect_status "$1"
    [[ $(tail -n 1 "$stdout") == *"$2"* ]] || fail "expected in the last line: $2"
}

certificate good 'claim maxx 3 1 run 3 = 2' witness XX. 'proof trivial'
certificate bounds 'claim maxx 3 1 run 3 between 1 2' witness X.. 'proof trivial'
certificate wrong 'claim maxx 3 1 run 3 = 1' witness X.. 'proof trivial'
certificate shape 'claim shape 3 2 run 2 = 2' 'X#.' '###' witness 'X#X' '###' 'proof trivial'
verified='s VERIFIED maxx 3 1 run 3 = 2'

prints "$verified" "$GRIDCERT_CHECK" good
prints "$verified" "$GRIDCERT_CHECK" - <good
prints $'c X#.\nc ###\ns VERIFIED shape 3 2 run 2 = 2' "$GRIDCERT_CHECK" shape
says 3 's BOUNDS maxx 3 1 run 3 between 1 2' bounds
says 1 's REJECTED line 6: the proof gives the bound 2, not 1' wrong
says 1 's REJECTED line 1: the certificate is cut short' /dev/null

# Each file has its line, and the worst decides the exit code.
says 1 "$verified" wrong bounds good
expect_equal "$(grep -c '^s ' "$stdout")" 3
says 3 "$verified" bounds good

printf '\xef\xbb\xbfc made by hand\r\n\r\ngridcert\tcertificate 01\r\nclaim maxx +3 01 run 3 = 2 \r\n  c\r\nwitness\r\nXX.\r\nproof trivial\r\nend' >typed
prints "$verified" "$GRIDCERT_CHECK" typed
tr '\n' '\r' <wrong >old-mac
says 1 'line 6:' old-mac
printf '\xff\xfeg\0r\0' >wide
says 2 'UTF-16' wide
printf 'gridcert \033[2Js\n' >escape
says 1 'found `?[2Js`' escape

refuses 2 'missing: cannot open' "$GRIDCERT_CHECK" missing
refuses 2 'cannot read' "$GRIDCERT_CHECK" .
refuses 2 'name a certificate' "$GRIDCERT_CHECK"
refuses 2 'unknown option --fast' "$GRIDCERT_CHECK" --fast good
refuses 2 'missing after --theorem' "$GRIDCERT_CHECK" good --theorem
refuses 2 'cannot read the theorem' "$GRIDCERT_CHECK" --theorem missing good
refuses 2 'not 0' "$GRIDCERT_CHECK" --work-limit=0 good
refuses 2 'too large' "$GRIDCERT_CHECK" --memory-limit 1 /dev/zero
truncate -s 2G giant
# Its size is known before it is read, so an address space that could not hold the limit will do.
refuses 2 'too large' capped "$GRIDCERT_CHECK" --memory-limit 16000 giant
says 0 'format 1' --version
says 0 's BOUNDS' --help
status=0
"$GRIDCERT_CHECK" good >/dev/full 2>"$stderr" || status=$?
expect_status 4

# A few lines can ask for a sweep that prunes nothing.
row=$(printf '.%.0s' {1..20})
certificate greedy 'claim maxx 20 8 run 4 between 0 160' witness "$row"{,,,,,,,} 'proof profile' \
    'tile 0 0 8 20 rows' 120 {159..1}
says 3 's UNDECIDED line 173: the work limit was reached' --work-limit 1 greedy
says 3 's UNDECIDED line 173: the memory limit was reached' --memory-limit 1 greedy

mkdir beside elsewhere
{ cat "$fixtures/theorem.cert" && echo 'c a copy that no other place has'; } >elsewhere/small.cert
cite beside/cites '2147483647 2 run 3 = 2863311530' elsewhere/small.cert
says 1 'found no verified theorem' beside/cites
says 0 's VERIFIED maxx 2147483647 2 run 3 = 2863311530' --theorem elsewhere/small.cert beside/cites
says 0 VERIFIED elsewhere/small.cert beside/cites

mkdir -p moved/bin moved/share/gridcert
cp "$GRIDCERT_CHECK" moved/bin/
cp elsewhere/small.cert moved/share/gridcert/theorem.cert
ln -s moved/bin/gridcert-check link
GRIDCERT_CHECK=./link says 0 VERIFIED beside/cites

cp elsewhere/small.cert beside/theorem.cert
says 0 VERIFIED beside/cites
for claim in '3 2 run 3 = 3' '3 2 run 3 = 5' '3 2 run 3 between 4 5' '3 2 run 3 between 3 4'; do
    cite beside/false "$claim" beside/theorem.cert
    says 1 'the theorem gives 4' beside/false
done
cite beside/false '3 3 run 3 = 6' beside/theorem.cert
says 1 'does not cover' beside/false

# A pipe can be read once, so this passes only if the theorem is checked once.
cp beside/cites cites
says 0 VERIFIED --theorem <(cat beside/theorem.cert) cites cites cites

# The right hash does not make a theorem true, nor another certificate a theorem.
sed 's/gain 2/gain 1/' "$fixtures/theorem.cert" >forged
cite cites '3 2 run 3 = 4' forged
says 1 'in the cited theorem' --theorem forged cites
cite cites '3 1 run 3 = 2' good
says 1 'found no verified theorem' --theorem good cites

# SHA-256 agrees with sha256sum for every length of the last block.
cp "$fixtures/theorem.cert" padded
for _ in {1..64}; do
    echo >>padded
    cite cites '3 2 run 3 = 4' padded
    says 0 VERIFIED --theorem padded cites
done

# No name can forge a verdict or write on a terminal, whether the file exists or not.
for control in $'\n' $'\r' $'\f' $'\v' $'\033[2K' $'\xc2\x85' $'\xe2\x80\xa8'; do
    name="a${control}s VERIFIED"
    cp wrong "$name"
    says 2 'cannot open' "$name" "missing $name"
    ! LC_ALL=C grep -q -e '[^ -~]' -e '^s VERIFIED' "$stdout" "$stderr" || fail "a name got through"
    refuses 2 'unknown option --a?' "$GRIDCERT_CHECK" "--$name"
done

# Nothing is stated until all is checked.
grep -v '^end$' "$fixtures/theorem.cert" >unfinished
says 1 'cut short' unfinished
expect_equal "$(wc -l <"$stdout")" 1

# Version 2 shows what was proven: the patterns, and then the shape.
run "$GRIDCERT_CHECK" "$fixtures/../format2/greedy.cert"
expect_stdout $'c pattern 1\nc *X*\nc shape\nc ..#.\nc X...\ns BOUNDS shape 4 2 rule 1 between 3 4'

# A run of any length is still read in version 1.
certificate long 'claim maxx 2 1 run 2147483647 = 2' witness XX 'proof trivial'
says 0 's VERIFIED maxx 2 1 run 2147483647 = 2' long

# A stored theorem for another run is found by its own name.
rm beside/theorem.cert
cp elsewhere/small.cert beside/theorem-run5.cert
says 0 VERIFIED beside/cites

# A terminal sees progress, and a pipe none.
if command -v script >/dev/null; then
    script -qec "'$GRIDCERT_CHECK' --work-limit 5 greedy" /dev/null >terminal </dev/null || true
    grep -q 'checking: ' terminal || fail "a terminal saw no progress"
fi
says 3 'work limit' --work-limit 5 greedy
expect_equal "$(<"$stderr")" ''

# The theorem for run 3 on a plane says nothing of another rule, or of a torus.
hash=$(sha256sum <beside/theorem-run5.cert | cut -c -64)
echo "gridcert certificate 2 claim maxx 3 1 run 4 = 2 proof theorem $hash end" >beside/other
says 1 'the theorem has another rule' beside/other
echo "gridcert certificate 2 claim maxx 3 2 run 3 wrap both = 4 proof theorem $hash end" >beside/other
says 1 'on a plane' beside/other

# A puzzle cites the theorem about its own lattice, goal and rule, in the goal's terms.
theorems=$GRIDCERT_SOURCE_DIR/tests/fixtures/format3/theorem
# cited CODE TEXT NAME CLAIM
cited() {
    echo "gridcert certificate 3 claim $4 proof theorem $(sha256sum <"$theorems-$3.cert" | cut -c -64) end" >cites
    says "$1" "$2" --theorem "$theorems-$3.cert" cites
}
kings='patterns 0 statements 1 each empty sees 1.. X by king'
apart='puzzle grid hex most X patterns 0 statements 1 each X sees 0 X by grid'
cited 0 'fewest X 3000 301 rule 1 = 101000' regions "puzzle grid square fewest X $kings rectangle 3000 301 = 101000"
cited 1 'the theorem gives 1' regions "puzzle grid square fewest X $kings rectangle 3 3 = 8"
cited 1 'another rule' regions "puzzle grid square most X $kings rectangle 3 3 = 1"
cited 1 'another rule' regions 'maxx 3 3 rule 1 pattern 1 1 X = 8'
cited 1 'does not cover' regions "puzzle grid square fewest X $kings triangle 4 = 4"
cited 0 'triangle 2147483647 rule 1 = 768614336046650710' triangles "$apart triangle 2147483647 = 768614336046650710"
cited 1 'does not cover' triangles "$apart rectangle 4 4 = 4"
cited 1 'not shapes' triangles "$apart hexagon 2 = 3"
cited 1 'does not cover' ring 'maxx 9 3 rule 2 pattern 2 1 XX pattern 1 2 X X = 14'
cited 0 'maxx 9 1 run 2 = 5' forbids 'maxx 9 1 run 2 = 5'

# words NAME LINE: that is among what the checker says of the theorem.
words() {
    run "$GRIDCERT_CHECK" "$theorems-$1.cert"
    expect_status 0
    expect_in_stdout "$2"
}
words ring 'c l, h >= 4: f(l,h) = ceil(lh/2)'
words ring 'for 1 <= min(L,H) <= 2147483647 but not 1 to 3'
words triangles 'c but f(5) = 6'
words peeled 'c l >= h >= 1: f(l,h) = (l*h + A*l + B*h + E) / 2'
words peeled 'a(n) = (n^2 + n)/2 for n >= 1, n == 1 (mod 2).'
words gains 'f(l+2,h) = 2f(l,h) - f(l-2,h) for l >= 5; from l = 1 on, f is 1 0 2 0 3 0'
words forbids 'ever larger rectangles reach 1/4, and in the limit f is no better than 1/4'

# A certificate passes for a model's file only if that has the same statements and variables.
printf '%s\n' 'gridcert certificate 3' 'claim model 2 2' 'max: x1 ;' 'x1 + x2 >= 1 ;' '= 1' 'witness X.' \
    'proof trivial' end >model.cert
differs() {
    printf '%s\n' "${@:2}" >other.opb
    run "$GRIDCERT_CHECK" model.cert --model other.opb
    expect_status 1
    expect_in_stdout "$1"
}
printf 'max:x1;x1+x2>=1;' >same.opb
run "$GRIDCERT_CHECK" model.cert --model same.opb
expect_status 0
differs 'differs, in its line 2' 'max: x1 ;' 'x1 + x2 <= 1 ;'
differs 'differs, in its line 1' 'min: x1 ;' 'x1 + x2 >= 1 ;'
differs 'differs' 'max: x1 ;'
differs 'has more, from its line 3' 'max: x1 ;' 'x1 + x2 >= 1 ;' 'x1 <= 0 ;'
differs 'has 3 variables, not 2' '* #variable= 3' 'max: x1 ;' 'x1 + x2 >= 1 ;'
printf '%s\n' 'gridcert certificate 1' 'claim maxx 1 1 run 3 = 1' 'witness X' 'proof trivial' end >model.cert
differs 'the claim is about no model' 'max: x1 ;'
run "$GRIDCERT_CHECK" model.cert --model missing.opb
expect_status 2
