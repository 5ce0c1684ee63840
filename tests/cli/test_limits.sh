#!/usr/bin/env bash
# Reading and printing are held to the limits. Nothing is timed: a command that ignored its limit
# would wait for ever, or end with another exit code.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkfifo silent
exec 3<>silent
for command in 'score -' 'maxx --shape -' 'maxx 3 3 --rule -' 'maxx 3 3 --from -' \
    'maxx 3 3 --theorem -' 'export - -o steps' 'table --squares 2 --rule - -o table' knight; do
    read -ra words <<<"$command"
    refuses 3 'the time limit of 0.01 s was reached' "$GRIDCERT" "${words[@]}" --time-limit 0.01 <&3
done

print_giant() { "$GRIDCERT" board 65536 65536 --time-limit 0.01 >/dev/null; }
refuses 3 'the board is cut off' print_giant

# The limits of a gate are its program's, and do not hold for reading a rule.
run "$GRIDCERT" gate maxx --max-side 2 --random 0 --time-limit 0.2 --rule <(sleep 0.5 && echo XX) -- true
expect_status 1
