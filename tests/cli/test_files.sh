#!/bin/bash
# No command loses a file, and a picture that cannot be written is refused before any work.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

printf '..#\n...\n' >s.txt
printf 'XX\n' >r.txt
printf '1 3 3 1 2 0\n' >k.in
ln -s s.txt link
ln -s later dangling
mkdir folder
before=$(cat s.txt r.txt k.in)

loses() { refuses 2 'would write over the input' "$GRIDCERT" "$@"; }
loses prove --shape s.txt -o s.txt
loses prove --shape s.txt -o link
# shellcheck disable=SC2094 # That is the mistake.
loses prove --shape - -o folder/../s.txt <s.txt
loses prove 3 3 --rule r.txt -o r.txt
loses prove 3 2 --from s.txt -o s.txt
loses board --shape s.txt --svg s.txt
loses score s.txt --svg s.txt
loses rules r.txt --svg r.txt
loses knight k.in --svg k.in
loses model --shape s.txt --format lp -o s.txt
expect_equal "$(cat s.txt r.txt k.in)" "$before"

# This proof would never end, so each refusal comes before it.
endless() { refuses 2 "$1" "$GRIDCERT" prove 40 40 --method sat "${@:2}"; }
endless '--output and --svg both name a' -o a --svg ./a
endless 'both name' -o later --svg dangling
endless '--svg writes SVG, not .png' --svg fig.png
endless 'cannot write absent/fig.svg: No such file' --svg absent/fig.svg
endless 'Is a directory' --svg folder
[[ ! -e a && ! -e later && ! -e fig.png ]] || fail "a refused command left a file"

# Words that only look like inputs, and outputs that lose nothing.
touch kings 3
prints 's OPTIMAL 4' "$GRIDCERT" prove 3 3 --rule kings -o kings -q
prints 's OPTIMAL 6' "$GRIDCERT" prove 3 3 -o 3 -q
prints 's OPTIMAL 6' "$GRIDCERT" prove 3 3 -o /dev/null --svg /dev/null -q

# The tighter certificate stays.
"$GRIDCERT" prove 7 100 -o best.cert -q >verdict
cp best.cert copy
run "$GRIDCERT" prove 7 100 --method sat --time-limit 1e-9 -o best.cert
expect_status 3
expect_in_stdout 'c kept the tighter certificate'
cmp best.cert copy

# Rows of JSON are not held in memory.
if [[ ! $GRIDCERT_SANITIZE ]]; then
    (ulimit -d 8192 && "$GRIDCERT" board 1 1000000 --json --memory-limit 8 >tall.json)
    expect_equal "$(tr -cd X <tall.json | wc -c)" 666667
fi
{ yes "$(printf '%04000d' 0 | tr 0 .)" || true; } | head -n 4000 >huge
refuses 3 'past the memory limit of 8 MiB' "$GRIDCERT" maxx --shape huge --memory-limit 8
