# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds, kib and the reference.
# Users' own models: one of a grid whose order is lost, and the reading of large ones.

# Drops the comments of a model, and renames its variables and orders its statements at random.
shuffle_model() {
    awk 'BEGIN { srand(1) }
    /#variable=/ { for (k = 1; k <= $3; k++) { j = 1 + int(rand() * k); name[k] = name[j]; name[j] = k } }
    /^\*/ { next }
    { for (k = 1; k <= NF; k++) if ($k ~ /^x/) $k = "x" name[substr($k, 2)]; print rand(), $0 }' |
        sort -n | cut -d ' ' -f 2-
}

# large_model MEGABYTES: a ring of short constraints.
large_model() {
    awk -v n=$(($1 * 20000)) 'BEGIN {
        for (k = 0; k < n; k++)
            printf "+3 x%07d -2 ~x%07d +1 x%07d >= -1 ; *ab\n", k, (k + 1) % n, (k * 7919 + 5) % n
    }'
}

# Reads a model of that size to its last line, which is refused.
read_model() {
    { large_model "$1" && echo end; } >large.opb
    attempt gridcert solve --model large.opb 2>err
    grep -qF "line $(($1 * 20000 + 1)):" err || fail "the model was not read: $(<err)"
}

section_models() {
    targets Models
    gridcert model 16 16 --run 4 --format opb | shuffle_model >shuffled.opb
    timed gridcert prove 16 16 --run 4 --method dp
    keep_as_reference
    timed gridcert prove --model shuffled.opb
    at_most "16x16, run 4: its shuffled model, and the board by \`dp\`" time "$seconds" "$reference" 5
    read_model 10
    keep_as_reference
    read_model 100
    at_most 'Reading 100 MB, and 10 MB' time "$seconds" "$reference" 15
    at_most 'The same' memory "$kib" "$reference_kib" 15
}
