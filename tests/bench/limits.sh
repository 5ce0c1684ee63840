# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds, kib and code; run sets the options.
# How far each search, table and check overruns its limits, at the largest sizes that it takes.

readonly OVERRUN_SECONDS=0.5 SPARE_MIB=8

readonly LIMITED_JOBS=(
    'maxx 4096 4096 --run 64'
    'maxx 4096 4096 --rule polyominoes:6'
    'maxx 4096 4096 --rule dominate:knight --wrap both'
    'maxx 2147483647 7 --run 6'
    'prove 16777216 1 --run 5 --method dp -o made'
    'prove 4096 4096 --run 6 -o made'
    'prove 2147483647 2147483647 --run 6 -o made'
    'prove 31 31 --method dp -o made'
    'prove 30 30 --run 6 --method dp -o made'
    'prove 30 30 --run 6 --work made'
    'prove --shape holes100-10.txt -o made'
    'prove 16 16 --method sat -o made'
    'prove 256 256 --run 64 --method sat'
    'prove 256 256 --rule polyominoes:6 --method sat'
    'prove 256 256 --rule dominate:knight --wrap both --method sat'
    'prove 16 16 --method ilp -o made'
    'prove 256 256 --run 64 --method ilp'
    'prove 256 256 --rule polyominoes:6 --method ilp'
    'prove 256 256 --rule dominate:knight --wrap both --method ilp'
    'board 4096 4096 --run 6 --heuristic'
    'board 1 1000000 --json'
    'board 28 28 --rule kings --all'
    'count 30 30'
    'count 4096 4096 --rule kings'
    'table --length 2000..2003 --height 2000..2003 --run 6 -o made'
    'table --length 1..300 --height 1..300 --run 6 -o made'
    'table --squares 1..100 --rule tall.txt -o made'
    'table --length 1..1000 --height 1..1000 --rule many.txt -o made'
    'score dots.txt --rule polyominoes:6'
    'score dots.txt --rule tall.txt --wrap both'
    'score chequers.txt --rule many.txt'
    'maxx --shape hole.txt --rule many.txt'
    'maxx --shape hole.txt --rule tall.txt --wrap both'
    'maxx 4000 4000 --rule many.txt --from chequers.txt'
    'prove 200 200 --rule tall.txt -o made'
    'prove 2147483647 2147483647 --rule tall.txt'
    'prove 100 100 --rule many.txt --method sat'
    'prove 100 100 --rule many.txt --method ilp'
    'prove 40 40 --run 6 --work made --shard 7/4096'
    'count --shape hole.txt --rule many.txt'
    'count 100 100 --rule many.txt'
    'board 60000 60000'
    'board 1000 1000 --rule tall.txt --heuristic'
    'solve 4000 4000 --rule life'
    'solve 4000 4000 --rule queens'
    'solve 4000 4000 --rule cover:queen'
    'solve 4000 4000 --rule counts.txt --wrap both'
    'solve --hexagon 2048 --rule cover:knight'
    'solve --shape hole.txt --rule counts.txt'
    'solve 1000000000 12 --rule life'
    'solve 1000000000 3 --rule counts.txt'
    'prove --triangle 4096 --rule cover:grid --set theorem=0 -o made'
    'prove 500 500 --rule life -o made'
    'prove 30 30 --rule life --method dp -o made'
    'prove 60 60 --rule cover:queen --method dp'
    'prove 100 100 --rule counts.txt -o made'
    'prove 256 256 --rule cover:queen --method sat'
    'prove 256 256 --rule cover:queen --method ilp'
    'prove 100 100 --rule counts.txt --method sat'
    'prove 100 100 --rule counts.txt --method ilp'
    'count 100 100 --rule life'
    'count 30 30 --rule queens'
    'board 1000 1000 --rule counts.txt --heuristic'
        'solve 1000 1000 --rule jam:I2'
    'solve 400 400 --rule jam:F5 --wrap both'
    'prove 80 80 --rule pack:F5 --method sat'
    'prove 80 80 --rule jam:F5 --method ilp'
        'count 100 100 --rule pack:T4'
        'solve 15000 5 --rule jam:F5 --wrap height'
    'prove 18 18 --rule tiles.txt -o made'
    'solve --model large.opb'
    'count --model large.opb'
    'prove --model wide.opb -o made'
    'table --triangles 1..300 --rule cover:knight -o made'
    'score dots.txt --rule counts.txt'
    'score dots.txt --rule queens'
    'tests maxx --rule many.txt -o made'
    'theorem --rule tall.txt'
    'theorem --rule total:grid'
    'theorem'
    'theorem --run 4'
    'theorem --rule polyominoes:5'
    'export sat.cert -o made'
    'gridcert-check theorem.cert'
)

# run_job SECONDS COMMAND...: false, with the reason in $cell, if the command failed.
run_job() {
    rm -rf made
    once "$@"
    cell="**exit $code**"
    # gridcert-check leaves Ctrl-C to the system.
    ((code == 0 || code == 3 || code == 128 + 2))
}

# overrun time|signal: sets $cell to the worst overrun of $job, at an early and at a late moment.
overrun() {
    local moment worst=-1
    for moment in "$(calc "$patience / 4")" "$patience"; do
        if [[ $1 == time ]]; then
            run_job "$patience" "${job[@]}" --time-limit "$moment" || return 0
        else
            run_job "$patience" timeout --foreground --preserve-status --signal INT "$moment" \
                "${job[@]}" || return 0
        fi
        worst=$(calc "$seconds - $moment > $worst ? $seconds - $moment : $worst")
    done
    if holds "$worst < 0"; then cell='ends sooner'; else cell=$(as_time "$worst"); fi
    holds "$worst <= $OVERRUN_SECONDS" || cell="**$cell**"
}

# Sets $cell to the peak of $job under the memory limit.
peak() {
    run_job $((3 * patience)) timeout --foreground --preserve-status --signal INT $((3 * patience)) \
        "${job[@]}" --memory-limit "$memory" || return 0
    cell=$(as_memory "$kib")
    holds "$kib <= ($memory * 1.1 + $SPARE_MIB) * 1024" || cell="**$cell**"
}

# The largest drawings, and rules of nearly the most patterns: in many.txt each is 11 by 2, and in
# tall.txt 50 by 64. tiles.txt has half of the first as tiles. counts.txt has nearly the most statements, by leapers and sliders.
draw_large_inputs() {
    awk 'function repeat(text, count) { return count ? text repeat(text, count - 1) : "" }
    BEGIN {
        row = repeat(repeat(".", 40), 100)
        for (k = 0; k < 4000; k++) {
            print row >"dots.txt"
            print (k ? row : "#" substr(row, 2)) >"hole.txt"
            print repeat(repeat(k % 2 ? ".X" : "X.", 20), 100) >"chequers.txt"
        }
        for (k = 1; k < 512; k++) {
            middle = ""
            for (bit = 256; bit >= 1; bit /= 2) middle = middle (int(k / bit) % 2 ? "X" : ".")
                        print "X" middle "X\nX\n" >"many.txt"
            if (gsub(/X/, "X", middle) < 5) print "tile X\nX" middle "X\nX\n" >"tiles.txt"
            print "X" middle repeat("X", 40) "\n" repeat(".\n", 62) "X\n" >"tall.txt"
        }
        for (k = 1; k < 64; k++) {
            print "each X sees ..6 X by leaper:1," k >"counts.txt"
            print "each empty sees not 5 X by leaper:2," k >"counts.txt"
            print "each X sees ..3/4 X by rider:1," k >"counts.txt"
            print "each cell sees not 7 X by rider:2," k >"counts.txt"
        }
    }'
}

section_limits() {
    local patience=${limit:-2} line job cell cells
    draw_holes100_10
        draw_large_inputs
    large_model 100 >large.opb
    gridcert model 250 250 --run 4 --format opb | shuffle_model >wide.opb
    ln -sf "$root/models/theorem.cert" .
    table Limits Command "Past --time-limit" "Past Ctrl-C" "Peak under --memory-limit $memory" Met
    for line in "${LIMITED_JOBS[@]}"; do
        is_chosen "$line" || continue
        read -ra job <<<"$line"
        if [[ ${job[0]} == export ]]; then gridcert prove 13 13 --method sat -o sat.cert >/dev/null; fi
        cell='has none'
        if [[ ${job[0]} != gridcert-check ]]; then job=(gridcert "${job[@]}") && overrun time; fi
        cells=("$cell")
        overrun signal
        cells+=("$cell")
        peak
        cells+=("$cell")
        row "\`$line\`" "${cells[@]}" "$(if [[ ${cells[*]} == *'**'* ]]; then verdict 0; else verdict 1; fi)"
    done
    printf '\nAllowed: %s s, and a tenth and %s MiB.\n' "$OVERRUN_SECONDS" "$SPARE_MIB"
}
