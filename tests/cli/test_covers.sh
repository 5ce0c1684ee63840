#!/usr/bin/env bash
# The commands answer cover:grid and dominate:grid from the stored theorems, at any size. What cites
# those is verified with them, in tests/long/test_theorem_stored.sh.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

cover=(--rule cover:grid)
rectangles=$GRIDCERT_SOURCE_DIR/models/theorem-cover.cert
triangles=$GRIDCERT_SOURCE_DIR/models/theorem-cover-triangles.cert
table() { "$GRIDCERT" table --quiet "$@" >/dev/null; }

prints 200000799996 capped "$GRIDCERT" solve 1000000 1000000 "${cover[@]}"
prints 799999200004 capped "$GRIDCERT" solve 1000000 1000000 --rule dominate:grid
prints 200000799996 capped "$GRIDCERT" solve 1000000 1000000 --rule dominate:grid --blanks
prints 71429071426 capped "$GRIDCERT" solve --triangle 1000000 "${cover[@]}"
prints $'12\n200000799996' "$GRIDCERT" solve "${cover[@]}" <<<$'7 7\n1000000 1000000'
run "$GRIDCERT" solve --triangle 1000000 "${cover[@]}" --json
expect_in_stdout '"value": "71429071426", "lower": "71429071426", "upper": "71429071426", "method": "theorem"'
refuses 2 'past the limit of 4096' "$GRIDCERT" solve --triangle 5000 "${cover[@]}" --set theorem=0
refuses 2 'past the limit of 4096' "$GRIDCERT" count --triangle 5000 "${cover[@]}"

# A window of a giant triangle is drawn as a small one is. Their tops agree if their sides do
# modulo the period.
top=$("$GRIDCERT" board --triangle 708 "${cover[@]}" --window 0 0 30 30)
prints "$top" capped "$GRIDCERT" board --triangle 2147483647 "${cover[@]}" --window 0 0 30 30
expect_equal "$(head -n 1 "$stdout" | tr X .)" "$(printf '%30s' .)"
run "$GRIDCERT" board --triangle 1000000 "${cover[@]}" --window 999990 999990 10 10 --json --svg corner.svg
expect_in_stdout '"rows": ["         '
[[ -s corner.svg ]] || fail "the window is not drawn"
"$GRIDCERT" board --triangle 90 "${cover[@]}" >drawn.txt
run "$GRIDCERT" score drawn.txt --triangle 90 "${cover[@]}"
expect_status 0

# cites THEOREM VALUE BOARD...
cites() {
    rm -f cited.cert
    prints "s OPTIMAL $2" capped "$GRIDCERT" prove "${@:3}" --quiet -o cited.cert
    grep -qx "proof theorem $(sha256sum <"$1" | cut -d ' ' -f 1)" cited.cert || fail "no citation"
}
cites "$triangles" 71429071426 --triangle 1000000 "${cover[@]}"
cites "$rectangles" 200000799996 1000000 1000000 "${cover[@]}"
cites "$rectangles" 4004 1000 18 "${cover[@]}"
cites "$rectangles" 799999200004 1000000 1000000 --rule dominate:grid

# A small board, or a narrow one, has a certificate that stands alone.
for board in '14 14' '--triangle 20' '1000000 5'; do
    rm -f alone.cert
    read -ra words <<<"$board"
    "$GRIDCERT" prove "${words[@]}" "${cover[@]}" --quiet -o alone.cert >/dev/null
    expect_equal "$(grep -c 'proof theorem' alone.cert)" 0
    run "$GRIDCERT_CHECK" alone.cert
    expect_status 0
done

table --triangles 2147483600..2147483647 "${cover[@]}" -o triangles
cmp triangles/theorem.cert "$triangles"
side=2147483647
value=$(((side * side + 7 * side - 23) / 14))
expect_equal "$(tail -n 1 triangles/table.csv)" \
    "$side,$side,,$value,optimal,$value,$value,theorem,theorem.cert,fewest X,hex,triangle"

for part in 1 2; do table --squares 1..1000 --rule dominate:grid --shard "$part/2" -o "part$part"; done
"$GRIDCERT" merge part1 part2 --quiet -o squares >/dev/null
cmp squares/theorem.cert "$rectangles"
expect_equal "$(tail -n 1 squares/table.csv)" 1000,1000,,799204,optimal,799204,799204,theorem,theorem.cert

# A small table grows onto the theorem, and keeps its own certificates.
table --squares 1..6 "${cover[@]}" -o grown
[[ ! -e grown/theorem.cert ]] || fail "a small table rests on the theorem"
table --squares 1..40 "${cover[@]}" -o grown
expect_equal "$(grep -c theorem.cert grown/table.csv)" 34
