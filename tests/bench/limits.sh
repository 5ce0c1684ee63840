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

section_limits() {
    local patience=${limit:-2} line job cell cells
    draw_holes100_10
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
