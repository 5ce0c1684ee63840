# shellcheck shell=bash
# Exported models in the stock solvers. 7x7 holds 26 (OEIS A181018), and 5x5 with run 4 holds 18
# (A181023).
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"

refuses 2 'needs --at-least' "$GRIDCERT" model 3 3 --format cnf
refuses 2 'needs --at-most' "$GRIDCERT" model 3 3 --rule cover:queen --format cnf
refuses 2 "the goal is 'fewest X', which takes --at-most" \
    "$GRIDCERT" model 3 3 --rule cover:queen --format lp --at-least 1
refuses 2 'takes --at-least' "$GRIDCERT" model 3 3 --format lp --at-most 1
refuses 2 'from 0 to 2147483647, not -1' "$GRIDCERT" model 3 3 --format lp --at-least -1
refuses 2 'at most 134217728' capped "$GRIDCERT" model 1000 1000 --rule cover:queen --format lp
refuses 2 'format' "$GRIDCERT" model 3 3
refuses 2 'xml' "$GRIDCERT" model 3 3 --format xml
refuses 2 'at most 2500' capped "$GRIDCERT" model 51 50 --format cnf --at-least 9
refuses 2 'at most 1000000' capped "$GRIDCERT" model 2147483647 2147483647 --format lp
refuses 4 'full' "$GRIDCERT" model 9 9 --format lp -o /dev/full
for format in lp mps opb cnf; do
    run "$GRIDCERT" model 5 3 --format "$format" --at-least 1
    expect_in_stdout '8 is an X in row 1, column 2'
done

run "$GRIDCERT" model 3 3 --rule life --format lp
expect_in_stdout 'Constraints 15 to 23: each empty sees not 3 X by king'
run "$GRIDCERT" model 3 3 --rule cover:queen --format cnf --at-most 1
expect_in_stdout 'c Rule: each empty sees 1.. X by queen'

# With SIGPIPE ignored, the first failed write ends a model that would take gigabytes.
for format in lp mps; do
    run bash -c 'trap "" PIPE; ulimit -t 10; "$@" | head -c 1; exit "${PIPESTATUS[0]}"' - \
        "$GRIDCERT" model 1000 1000 --rule polyominoes:6 --format "$format"
    expect_status 4
    expect_in_stderr 'cannot write stdout'
done

for solver in glpsol picosat cadical; do
    command -v "$solver" >/dev/null || skip "needs $solver"
done

# optimum GLPSOL_ARGUMENT...
optimum() {
    glpsol "$@" --output solution.txt >glpsol.log
    grep -q 'INTEGER OPTIMAL' solution.txt
    awk '$1 == "Objective:" { print $4 }' solution.txt
}

# solves_to VALUE BOARD...; with sign=-1 if the goal is `fewest`.
solves_to() {
    local value=$1 cost=$((-${sign:-1} * $1)) bound=--at-least format solver
    ((${sign:-1} > 0)) || bound=--at-most
    for format in lp mps; do "$GRIDCERT" model "${@:2}" --format "$format" >"model.$format"; done
    expect_equal "$(optimum --lp model.lp)" "$value"
    expect_equal "$(optimum --freemps model.mps)" "$cost"
    if command -v cbc >/dev/null && ((value < 20)); then
        [[ $(cbc model.lp solve) =~ Objective\ value:\ +$value\.0 ]] || fail "cbc misreads the LP"
        [[ $(cbc model.mps solve) =~ Objective\ value:\ +$cost\.0 ]] || fail "cbc misreads the MPS"
    fi
    "$GRIDCERT" model "${@:2}" --format cnf "$bound" "$value" -o met.cnf
    "$GRIDCERT" model "${@:2}" --format cnf "$bound" $((value + ${sign:-1})) -o beaten.cnf
    for solver in picosat cadical; do
        run "$solver" met.cnf
        expect_status 10
        run "$solver" beaten.cnf
        expect_status 20
    done
}

printf '%s\n' '..X..' '.#...' 'X..' '....' >shape.txt
solves_to 26 7 7
solves_to 18 5 5 --run 4
solves_to 4 2 2
# 7 empty cells dominate 5x5 (A104519), and 5 the torus (A094087).
solves_to 18 5 5 --rule dominate:grid
solves_to 20 5 5 --rule dominate:grid --wrap both
solves_to "$("$GRIDCERT" maxx 5 4 --wrap both --method sat)" 5 4 --wrap both
solves_to 2 2 2 --wrap length
solves_to "$("$GRIDCERT" maxx --shape shape.txt --method dp)" --shape shape.txt

# OEIS A055397, A075458 and A006075.
solves_to 8 4 4 --rule life
solves_to 6 6 6 --rule queens
sign=-1 solves_to 3 5 5 --rule cover:queen
sign=-1 solves_to 4 4 4 --rule cover:knight
weighed=(--triangle 4 --rule 'fewest 3 X + empty' --rule 'each cell sees 1.. X by grid')
sign=-1 solves_to "$("$GRIDCERT" maxx "${weighed[@]}" --method dp)" "${weighed[@]}"

# The GMPL model draws its board.
echo 'data; param L := 5; param H := 5; param K := 4; end;' >board.dat
glpsol --math "$GRIDCERT_SOURCE_DIR/models/maxx.mod" --data board.dat --display drawn.txt >glpsol.log
expect_equal "$(tail -n 1 drawn.txt)" 'count 18'
run "$GRIDCERT" score - --run 4 < <(head -n 5 drawn.txt)
expect_status 0
expect_in_stdout 'count: 18'

# The header that the pseudo-Boolean competition asks for; and a quiet CNF has no comments.
run "$GRIDCERT" model 3 3 --format opb
expect_in_stdout '* #variable= 9 #constraint= 8 #equal= 0 intsize= 4'
run "$GRIDCERT" model --shape - --format opb --at-least 2 <<<'X.#'
expect_in_stdout '* #variable= 3 #constraint= 3 #equal= 2 intsize= 3'
for _ in 1 2; do "$GRIDCERT" model 3 3 --format cnf --at-least 6 -q -o quiet.cnf; done
"$GRIDCERT" model 3 3 --format cnf --at-least 6 | grep -v '^c' | cmp - quiet.cnf
