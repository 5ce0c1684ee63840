# shellcheck shell=bash
# Sourced, after lib.sh, by the tests of each way to install.

# The commands on PATH prove a rule that a user has drawn, and answer from a stored theorem.
serves_a_user() {
    # No 2 by 2 block is full: a board of 5 by 4 has four such blocks that do not overlap.
    printf '%s\n' XX XX >block.rule
    rm -f block.cert
    gridcert prove 5 4 --rule block.rule -o block.cert >/dev/null
    run gridcert-check block.cert
    expect_status 0
    expect_last_line 's VERIFIED maxx 5 4 rule 1 = 16'
    prints 3074457342754947073 gridcert maxx 2147483647 2147483647 --run 4
}
