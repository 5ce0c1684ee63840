# shellcheck shell=bash
# shellcheck disable=SC2154 # report.sh sets seconds, code, lower and upper; run the options.
# How `auto` compares with the best single method, on two threads.

readonly SEEDED_PUZZLES=40

# Writes cube.txt, the five layers of a cube side by side, and cube.rule: knights must attack or
# stand on every cell of it.
draw_cube() {
    for _ in {1..5}; do echo '.....##.....##.....##.....##.....'; done >cube.txt
    awk 'BEGIN {
        print "turn none"
        for (down = -2; down <= 2; down++)
            for (k = 0; k <= 30; k++) {
                layer = int((k + 2) / 7) - 2
                right = k - 15 - 7 * layer
                far = down * down + right * right + layer * layer
                printf "%s%s", !far ? "X" : far == 5 ? "*" : ".", k < 30 ? "" : "\n"
            }
    }' >cube.rule
}

# Boards on which one method is far ahead of the others.
lopsided_puzzles() {
    draw_cube
    printf '%s\n' {14x14,15x15,16x16,9x14,8x30}' --run 6' '--shape cube.txt --rule cube.rule'
}

# Prints the arguments of many puzzles, and writes the files that they name.
seeded_puzzles() {
    awk "$RANDOM_AWK"'
        function between(least, most) { return least + random() % (most - least + 1) }
        function draw(file, rows, columns, odds, rare, usual,    r, c) {
            for (r = 0; r < rows; r++)
                for (c = 0; c < columns; c++)
                    printf "%s%s", r + c && random() % 100 < odds ? rare : usual,
                        c + 1 < columns ? "" : "\n" >file
            close(file)
        }
        BEGIN {
            names = split("run:3 run:4 run:5 run:6 run:7 straight:3 straight:4 knights leaper:1,3 " \
                "block:2x2 block:2x3 polyominoes:3 polyominoes:4 dominate:grid dominate:king " \
                "dominate:knight total:grid total:king drawn drawn drawn", name)
            for (k = 1; k <= 200; k++) {
                rule = name[between(1, names)]
                if (rule == "drawn") draw(rule = "rule" k ".txt", between(2, 3), between(3, 4), 55, ".", "X")
                kind = k % 4
                if (kind == 0) board = between(12, 20) "x" between(12, 20)
                if (kind == 1) board = between(7, 11) "x" between(7, 11) " --wrap both"
                if (kind == 2) board = between(8, 14) "x" between(10, 16) " --wrap length"
                if (kind == 3) {
                    draw("shape" k ".txt", between(14, 24), between(14, 24), between(3, 20), "#", ".")
                    board = "--shape shape" k ".txt"
                }
                print board, "--rule", rule
            }
        }'
}

# best_method ARGUMENT...: sets $best to the quickest method, or to nothing if none settles the
# puzzle within the limit, and $best_seconds and $value.
best_method() {
    local method cap
    best='' best_seconds=${limit:-10}
    for method in dp sat ilp; do
        # A method that needs twice as long as the best so far is not waited for.
        cap=$(calc "2 * $best_seconds + 0.2")
        if holds "$cap > ${limit:-10}"; then cap=${limit:-10}; fi
        once "${limit:-10}" gridcert prove "$@" --method "$method" --threads 2 --time-limit "$cap"
        if ((code != 0)) || holds "$seconds >= $best_seconds"; then continue; fi
        best=$method best_seconds=$seconds value=$(tail -n 1 out)
    done
}

# compare_auto ARGUMENT...: prints the puzzle's row. Fails if no method settles it.
compare_auto() {
    best_method "$@"
    [[ $best ]] || return 1
    once $((4 * ${limit:-10})) gridcert prove "$@" --threads 2 --time-limit $((4 * ${limit:-10}))
    ((code == 3)) || [[ $(tail -n 1 out) == "$value" ]] || fail "auto and $best disagree on '$*'"
    row "$*" "$best" "$(as_time "$best_seconds")" "$(as_time "$seconds")" \
        "$(verdict "$code == 0 && $seconds <= 3 * $best_seconds + 0.5")"
}

section_portfolio() {
    local puzzle compared=0
    table 'auto, within 3 times the best method and 0.5 s' Puzzle 'Best method' 'Its time' auto Met
    while read -ra puzzle; do
        if is_chosen "${puzzle[*]}"; then compare_auto "${puzzle[@]}" || true; fi
    done < <(lopsided_puzzles)
    seeded_puzzles >puzzles.txt
    while ((compared < SEEDED_PUZZLES)) && read -ra puzzle; do
        if is_chosen "${puzzle[*]}" && compare_auto "${puzzle[@]}"; then compared=$((compared + 1)); fi
    done <puzzles.txt
}
