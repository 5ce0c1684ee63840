#!/usr/bin/env bash
# Each way of closing a theorem, against published values and against search on sizes that the
# certificate does not hold.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

# closes NAME WORD OPTION...: the theorem is whole, and its certificate has that word.
closes() {
    run capped "$GRIDCERT" theorem "${@:3}" -o "$1.cert"
    expect_status 0
    grep -qw "$2" "$1.cert" || fail "$1 has no \`$2\`"
    rule=("${@:3}")
}

# agrees NAME L H...: one run of the checker serves all the sizes.
agrees() {
    local name=$1 sizes=("${@:2}")
    printf '%s %s\n' "${sizes[@]}" | "$GRIDCERT" solve --theorem "$name.cert" >stated
    while read -r length height; do
        "$GRIDCERT" solve "$length" "$height" "${rule[@]}" --method dp
    done < <(printf '%s %s\n' "${sizes[@]}") | cmp - stated || fail "$name differs from the DP"
}

closes king cut-at --rule dominate:king
agrees king 13 11 14 14 16 13

closes sublattices all --rule leaper:0,3
agrees sublattices 20 15 21 21 25 22

closes camel peeled --rule leaper:1,3
agrees camel 21 21 23 19 22 21

# The blanks on the first ten squares are OEIS A337501.
closes trominoes peeled --rule polyominoes:3
agrees trominoes 21 21 23 20 25 19
expect_equal "$(for n in {1..10}; do echo "$n $n"; done | "$GRIDCERT" solve --theorem trominoes.cert --blanks | xargs)" \
    '0 2 4 8 11 18 23 32 39 50'

closes tee ring --rule avoid:T4
agrees tee 24 23 25 25

# Rao and Talon (arXiv 1810.12896) give this formula and its range.
closes twice bands --rule 'fewest X' --rule 'each empty sees 2.. X by grid'
expect_in_stdout 'c l, h >= 9: f(l,h) = floor((l+2)(h+2)/3) - 6'
agrees twice 26 26 27 15 28 25

# A count that may be neither lower nor higher. The squares are OEIS A344719.
closes fair ring --rule 'fewest X' --rule 'each empty sees 2 X by grid'
agrees fair 26 25 27 27
expect_equal "$(for n in {1..15}; do echo "$n $n"; done | "$GRIDCERT" solve --theorem fair.cert | xargs)" \
    '1 2 5 8 11 17 21 28 35 42 51 60 69 80 91'

# The stored theorem for triangles says what its derivation does.
closes triangles ring --rule cover:grid --triangles
expect_in_stdout 'c n >= 14: f(n) = floor((n^2 + 7n)/14) - 2'
grep '^c' "$stdout" | grep -v '^c a certificate of' >derived
"$GRIDCERT_CHECK" "$GRIDCERT_SOURCE_DIR/models/theorem-cover-triangles.cert" | grep '^c' | cmp - derived

# With too little memory for its narrow widths, a theorem still has its ring, and says what is open.
run "$GRIDCERT" theorem --rule cover:grid --memory-limit 96 -o part.cert
expect_status 3
expect_in_stdout 'c proven: l, h >= '
expect_in_stdout ' but not '
prints 200000799996 "$GRIDCERT" solve 1000000 1000000 --theorem part.cert
