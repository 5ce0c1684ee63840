# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds and code, and run sets cap and largest.
# Stock solvers on the plain models, beside gridcert's provers.

# solve NAME SIDE VALUE: times one entrant, and succeeds if it settled the board with that value.
# The SAT solvers are given the value, and only refute one more.
solve() {
    case $1 in
    glpsol)
        attempt glpsol --lp model.lp --output solution.txt
        grep -q 'INTEGER OPTIMAL' out && grep -q "^Objective: .* = $3 " solution.txt
        ;;
    cbc)
        attempt cbc model.lp solve
        grep -q 'Optimal solution found' out && grep -Eq "^Objective value: +-?$3\.0" out
        ;;
    picosat | cadical)
        attempt "$1" model.cnf
        grep -qx 's UNSATISFIABLE' out
        ;;
    auto)
        attempt gridcert prove "$2" "$2" -o proof.cert
        grep -qx "s OPTIMAL $3" out
        ;;
    *)
        attempt gridcert prove "$2" "$2" --method "$1"
        grep -qx "s OPTIMAL $3" out
        ;;
    esac
}

section_peers() {
    local installed=() name side value cells fastest
    local -A gave_up=()
    for name in glpsol cbc picosat cadical; do
        if command -v "$name" >/dev/null; then installed+=("$name"); fi
    done
    table "Peers, on n x n" n "${installed[@]}" "gridcert "{ilp,sat,dp} "gridcert auto, certified" \
        "Before every peer"

    for ((side = 7; side <= largest; side++)); do
        value=$(gridcert maxx "$side" "$side")
        gridcert model "$side" "$side" --format lp >model.lp
        gridcert model "$side" "$side" --format cnf --at-least $((value + 1)) >model.cnf
        cells=()
        fastest=$cap
        for name in "${installed[@]}" ilp sat dp auto; do
            if [[ -n ${gave_up[$name]-} ]]; then
                cells+=(-)
                seconds=$cap
            elif solve "$name" "$side" "$value"; then
                cells+=("$(as_time "$seconds")")
            elif ((code == TIMED_OUT || code == 3)); then
                cells+=("$(if ((code == 3)); then echo bounds; else echo "over $cap s"; fi)")
                gave_up[$name]=1
                seconds=$cap
            else
                fail "$name did not find $value on ${side}x$side"
            fi
            if [[ " ${installed[*]} " == *" $name "* ]] && holds "$seconds < $fastest"; then
                fastest=$seconds
            fi
        done
        row "$side" "${cells[@]}" "$(verdict "$seconds < $fastest")"
    done
    printf '\n%s\n' "A dash marks a board not tried, after a smaller one went unsettled."
}
