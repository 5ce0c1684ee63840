#!/usr/bin/env bash
# No command replaces an input, a file that is not gridcert's, or one that has been edited.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir files
cd files
snapshot() { find . -type f -print0 | sort -z | xargs -0r sha256sum; }

# keeps_all TEXT ARGUMENT...: gridcert refuses, says that, and changes no file.
keeps_all() {
    local before
    before=$(snapshot)
    refuses 2 "$1" "$GRIDCERT" "${@:2}"
    expect_equal "$(snapshot)" "$before"
}

quietly() { "$GRIDCERT" "$@" >/dev/null; }

mkdir cases
echo '3 3' >cases/a.in
printf '1\n3 3 2 1\n0\n' >../knights
echo 'echo 6' >../six

# Each writer of one file replaces its own, also after a change of line ends, and nothing else.
while read -r comment command; do
    read -ra writer <<<"$command"
    echo 'my notes' >out
    keeps_all 'out is not' "${writer[@]}"
    : >out
    quietly "${writer[@]}"
    sed -i 's/$/\r/' out
    quietly "${writer[@]}"
    cp out ../written
    sed -i "4a $comment my note" out
    keeps_all 'out has been edited' "${writer[@]}"
    { cat ../written && echo 'my note'; } >out
    keeps_all 'out has been edited' "${writer[@]}"
done <<'EOF'
c prove 4 4 -o out
c count 4 4 -o out
c prove --triangle 3 --rule cover:grid -o out
c count 1 1 --rule attack:grid -o out
<g/> board --hexagon 2 --svg out
<g/> rules queens --svg out
c theorem --run 2 -o out
<g/> board 4 4 --svg out
<g/> rules kings --svg out
<g/> knight ../knights --svg out
<g/> gate maxx --cases cases --junit out -- sh ../six
x model 3 3 --format lp -o out
* model 3 3 --format mps -o out
* model 3 3 --format opb -o out
c model 3 3 --format cnf --at-least 5 -o out
EOF
rm out

# A picture from before there were seals is known by its start, and a file of another kind is not.
"$GRIDCERT" board 3 3 --svg - | grep -v 'gridcert seal' >old.svg
quietly board 4 4 --svg old.svg
keeps_all "is not a board's certificate" prove 4 4 -o old.svg
quietly theorem --run 2 -o theorem.cert
keeps_all "is not a board's certificate" prove 4 4 -o theorem.cert
printf 'p cnf 2 1\n-1 -2 0\n' >mine.cnf
keeps_all 'is not a model' model 3 3 --format cnf --at-least 5 -o mine.cnf

# Nothing is written inside a folder that is read, whether or not it exists yet.
inside='inside the input folder'
keeps_all "$inside" gate maxx --cases cases --junit cases/a.in -- true
keeps_all "$inside" prove 7 7 --rule knights --work w -o w/gridcert-work.txt
keeps_all "$inside" theorem --run 2 --work w/ -o ./w/deep/t.cert
for shard in 1 2; do quietly prove 5 5 --rule knights --work s$shard --shard $shard/2; done
ln -s s2 link
keeps_all "$inside" merge s1 s2 -o s1/gridcert-work.txt
keeps_all "$inside" merge s1 s2 -o link/gridcert-work.txt
quietly merge s1 s2 -o s1.cert
echo XX >pair
keeps_all 'over the input pair' prove 3 3 --rule kings --rule pair -o pair
keeps_all 'cannot share stdout' gate maxx --json --junit - -- true
keeps_all 'cannot share stdin' validate maxx --rule - </dev/null

# The same failing input under another rule is saved beside the first.
run "$GRIDCERT" gate maxx --cases cases --save saved -- true
first=$(cd saved && snapshot)
run "$GRIDCERT" gate maxx --cases cases --save saved --blanks -- true
(cd saved && sha256sum --quiet -c <<<"$first")
expect_equal "$(find saved -name '*.ans' | wc -l)" 2

# A table's files are known by their recorded seals, or in an older folder by their lines.
table=(table --length 1..4 --height 1..4 --format 'json,markdown,bfile' --counts -o t)
wider=(table --length 1..5 --height 1..5 -o t)
quietly "${table[@]}"
mv t ../clean
for record in kept lost; do
    while read -r name edit; do
        rm -rf t
        cp -r ../clean t
        [[ $record == kept ]] || rm t/.gridcert-seals
        sed -i "$edit" "t/$name"
        keeps_all "t/$name" "${wider[@]}"
    done <<'EOF'
table.csv s/$/,note/
table.md $a A note.
table.json s/"l": 2,/& "note": 1,/
bfile.txt 1i # A181018
bfile-counts.txt $a see the paper
manifest.txt $a c mine
EOF
    cp ../clean/manifest.txt t
    quietly "${wider[@]}"
done
echo '6 20' >>t/bfile.txt
keeps_all 'bfile.txt has been edited' "${wider[@]}"
rm t/bfile.txt
echo mine >t/certificates/2x2-run3.cert
keeps_all "2x2-run3.cert is not a board's certificate" "${wider[@]}"
rm -r t
mkdir -p t/certificates
echo mine >t/certificates/2x2-run3.cert
keeps_all "2x2-run3.cert is not a board's certificate" "${wider[@]}"

# A merge into a table gives the union.
quietly table --length 1..6 --height 1..6 -o big
quietly table --length 1..2 --height 1..2 -o small
cp big/table.csv ../big.csv
quietly merge small -o big
cmp big/table.csv ../big.csv

# An export stays whole until the next one is.
quietly prove 5 5 --method sat -o five.cert
quietly prove 7 7 --method sat -o seven.cert
quietly export five.cert -o ex
before=$(snapshot)
# shellcheck disable=SC2016 # The inner shell expands it.
refuses 4 'File too large' bash -c 'ulimit -f 16; "$0" export seven.cert -o ex' "$GRIDCERT"
expect_equal "$(snapshot)" "$before"
rm ex/.gridcert-seals
quietly export seven.cert -o ex -q
! grep -q '^c' ex/*.cnf || fail 'a quiet export has comments'
echo '1 0' >>ex/board.cnf
keeps_all 'board.cnf has been edited' export five.cert -o ex
rm ex/board.cnf
echo mine >ex/lemma-999.lrat
keeps_all 'lemma-999.lrat is not' export five.cert -o ex
