# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds, kib and reference.
# One section for each group of speed and memory targets.

readonly GIB=$((1 << 20)) # In KiB.

section_machine() {
    table Machine Item Value
    row Processor "$(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo | head -n 1), $(nproc) cores"
    row System "$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)"
    row Compiler "$("${CC:-cc}" --version | head -n 1)"
    row Method "median wall time of the runs that fit in $repeat s; peak resident memory"
}

against_row_dp() {
    timed row_dp "$1" "$1"
    keep_as_reference
    timed gridcert prove "$1" "$1" --method dp
    grep -qx "s OPTIMAL $(<reference.out)" out || fail "row_dp and gridcert differ on ${1}x$1"
    faster "${1}x$1 against row_dp" "$seconds" "$reference" "$2"
}

section_dp() {
    targets "Dynamic programming"
    against_row_dp 9 1
    against_row_dp 14 40
    at_most "14x14 against row_dp, memory" memory "$kib" "$reference_kib" 1
    timed gridcert prove 18 18 --method dp
    within 18x18 time "$seconds" 10
    within "18x18, memory" memory "$kib" "$GIB"
}

# make_and_check METHOD SIDE FACTOR [LIMIT]
make_and_check() {
    timed gridcert prove "$2" "$2" --method "$1" -o proof.cert
    if (($# > 3)); then within "${2}x$2 by $1" time "$seconds" "$4"; fi
    keep_as_reference
    timed gridcert-check proof.cert
    # `prove` ran the same check before it answered, and that is no part of the making.
    at_most "${2}x$2 by $1, checking against making" time "$seconds" \
        "$(calc "$reference - $seconds")" "$3"
}

section_provers() {
    targets Certificates
    make_and_check ilp 7 1 10
    make_and_check ilp 8 1 10
    make_and_check sat 9 1 15
    make_and_check sat 12 1 15
    make_and_check dp 14 10
    make_and_check dp 18 10
}

section_proposer() {
    targets Proposer
    local side
    for side in 12 43 70; do
        timed gridcert board "$side" "$side" --heuristic
        within "${side}x$side" time "$seconds" 1
    done
}

# Park and Miller's generator, which gives the same inputs under every awk.
readonly RANDOM_AWK='function random() { return state = (state ? state : 1) * 48271 % 2147483647 }'

queries() {
    awk -v count="$1" "$RANDOM_AWK"'
        BEGIN { while (count--) printf "%d %d\n", random(), random() }'
}

section_queries() {
    targets Queries
    timed empty
    keep_as_reference
    timed gridcert maxx 2147483647 2147483647
    at_most "one query against an empty C program" time "$seconds" "$reference" 3
    queries 1000000 >queries.in
    input=queries.in timed gridcert maxx
    within "a million lines" time "$seconds" 1
}

# knight_cases COUNT ROWS COLUMNS: every second case is 30% water, and the others are dry.
knight_cases() {
    awk -v cases="$1" -v rows="$2" -v columns="$3" "$RANDOM_AWK"'
        BEGIN {
            print cases
            for (number = 0; number < cases; number++) {
                count = 0
                for (square = 1; number % 2 && square < rows * columns; square++)
                    if (random() % 10 < 3) water[count++] = square
                print rows, columns, 1, 2 "\n" count
                for (i = 0; i < count; i++) print int(water[i] / columns), water[i] % columns
            }
        }'
}

section_knight() {
    targets Knight
    knight_cases 50 100 100 >knight.in
    input=knight.in timed knight_bfs
    keep_as_reference
    input=knight.in timed gridcert knight --no-cross-check
    cmp -s out reference.out || fail "knight_bfs and gridcert differ"
    faster "50 cases of 100x100 against knight_bfs" "$seconds" "$reference" 3
    input=knight.in timed gridcert knight
    faster "the same, cross-checked" "$seconds" "$reference" 1
    knight_cases 1 10000 10000 >large.in
    timed gridcert knight large.in
    within "10,000x10,000 cross-checked (in $(as_time "$seconds")), memory" memory "$kib" "$GIB"
}

section_gate() {
    targets Gate
    timed gridcert gate knight -- knight_bfs
    within "knight, on knight_bfs" time "$seconds" 3
    timed gridcert gate maxx -- gridcert maxx
    within "maxx, on gridcert" time "$seconds" 3
}

# Compares the last measurement with the reference, whose input and output were a tenth as large.
# Linear growth is a ratio of 10; the rest is room for noise.
tenfold() {
    at_most "$1" time "$seconds" "$reference" 12
    at_most "$1, memory" memory "$kib" "$reference_kib" 12
}

section_scaling() {
    targets "Ten times the size, against the usual size"
    knight_cases 50 100 100 >usual.in
    knight_cases 500 100 100 >more.in
    knight_cases 50 1000 100 >larger.in
    timed gridcert knight usual.in
    keep_as_reference
    timed gridcert knight more.in
    tenfold "knight, 500 cases for 50"
    timed gridcert knight larger.in
    tenfold "knight, 1000x100 for 100x100"

    queries 100000 >usual.in
    queries 1000000 >more.in
    input=usual.in timed gridcert maxx
    keep_as_reference
    input=more.in timed gridcert maxx
    tenfold "maxx, 1,000,000 lines for 100,000"

    # A second run would resume the first.
    repeat=0 timed gridcert table --method theorem --length 1..100 --height 1..100 -o usual
    keep_as_reference
    repeat=0 timed gridcert table --method theorem --length 1..316 --height 1..316 -o larger
    tenfold "table by the theorem, 316x316 for 100x100"
}

section_theorem() {
    targets Theorem
    cap=3600 repeat=0 timed gridcert theorem -o theorem.cert
    within deriving time "$seconds" 1200
    cap=3600 repeat=0 timed gridcert-check theorem.cert
    within checking time "$seconds" 300
    within "checking, memory" memory "$kib" $((2 * GIB))
}
