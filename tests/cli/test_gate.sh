#!/bin/bash
# shellcheck disable=SC2016 # The programs under test are shell scripts in quotes.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir one
echo '2 3' >one/only.in

# gate CODE [OPTION...] -- COMMAND...: one Max-X test, whose answer is 4.
gate() {
    rm -f report.xml
    run "$GRIDCERT" gate maxx --cases one --junit report.xml "${@:2}"
    expect_status "$1"
    xmllint --noout report.xml
}

# fails OUTCOME REASON [OPTION...] -- COMMAND...
fails() {
    gate 1 "${@:3}"
    expect_in_stdout "c only: $1: $2"
    expect_last_line 's FAILED'
    expect_equal "$(xmllint --xpath 'string(//failure/@type)' report.xml)" "$1"
}

expect_gone() {
    [[ -s pids ]] || fail "the program started nothing"
    while read -r pid; do [[ ! -e /proc/$pid ]] || fail "process $pid is left"; done <pids
    rm pids
}

# Right solutions pass.
prints 's PASSED' "$GRIDCERT" gate maxx --quiet --max-side 5 --random 5 -- "$GRIDCERT" maxx
cc -O2 -o baseline "$GRIDCERT_SOURCE_DIR/tests/bench/knight_bfs.c"
run "$GRIDCERT" gate knight --random 5 --max-side 30 --junit report.xml -- ./baseline
expect_last_line 's PASSED'
expect_equal "$(xmllint --xpath 'count(//testcase)' report.xml)" 24
gate 0 -- printf '\r\n \t4 \r\n\n'
gate 0 -- sh -c 'head -c 3000000 /dev/zero >&2; printf 4'
gate 0 -- sh -c 'test "$0" = "\$(echo no) *" && echo 4' '$(echo no) *'

fails 'wrong answer' "line 1: expected '1', found nothing" -- true
fails 'wrong answer' "line 1: expected nothing, found '5'" -- sh -c '"$0" maxx; echo 5' "$GRIDCERT"
fails crash 'exit code 3' -- sh -c 'echo 4; echo oops >&2; exit 3'
expect_in_stdout 'c     oops'
fails crash 'killed by signal 11' -- sh -c 'kill -SEGV $$'
fails crash 'killed by signal 9' -- sh -c 'kill -KILL 0'
fails time-out 'it ran for more than 0.1 s' --time-limit 0.1 -- sleep 60
fails time-out '' --time-limit 0.1 -- sh -c 'trap "" TERM; exec >&- 2>&-; sleep 60'
fails time-out '' --time-limit 0.1 -- sh -c 'kill -STOP $$'
fails time-out '' --time-limit 0.1 -- sh -c 'yes >&2'
fails 'too much output' 'it printed more than 1024 KiB' -- yes
fails 'too much output' 'it printed more than 1 KiB' --output-limit 1 -- head -c 1025 /dev/zero
fails 'too much memory' 'it used more than 40 MiB' --memory-limit 40 --time-limit 30 -- \
    sh -c 'dd if=/dev/zero bs=80M count=1 | sleep 60'

# Junk stays text.
fails 'wrong answer' '' -- printf '<a>&"]]>\0\033[2J\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbe é\ns PASSED\n'
expect_in_stdout '<a>&"]]>\x00\x1b[2J\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbe é'
expect_equal "$(grep -v '^c ' "$stdout")" 's FAILED'
gate 1 --json -- sh -c 'head -c 9999 "$0"; head -c 9999 "$0" >&2' "$GRIDCERT"
expect_in_stdout '{"status": "FAILED", "planned": 1, "run": 1, "failures": [{"test": "only", "outcome": "wrong answer"'

# A program that never reads a long input.
mkdir long
awk 'BEGIN { print "1 100 100 1 2 200000"; for (i = 0; i < 100000; i++) print "1 2 2 1" }' >'long/<&>.in'
prints 's PASSED' "$GRIDCERT" gate knight --cases long --quiet --junit report.xml -- echo Case 1: 1 0
expect_equal "$(xmllint --xpath 'string(//testcase/@name)' report.xml)" '<&>'

# It starts four sleepers: plain, in a new session, orphaned, and below one in a new session.
cat >scatter <<'END'
#!/bin/sh
: >new
sleep 60 & echo $! >>new
setsid sleep 60 & echo $! >>new
(setsid sleep 60 & echo $! >>new)
setsid sh -c 'sleep 60 & echo $! >>new; wait' &
while [ "$(wc -l <new)" -lt 4 ]; do sleep 0.01; done
cat new >>pids
exec "$@"
END
chmod +x scatter
gate 0 -- ./scatter echo 4
expect_gone
fails 'too much output' '' -- ./scatter yes
expect_gone

for signal in TERM KILL; do
    "$GRIDCERT" gate maxx --time-limit 60 --junit report.xml -- ./scatter sleep 60 >"$stdout" 2>&1 &
    for _ in {1..500}; do [[ -s pids ]] || sleep 0.02; done
    kill -$signal $!
    status=0
    wait $! 2>/dev/null || status=$?
    if [[ $signal == TERM ]]; then
        expect_status 3
        expect_in_stdout 's UNDECIDED'
        expect_equal "$(xmllint --xpath 'count(//error)' report.xml)" 1
    else
        while read -r pid; do
            for _ in {1..500}; do [[ ! -e /proc/$pid ]] || sleep 0.02; done
        done <pids
    fi
    expect_gone
done

# Shrinking, saving and replaying.
mkdir giant
echo '2147483647 1999999999' >giant/board.in
faulty=(sh -c 'read l h; [ $l -ge 1000 ] && [ $h -ge 3 ] && echo 0 || "$0" maxx $l $h' "$GRIDCERT")
run "$GRIDCERT" gate maxx --cases giant --save kept -- "${faulty[@]}"
expect_status 1
expect_in_stdout 'minimal input'
expect_in_stdout 'the top left of an optimal 1000 x 3 board'
expect_equal "$(cat kept/*.in)" '1000 3'
expect_equal "$(cat kept/*.ans)" "$("$GRIDCERT" maxx 1000 3)"
prints 's PASSED' "$GRIDCERT" gate maxx --cases kept --quiet -- "$GRIDCERT" maxx
refuses 1 'failed 1 of' "$GRIDCERT" gate maxx --cases kept -- "${faulty[@]}"
prints 's PASSED' "$GRIDCERT" gate maxx --max-side 3 --random 5 --quiet -- "${faulty[@]}"

"$GRIDCERT" tests knight -o package --layout oj --max-side 9 >/dev/null
for fault in equal_legs stale_water; do
    cc -o $fault package/wrong/$fault.c
    refuses 1 'failed 1 of' "$GRIDCERT" gate knight --max-side 9 --save $fault.kept -- ./$fault
done
expect_in_stdout 'case 2 (E even'
expect_equal "$(cat equal_legs.kept/*.in)" $'1\n2 2 1 1\n0'
expect_equal "$(head -n 1 stale_water.kept/*.in) $(wc -l <<<"$(cat stale_water.kept/*.in)")" '2 6'

run "$GRIDCERT" gate maxx --max-failures 3 -- false
expect_in_stdout '0 passed, 3 failed'
refuses 2 'cannot run ./absent' "$GRIDCERT" gate maxx -- ./absent
refuses 2 'one/only.in: line 1' "$GRIDCERT" gate knight --cases one -- true
refuses 4 'cannot write' "$GRIDCERT" gate maxx --cases one --junit /dev/full -- echo 4
refuses 4 'cannot make the folder' "$GRIDCERT" gate maxx --save scatter/below -- false
