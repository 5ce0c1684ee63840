# shellcheck shell=bash
# What the gate must do for a rule that has a theorem. The caller sets `rule` to its options, and
# `solver` to those with which gridcert answers at any size.
# shellcheck disable=SC2016,SC2154 # Scripts stand in quotes; the variables are the caller's.

gate() { run "$GRIDCERT" gate maxx "${rule[@]}" --time-limit 1000 "$@"; }

# passes_gridcert [OPTION...]
passes_gridcert() {
    gate "$@" -- "$GRIDCERT" maxx "${solver[@]}"
    expect_last_line 's PASSED'
    expect_in_stdout 'c sides go to 2147483647, by '
}

# passes_gridcert_with_boards [OPTION...]
passes_gridcert_with_boards() {
    gate --with-board "$@" -- sh -c 'read -r l h; "$0" maxx $l $h "$@"; "$0" board $l $h "$@"' \
        "$GRIDCERT" "${solver[@]}"
    expect_last_line 's PASSED'
}

# catches SOURCE TEXT [OPTION...]: the program gives a wrong answer, and the report says that.
catches() {
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o solution "$1"
    rm -rf kept
    gate --save kept "${@:3}" -- ./solution
    expect_status 1
    expect_in_stdout ': wrong answer: '
    expect_in_stdout "$2"
}

# catches_faults RESIDUE EXCEPTION: the inputs to which those two faults are shrunk.
catches_faults() {
    "$GRIDCERT" tests maxx "${rule[@]}" --layout oj -o values --quiet >/dev/null
    catches values/wrong/wrong_residue.c 'minimal input'
    expect_equal "$(cat kept/*.in)" "$1"
    catches values/wrong/missed_exception.c 'minimal input'
    expect_equal "$(cat kept/*.in)" "$2"
    catches values/wrong/int_product.c 'the top left of an optimal'
    read -r length height < <(cat kept/*.in)
    ((length * height > 2147483647))

    "$GRIDCERT" tests maxx "${rule[@]}" --with-board --layout oj -o boards --quiet >/dev/null
    catches boards/wrong/illegal_board.c 'with @ for the Xs of its first forbidden set' --with-board
    catches boards/wrong/one_short.c 'the board is legal, but its Xs number' --with-board
}
