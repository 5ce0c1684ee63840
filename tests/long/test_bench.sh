#!/usr/bin/env bash
# The benchmarks still run, and their baselines agree with gridcert. No time is judged here.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

run "$GRIDCERT_SOURCE_DIR/tests/bench/run" --repeat 0 --cap 600 --largest 7 --widest 5 \
    machine dp knight peers reach
expect_status 0
expect_in_stdout '| 14x14 against row_dp |'
expect_in_stdout '| the same, cross-checked |'
grep -qE '^\| 7( \| [0-9.]+ m?s){7,8} \|' "$stdout" || fail "an entrant did not settle 7x7"
grep -qE '^\| 4( \| 5 or more \([0-9.]+ m?s\)){3} \|' "$stdout" || fail "a prover did not reach 5x5"

run "$GRIDCERT_BUILD_DIR/bench/measure" 1 0 /dev/null /dev/null sleep 60
[[ $(<"$stdout") == *' 124' ]] || fail "a time-out was not reported"
