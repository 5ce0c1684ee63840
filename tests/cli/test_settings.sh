#!/usr/bin/env bash
# --set, -v, and the table that they and --help share.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

run "$GRIDCERT" prove 6 6 --run 4 -q -v
expect_stdout 's OPTIMAL 26'
grep -qE '^c parts: 26\.\.26 in [0-9.]+ s.*, checked in ' "$stderr" || fail "parts is not reported"
run "$GRIDCERT" prove 6 6 --run 4 -q -v --set parts=0 --set ilp=0 --set parts=0
grep -qE '^c sat: 26\.\.26 in [0-9.]+ s and [0-9]+ steps' "$stderr" || fail "sat is not reported"
if grep -qE 'parts|ilp' "$stderr"; then fail "an engine ran that was switched off"; fi
prints 42 "$GRIDCERT" maxx 9 9 -v
expect_in_stderr 'c theorem: 42..42'
prints 42 "$GRIDCERT" maxx 9 9 -v --set theorem=0
expect_in_stderr 'c run3: 42..42'
prints 76 "$GRIDCERT" count 4 4 --set eliminate=0
refuses 3 'no engine is left' "$GRIDCERT" maxx 6 6 --run 6 --wrap both --method sat --set sat=0

# Without a time limit, auto ends when its solvers have had their work.
refuses 3 'undecided' "$GRIDCERT" maxx 14 14 --run 6 --set parts=0 --set polish=0 --set solver-work=1

# A limit is a setting too.
refuses 3 'time limit of 0.01 s' "$GRIDCERT" maxx 30 30 --run 6 --set time-limit=0.01
refuses 2 'given twice' "$GRIDCERT" maxx 3 3 --set threads=1 --threads 2
run "$GRIDCERT" maxx --help
expect_in_stdout "$("$GRIDCERT" settings --json | jq -r '.[] | select(.name == "memory-limit").meaning')"

refuses 2 "needs NAME=VALUE, not 'sat'" "$GRIDCERT" maxx 3 3 --set sat
refuses 2 "no setting 'colour'" "$GRIDCERT" maxx 3 3 --set colour=1
refuses 2 "no setting 'trivial'" "$GRIDCERT" maxx 3 3 --set trivial=0
refuses 2 'sat must be from 0 to 1, not 2' "$GRIDCERT" maxx 3 3 --set sat=2
refuses 2 "lag must be a whole number, not 'x'" "$GRIDCERT" maxx 3 3 --set lag=x
refuses 2 "has both 'sat=0' and 'sat=1'" "$GRIDCERT" maxx 3 3 --set sat=0 --set sat=1

# A start is judged even where a theorem answers.
printf 'XXX\n...\n...\n' >start.txt
refuses 2 'fills a forbidden set' "$GRIDCERT" maxx 3 3 --from start.txt
