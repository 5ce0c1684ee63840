# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds and code, and run sets cap and widest.
# How large a square each prover settles within the cap.

# reach RUN METHOD: sets $reached to the last square of an unbroken series, and the slowest time.
reach() {
    local side slowest=0
    for ((side = 1; side <= widest; side++)); do
        repeat=0 attempt gridcert prove "$side" "$side" --run "$1" --method "$2" -o proof.cert
        ((code != TIMED_OUT && code != 3)) || break
        ((code == 0)) || fail "$2 ended with exit code $code on ${side}x$side, run $1"
        if holds "$seconds > $slowest"; then slowest=$seconds; fi
    done
    reached=$((side - 1))
    if ((side > widest)); then reached+=" or more"; fi
    reached+=" ($(as_time "$slowest"))"
}

section_reach() {
    local run method cells
    table "Reach in $cap s" Run ilp sat dp
    for run in 3 4 5; do
        cells=()
        for method in ilp sat dp; do
            reach "$run" "$method"
            cells+=("$reached")
        done
        row "$run" "${cells[@]}"
    done
}
