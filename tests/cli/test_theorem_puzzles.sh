#!/usr/bin/env bash
# A user's theorem about a puzzle answers in the goal's terms, and its citations verify.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# theorem LATTICE COUNT: the claim of `each empty sees COUNT X by grid`, and then stdin.
theorem() {
    printf '%s\n' 'gridcert certificate 3' 'claim theorem puzzle' "grid $1" 'fewest X' \
        'patterns 0' 'statements 1' "each empty sees $2 X by grid"
    cat
    echo end
}

# cites VERDICT THEOREM BOARD...: `prove` writes a certificate that the checker verifies so.
cites() {
    rm -f cited.cert
    "$GRIDCERT" prove "${@:3}" --theorem "$2" -o cited.cert >/dev/null
    run "$GRIDCERT_CHECK" --theorem "$2" cited.cert
    expect_last_line "s VERIFIED $1"
}

# verifies ROWS FOLDER
verifies() {
    run "$GRIDCERT_CHECK" "$2/table.csv"
    expect_last_line "s VERIFIED table of $1 rows: $1 optimal, 0 undecided"
}

# A rule that no patterns say. A row needs an X at each end, and on every other cell.
theorem square 2.. >twice.cert <<'END'
only 1
height 1 from 3 period 2
board 1 1 X
board 2 1 XX
board 5 1 X.X.X repeat-columns 0 2
board 6 1 X.X.XX repeat-columns 0 2
strip height 1 settled 3 period 2 gain 1 values 0 0 1 1
END
twice=(--rule 'fewest X' --rule 'each empty sees 2.. X by grid')
prints 500000001 "$GRIDCERT" solve 1000000000 1 --theorem twice.cert
prints 500000001 "$GRIDCERT" solve 1 1000000001 "${twice[@]}" --theorem twice.cert --method theorem -v
prints X.X.X.X "$GRIDCERT" board 7 1 --theorem twice.cert
prints .X.XX "$GRIDCERT" board 1000000000 1 --theorem twice.cert --window 0 999999995 1 5
cites 'fewest X 1000 1 rule 1 = 501' twice.cert 1000 1
expect_equal "$(grep -c witness cited.cert)" 0
cites 'fewest X 3 3 rule 1 = 4' twice.cert 3 3
refuses 2 'does not cover' "$GRIDCERT" solve 3 3 --theorem twice.cert --method theorem
refuses 2 'another rule' "$GRIDCERT" solve 9 1 --rule cover:grid --theorem twice.cert
# This one has the same statement once its Xs and its empty cells are exchanged.
refuses 2 'another rule' "$GRIDCERT" solve 9 1 --rule 'fewest X' \
    --rule 'each X sees 2.. empty by grid' --theorem twice.cert
refuses 2 'only for the most Xs' "$GRIDCERT" tests maxx --theorem twice.cert -o never

"$GRIDCERT" table --length 1..50 --height 1..2 --theorem twice.cert -o twice >/dev/null
grep -qx '49,1,,25,optimal,25,25,theorem,theorem.cert,fewest X,square' twice/table.csv ||
    fail "the row does not rest on the theorem"
verifies 100 twice
"$GRIDCERT" merge twice -o merged >/dev/null
cmp twice/table.csv merged/table.csv

# A theorem that is proven under patterns serves those too.
theorem square 1.. >row.cert <<'END'
forbids rule 1 pattern 3 3 .*. *X* .*.
only 1
height 1 from 3 period 3
board 1 1 X
board 2 1 .X
board 6 1 .X..X. repeat-columns 0 3
board 7 1 .X..X.X repeat-columns 0 3
board 8 1 .X..X..X repeat-columns 0 3
strip height 1 settled 3 period 3 gain 2 values 0 1 2 2 3
END
prints 334 "$GRIDCERT" solve 1000 1 --theorem row.cert
prints 666 "$GRIDCERT" solve 1000 1 --theorem row.cert --rule dominate:grid
prints X.XX.X "$GRIDCERT" board 6 1 --theorem row.cert --rule dominate:grid
cites 'fewest X 1000 1 rule 1 = 334' row.cert 1000 1
cites 'maxx 1000 1 rule 1 = 666' row.cert 1000 1 --rule dominate:grid
"$GRIDCERT" table --length 1..9 --height 1..2 --theorem row.cert --rule dominate:grid -o rows >/dev/null
grep -qx '9,1,,6,optimal,6,6,theorem,theorem.cert' rows/table.csv || fail "the row is not in Xs"
verifies 18 rows
expect_in_stdout 'c pattern 3 3 .*. *X* .*.'
"$GRIDCERT" merge rows -o joined >/dev/null
cmp rows/table.csv joined/table.csv
sed -i 's/^9,1,,6,optimal,6,6/9,1,,3,optimal,3,3/' rows/table.csv
run "$GRIDCERT_CHECK" rows/table.csv
expect_status 1

# Triangles.
theorem hex 1.. >small.cert <<'END'
forbids rule 1 pattern 3 3 **. *X* .**
triangles widths 3
board 1 X
board 2 X ..
board 3 X .. .X.
triangle 1 proof trivial
triangle 2 proof trivial
triangle 3 proof parts fill 3 0 1 3 1 5 2 part 3 0 1 2 eliminate sum
END
prints 2 "$GRIDCERT" solve --triangle 3 --rule cover:grid --theorem small.cert
prints $'  X\n . .\n. X .' "$GRIDCERT" board --triangle 3 --theorem small.cert
cites 'fewest X triangle 3 rule 1 = 2' small.cert --triangle 3
prints 3 "$GRIDCERT" solve --triangle 4 --theorem small.cert
# A parallelogram is no triangle.
refuses 2 'does not cover' "$GRIDCERT" solve 3 3 --theorem small.cert --method theorem
refuses 2 'not about rectangles' "$GRIDCERT" table --squares 1..3 --theorem small.cert -o never
refuses 2 'another rule' "$GRIDCERT" solve --triangle 3 --run 3 --theorem small.cert
"$GRIDCERT" table --triangles 1..5 --rule cover:grid --theorem small.cert -o triangles >/dev/null
expect_equal "$(grep -c theorem.cert triangles/table.csv)" 3
verifies 5 triangles

# Nothing but a theorem takes a triangle that has no cells.
giant=(--triangle 4097 --rule attack:grid)
echo X >one.txt
for command in solve prove count 'board --window 0 0 1 1' 'model --format lp' 'score one.txt' \
    'prove --method all' 'prove --method dp' 'prove --work work'; do
    read -ra words <<<"$command"
    refuses 2 'past the limit of 4096' capped "$GRIDCERT" "${words[@]}" "${giant[@]}"
done
refuses 2 'past the limit of 4096' "$GRIDCERT" solve --triangle 2147483647 --theorem small.cert
refuses 2 'past the limit of 4096' "$GRIDCERT" table --triangles 4000..4097 --run 3 -o never
[[ ! -e never ]] || fail "a refusal left a folder"
