#!/bin/bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# The frame: help, version, and every way to misuse it.
run "$GRIDCERT" --help
expect_status 0
commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' "$stdout")
[[ $commands == *maxx*solve* ]] || fail "no list of commands"
for command in $commands; do
    run "$GRIDCERT" "$command" --help
    expect_status 0
    expect_in_stdout "Usage: gridcert $command"
    prints "$(<"$stdout")" "$GRIDCERT" help "$command"
    grep -q "^## .*\`$command\`" "$GRIDCERT_SOURCE_DIR/docs/commands.md" ||
        fail "docs/commands.md has no section on $command"
done
[[ $("$GRIDCERT" --version) =~ ^gridcert\ [0-9]+\.[0-9]+ ]] || fail "no version"
prints "$("$GRIDCERT" --version)" "$GRIDCERT" prove --version

refuses 2 'Commands:' "$GRIDCERT"
refuses 2 "'maximise' is no command" "$GRIDCERT" maximise
refuses 2 "takes no option '--colour'" "$GRIDCERT" maxx 3 3 --colour
refuses 2 "takes no option '-z'" "$GRIDCERT" maxx -z
refuses 2 '--run needs K' "$GRIDCERT" maxx 3 3 --run
refuses 2 '--run must be from 2 to 64, not 1' "$GRIDCERT" maxx 3 3 --run 1
refuses 2 "--threads must be a whole number, not 'two'" "$GRIDCERT" maxx 3 3 --threads two
refuses 2 "one of auto|dp|sat|ilp|theorem|all, not 's'" "$GRIDCERT" prove 3 3 --method s
for seconds in 0 -1 nan inf 1s ''; do
    refuses 2 'positive number of seconds' "$GRIDCERT" prove 3 3 --time-limit "$seconds"
done
refuses 2 '--output needs CERT' "$GRIDCERT" prove 3 3 -o ''
refuses 2 '--window needs ROW COL ROWS COLS' "$GRIDCERT" board 3 3 --window 0 0 1
refuses 2 "unexpected argument '5'" "$GRIDCERT" maxx 3 4 5
refuses 2 'an argument is missing' "$GRIDCERT" score
refuses 2 'cannot share stdout' "$GRIDCERT" prove 3 3 --json -o -
prints 12 "$GRIDCERT" maxx --run=4 -q -- 4 4
# shellcheck disable=SC2016
refuses 4 'cannot write stdout' bash -c '"$0" maxx 9 9 >/dev/full' "$GRIDCERT"

# index
prints '1 2' "$GRIDCERT" index --width 5 7
prints 7 "$GRIDCERT" index --width 5 1 2
prints '2 1' "$GRIDCERT" index --rows 5,4,3 10
prints 5 "$GRIDCERT" index --rows '5, 0, +3' 2 0
prints '{"index": "9223372036854775807", "row": "4611686018427387903", "column": "1"}' \
    "$GRIDCERT" index --width 2 9223372036854775807 --json
refuses 2 'no index 12' "$GRIDCERT" index --rows 5,4,3 12
refuses 2 'no column 4' "$GRIDCERT" index --rows 5,4,3 1 4
refuses 2 'not -1' "$GRIDCERT" index --width 5 -1
refuses 2 "not ''" "$GRIDCERT" index --rows 5,,3 1
refuses 2 'either --width' "$GRIDCERT" index 1
refuses 2 'either --width' "$GRIDCERT" index --width 2 --rows 2 1
