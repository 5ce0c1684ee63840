# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds, kib, code, lower and upper; run the options.
# Shapes and longer runs, beside general solvers that get the plain model and the same time.

# Each is a shape or a size, and a run.
readonly TWELVE_BOARDS=('disc17 3' 'disc25 3' 'diamond10 3' 'holes20-10 3' 'holes30-30 3'
    'holes100-50 3' 'frame30-4 3' 'ell40-6 3' 'holes30-30 4' '14x14 4' '20x20 4' '23x22 5')
readonly LARGE_BOARDS=('holes60-40 3' 'holes100-10 3')

# Writes holes100-10.txt: 100 by 100, less exactly 1,000 cells.
draw_holes100_10() {
    awk "$RANDOM_AWK"'
        BEGIN {
            for (left = 10000; left > 0; left--) {
                is_hole = random() % left < 1000 - holes
                holes += is_hole
                printf "%s%s", is_hole ? "#" : ".", left % 100 == 1 ? "\n" : ""
            }
        }' >holes100-10.txt
}

# choose_board NAME RUN: sets $board to its arguments.
choose_board() {
    case $1 in
    [0-9]*) board=("$1") ;;
    holes100-10) draw_holes100_10 && board=(--shape holes100-10.txt) ;;
    *) board=(--shape "$root/tests/bench/shapes/$1.txt") ;;
    esac
    board+=(--run "$2")
}

is_installed() {
    case $1 in
    cp-sat) python3 -c 'import ortools' 2>/dev/null ;;
    toulbar2 | cbc | scip | highs) command -v "$1" >/dev/null ;;
    none) false ;;
    *) fail "there is no peer '$1'" ;;
    esac
}

# Sets $lower and $upper from ./out, by an awk program that sets `low` and `high`. A bound that the
# peer did not give is a question mark.
read_bounds() {
    read -r lower upper < <(awk "$1"'
        function shown(value) { return value ~ /^\+?[0-9]/ && value < 1e9 ? int(value + 1e-4) : "?" }
        END { print shown(low), shown(high) }' out)
}

# ask_peer NAME SECONDS: sets $lower, $upper and $seconds for ./model.lp and ./model.cnf.
# shellcheck disable=SC2016 # The dollars are awk's.
ask_peer() {
    case $1 in
    toulbar2)
        # Each cell without an X costs 1.
        awk '$1 == "p" { cells = $3; print "p wcnf", cells, $4 + cells, cells + 1 }
             $1 != "p" && $1 != "c" { print cells + 1, $0 }
             END { for (k = 1; k <= cells; k++) print 1, k, 0 }' model.cnf >model.wcnf
        once "$2" toulbar2 model.wcnf -timer="$2"
        read_bounds 'BEGIN { getline <"model.wcnf"; cells = $3 }
            /^New solution:/ { low = cells - $3 }
            /^(Optimality gap|Initial lower and upper bounds):/ { sub(/.*: \[/, ""); high = cells - $1 }
            /^Optimum:/ { low = high = cells - $2 }'
        ;;
    cbc)
        once "$2" cbc model.lp timeMode elapsed seconds "$2" threads "$(nproc)" solve
        read_bounds '/^Result - Optimal/ { is_optimal = 1 }
            /^Objective value:/ { low = $3; if (is_optimal) high = low }
            /^Upper bound:/ { high = $3 }'
        ;;
    scip)
        once "$2" scip -c "read model.lp set limits time $2 optimize quit"
        read_bounds '/^Primal Bound/ { low = $4 } /^Dual Bound/ { high = $4 }'
        ;;
    highs)
        echo 'mip_rel_gap = 0' >highs.txt
        once "$2" highs --options_file highs.txt --time_limit "$2" model.lp
        read_bounds '/^ *Primal bound/ { low = $3 } /^ *Dual bound/ { high = $3 }'
        ((code != 1)) || code=0 # A warning, such as that time is up.
        ;;
    cp-sat)
        once "$2" python3 "$root/tests/bench/cp_sat.py" model.cnf "$2"
        read_bounds '{ low = $1; high = $2 }'
        # Starting Python is not held against it.
        if [[ -s out ]]; then read -r _ _ seconds <out; fi
        ;;
    esac
    ((code == 0 || code == TIMED_OUT)) || fail "$1 ended with exit code $code: $(<err)"
}

# The CNF is made from the OPB, since `model` writes none for a board of over 2,500 cells.
write_models() {
    gridcert model "${board[@]}" --format lp -o model.lp
    gridcert model "${board[@]}" --format opb | awk '
        NR == 1 { print "p cnf", $3, $5 }
        $1 == "+1" { print ($4 ? "" : "-") substr($2, 2), 0 }
        $1 == "-1" { for (k = 2; k < NF - 2; k += 2) printf "-%s ", substr($k, 2); print 0 }' >model.cnf
}

# Prints the row of the certificate that prove_within has left.
certificate_row() {
    local whole=$seconds whole_kib=$kib making
    once "$2" gridcert-check proof.cert
    ((code == 0 || code == 3)) || fail "the certificate of $1 is not accepted: $(<out)"
    # `prove` ran the same check before it answered, and that is no part of the making.
    making=$(calc "$whole > $seconds ? $whole - $seconds : 0")
    row "$1" "$(as_bounds "$lower" "$upper" "$whole")" "$(as_time "$making")" \
        "$(as_time "$seconds")" "$(as_memory "$whole_kib")" "$(as_memory "$kib")" \
        "$(verdict "$seconds <= 2 * $making")"
}

# race NAME SECONDS: prints a row of the peers' table, and adds one to ./certificates.
# We are ahead of a peer that settles the board if we do so as soon, and of any other if we settle
# it or are tighter at both ends.
race() {
    local peer cells our_lower our_upper our_seconds is_ahead=1
    prove_within "$2" "${board[@]}"
    our_lower=$lower our_upper=$upper our_seconds=$seconds
    cells=("$(as_bounds "$lower" "$upper" "$seconds")")
    certificate_row "$1" "$2" >>certificates
    write_models
    for peer in "${racers[@]}"; do
        ask_peer "$peer" "$2"
        cells+=("$(as_bounds "$lower" "$upper" "$seconds")")
        lower=${lower/'?'/-1} upper=${upper/'?'/1000000000}
        ((lower <= our_upper && our_lower <= upper)) || fail "$peer contradicts gridcert on $1"
        if ((lower == upper)); then
            holds "$our_lower == $our_upper && $our_seconds <= $seconds" || is_ahead=0
        elif ((our_lower < our_upper)); then
            ((lower < our_lower && our_upper < upper)) || is_ahead=0
        fi
    done
    if ((${#racers[@]})); then cells+=("$(verdict "$is_ahead")"); fi
    row "$1" "${cells[@]}"
}

# race_all TITLE SECONDS BOARD...
race_all() {
    local entry name run has_table='' board
    for entry in "${@:3}"; do
        read -r name run <<<"$entry"
        is_chosen "$name, run $run" || continue
        [[ $has_table ]] || table "$1, in $2 s" Board gridcert "${racers[@]}" ${racers:+Ahead}
        has_table=yes
        choose_board "$name" "$run"
        race "$name, run $run" "$2"
    done
    if [[ $has_table ]]; then echo; fi
}

section_shapes() {
    local peer racers=()
    for peer in ${peers//,/ }; do
        if is_installed "$peer"; then racers+=("$peer"); fi
    done
    : >certificates
    race_all "Twelve boards" "${limit:-10}" "${TWELVE_BOARDS[@]}"
    race_all "Large boards" "${limit:-60}" "${LARGE_BOARDS[@]}"
    table "Their certificates" Board Result Making Checking "Memory of prove" "Memory to check" \
        "Checked in twice the making"
    cat certificates
}
