# shellcheck shell=bash
# Timing a command, and wording the rows of a table.

: "${cap:?}" "${repeat:?}"
readonly TIMED_OUT=124

# attempt COMMAND...: sets $seconds, $kib and $code. Stdin is $input, and stdout goes to ./out.
attempt() {
    read -r seconds kib code < <(measure "$cap" "$repeat" "${input:-/dev/null}" out "$@")
}

# timed COMMAND...: the same for a command that has to succeed, since a failure is quick.
timed() {
    attempt "$@"
    ((code == 0)) && return
    ((code == TIMED_OUT)) || fail "'$*' ended with exit code $code"
    fail "'$*' took more than $cap s; raise --cap"
}

# once SECONDS COMMAND...: one attempt at a command that should stop by itself after that long.
# Its stderr goes to ./err.
once() { cap=$((2 * $1 + 30)) repeat=0 attempt "${@:2}" 2>err; }

is_chosen() { [[ $1 =~ ${only:-.} ]]; }

# prove_within SECONDS ARGUMENT...: writes ./proof.cert, and sets $lower and $upper too. While no
# board is known, one of them is a question mark.
prove_within() {
    local searches=()
    # These rules measure the search, and not their stored theorems.
    if [[ $* =~ (cover|dominate):grid ]]; then searches=(--set theorem=0); fi
    rm -f proof.cert
    once "$1" gridcert prove "${@:2}" "${searches[@]}" --time-limit "$1" -o proof.cert
    ((code == 0 || code == 3)) || fail "'prove ${*:2}' ended with exit code $code: $(<err)"
    read -r _ _ lower upper < <(grep '^s ' out)
    : "${upper:=$lower}"
    [[ $lower ]] || fail "'prove ${*:2}' says that no board is legal"
    lower=${lower/none/?} upper=${upper/none/?}
}

# as_bounds LOWER UPPER SECONDS
as_bounds() { if [[ $1 == "$2" && $1 != '?' ]]; then echo "$1 in $(as_time "$3")"; else echo "$1..$2"; fi; }

fail() {
    echo "benchmark: $*" >&2
    exit 1
}

calc() { awk "BEGIN { printf \"%.9g\", ($1) }"; }

holds() { awk "BEGIN { exit !($1) }"; }

as_time() {
    awk -v t="$1" 'BEGIN { if (t < 0.9995) printf "%.3g ms", t * 1000
                           else printf (t < 100 ? "%.3g s" : "%.0f s"), t }'
}

as_memory() { awk -v k="$1" 'BEGIN { printf (k < 10240 ? "%.1f MiB" : "%.0f MiB"), k / 1024 }'; }

as_ratio() { awk -v r="$1" 'BEGIN { printf (r < 10 ? "%.2f" : r < 100 ? "%.1f" : "%.0f"), r }'; }

row() {
    printf '| %s ' "$@"
    printf '|\n'
}

# table TITLE COLUMN...
table() {
    printf '## %s\n\n' "$1"
    shift
    row "$@"
    row "${@/*/---}"
}

targets() { table "$1" Measure gridcert Reference Ratio Target Met; }

verdict_of() { if "$@"; then echo yes; else echo '**no**'; fi; }

verdict() { verdict_of holds "$1"; }

# within WHAT time|memory OURS LIMIT
within() { row "$1" "$("as_$2" "$3")" '' '' "under $("as_$2" "$4")" "$(verdict "$3 < $4")"; }

# at_most WHAT time|memory OURS REFERENCE FACTOR
at_most() {
    row "$1" "$("as_$2" "$3")" "$("as_$2" "$4")" "$(as_ratio "$(calc "$3 / $4")")" \
        "ratio at most $5" "$(verdict "$3 <= $4 * $5")"
}

# faster WHAT OURS REFERENCE FACTOR
faster() {
    row "$1" "$(as_time "$2")" "$(as_time "$3")" "$(as_ratio "$(calc "$3 / $2")") times faster" \
        "$4 times faster" "$(verdict "$2 * $4 <= $3")"
}

# Keeps the last measurement and its output, for the next to be compared with.
keep_as_reference() {
    export reference=$seconds reference_kib=$kib
    mv out reference.out
}
