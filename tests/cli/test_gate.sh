#!/bin/bash
# shellcheck disable=SC2016 # The programs under test are shell scripts in quotes.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir one
echo '2 3' >one/only.in

# No program that ends by itself comes near this limit, and none that sleeps wakes before it.
ample=(--time-limit 1000)

# gate CODE [OPTION...] -- COMMAND...: one Max-X test, whose answer is 4.
gate() {
    rm -f report.xml
    local limit=("${ample[@]}")
    [[ $2 != --time-limit ]] || limit=()
    run "$GRIDCERT" gate maxx --cases one --junit report.xml "${limit[@]}" "${@:2}"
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
prints 's PASSED' "$GRIDCERT" gate maxx "${ample[@]}" --quiet --max-side 5 --random 5 -- "$GRIDCERT" maxx
cc -O2 -o baseline "$GRIDCERT_SOURCE_DIR/tests/bench/knight_bfs.c"
run "$GRIDCERT" gate knight "${ample[@]}" --random 5 --max-side 30 --junit report.xml -- ./baseline
expect_last_line 's PASSED'
expect_equal "$(xmllint --xpath 'count(//testcase)' report.xml)" 24
gate 0 -- printf '\r\n \t4 \r\n\n'
gate 0 -- sh -c 'head -c 3000000 /dev/zero >&2; printf 4'
gate 0 -- sh -c 'test "$0" = "\$(echo no) *" && echo 4' '$(echo no) *'

fails 'wrong answer' "line 1: expected '1', found nothing" -- true
fails 'wrong answer' "line 2: expected nothing, found '5'" -- sh -c '"$0" maxx; echo 5' "$GRIDCERT"
fails crash 'exit code 3' -- sh -c 'echo 4; echo oops >&2; exit 3'
expect_in_stdout 'c     oops'
fails crash 'killed by signal 11' -- sh -c 'kill -SEGV $$'
fails crash 'killed by signal 9' -- sh -c 'kill -KILL 0'
fails time-out 'it ran for more than 0.1 s' --time-limit 0.1 -- sleep 2000
fails time-out '' --time-limit 0.1 -- sh -c 'trap "" TERM; exec >&- 2>&-; sleep 2000'
fails time-out '' --time-limit 0.1 -- sh -c 'kill -STOP $$'
fails time-out '' --time-limit 0.1 -- sh -c 'yes >&2'
fails 'too much output' 'it printed more than 1024 KiB' -- yes
fails 'too much output' 'it printed more than 1 KiB' --output-limit 1 -- head -c 1025 /dev/zero
fails 'too much memory' 'it used more than 40 MiB' --memory-limit 40 -- \
    sh -c 'dd if=/dev/zero bs=80M count=1 | sleep 2000'

# A wrong answer has a picture, and names the line that was printed; other failures have none.
fails 'wrong answer' "line 3: expected '1', found '7'" -- printf '\n\n7'
expect_in_stdout 'an optimal 1 x 1 board'
for program in false 'sh absent.sh' yes; do
    # shellcheck disable=SC2086 # It is split into words.
    gate 1 -- $program
    expect_equal "$(grep -c picture "$stdout" report.xml)" "$stdout:0"$'\nreport.xml:0'
done
fails time-out '' --time-limit 0.1 -- sleep 2000
expect_equal "$(grep -c picture "$stdout")" 0

# The end of stderr is shown, and the bytes before it are counted.
noisy='seq -f "debug: step %g" 1 5000; echo "FATAL: index 7 is out of range"'
fails crash 'exit code 1' -- sh -c "exec >&2; $noisy; exit 1"
expect_in_stdout 'c     FATAL: index 7 is out of range'
expect_in_stdout "($(sh -c "$noisy" | head -n -60 | wc -c) earlier bytes)"
grep -q 'FATAL: index 7' report.xml
fails 'wrong answer' '' -- seq 5000
expect_in_stdout "($(seq 61 5000 | wc -c) more bytes)"

# A failure that does not repeat is flaky, and one that comes by chance is no minimal input.
counted() { echo "n=\$(wc -l <runs); echo >>runs; case \$n in $1) $2 ;; esac; exec \"\$0\" maxx"; }
: >runs
fails crash 'exit code 9; flaky' -- sh -c "$(counted 0 'exit 9')" "$GRIDCERT"
expect_equal "$(wc -l <runs) $(grep -c minimal "$stdout")" '2 0'
: >runs
gate 1 --json -- sh -c "$(counted 0 'exit 9')" "$GRIDCERT"
expect_in_stdout '"minimal": false, "input": "2 3\n"'
expect_in_stdout '"flaky": true'
: >runs
gate 1 --json -- sh -c "$(counted '0|1|2' 'exit 9')" "$GRIDCERT"
expect_in_stdout '"minimal": false, "input": "2 3\n"'
expect_in_stdout '"flaky": false'

# The stack may grow to the memory limit, and the children of every thread count towards that.
cat >hungry.c <<'END'
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int descend(int depth) {
    volatile char frame[1024] = {1};
    return depth ? descend(depth - 1) * frame[0] : 4;
}

static void *start_children(void *unused) {
    for (int child = 0; child < 3; child++)
        if (fork() == 0) {
            memset(malloc(20 << 20), 1, 20 << 20);
            break;
        }
    pause();
    return unused;
}

int main(int argc, char **argv) {
    if (argc == 1) return printf("%d\n", descend(16 << 10)) < 0;
    pthread_t thread;
    pthread_create(&thread, NULL, start_children, argv);
    pthread_exit(NULL);
}
END
cc -pthread -o hungry hungry.c
gate 0 -- ./hungry
fails 'too much memory' 'it used more than 50 MiB' --memory-limit 50 -- ./hungry threads

# Junk stays text.
fails 'wrong answer' '' -- printf '<a>&"]]>\0\033[2J\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbe é\ns PASSED\n'
expect_in_stdout '<a>&"]]>\x00\x1b[2J\xff\xc0\x80\xed\xa0\x80\xef\xbf\xbe é'
expect_equal "$(grep -v '^c ' "$stdout")" 's FAILED'
gate 1 --json -- sh -c 'head -c 9999 "$0"; head -c 9999 "$0" >&2' "$GRIDCERT"
expect_in_stdout '{"status": "FAILED", "planned": 1, "run": 1, "failures": [{"test": "only", "outcome": "wrong answer"'

# A program that never reads a long input.
mkdir long
awk 'BEGIN { print "1 100 100 1 2 200000"; for (i = 0; i < 100000; i++) print "1 2 2 1" }' >'long/<&>.in'
prints 's PASSED' "$GRIDCERT" gate knight "${ample[@]}" --cases long --quiet --junit report.xml -- echo Case 1: 1 0
expect_equal "$(xmllint --xpath 'string(//testcase/@name)' report.xml)" '<&>'

# It starts four sleepers: plain, in a new session, orphaned, and below one in a new session.
cat >scatter <<'END'
#!/bin/sh
: >new
sleep 2000 & echo $! >>new
setsid sleep 2000 & echo $! >>new
(setsid sleep 2000 & echo $! >>new)
setsid sh -c 'sleep 2000 & echo $! >>new; wait' &
while [ "$(wc -l <new)" -lt 4 ]; do sleep 0.01; done
cat new >>pids
exec "$@"
END
chmod +x scatter
gate 0 -- ./scatter echo 4
expect_gone
fails 'too much output' '' -- ./scatter yes
expect_gone

# The program itself signals the gate, once its sleepers run. They inherit a lock, and hold it.
signal_gate() {
    run bash -c 'echo $$ >gate.pid; exec "$@"' - "$GRIDCERT" gate maxx "${ample[@]}" --junit report.xml \
        -- flock lock ./scatter sh -c 'kill -$0 $(cat gate.pid); sleep 2000' "$1"
}
signal_gate TERM
expect_status 3
expect_in_stdout 's UNDECIDED'
expect_equal "$(xmllint --xpath 'count(//error)' report.xml)" 1
expect_gone
signal_gate KILL 2>/dev/null
expect_status 137
[[ -s pids ]]
flock lock true

# Shrinking, saving and replaying.
mkdir giant
echo '2147483647 1999999999' >giant/board.in
faulty=(sh -c 'read l h; [ $l -ge 1000 ] && [ $h -ge 3 ] && echo 0 || "$0" maxx $l $h' "$GRIDCERT")
run "$GRIDCERT" gate maxx "${ample[@]}" --cases giant --save kept -- "${faulty[@]}"
expect_status 1
expect_in_stdout 'minimal input'
expect_in_stdout 'the top left of an optimal 1000 x 3 board'
expect_equal "$(cat kept/*.in)" '1000 3'
expect_equal "$(cat kept/*.ans)" "$("$GRIDCERT" maxx 1000 3)"
prints 's PASSED' "$GRIDCERT" gate maxx "${ample[@]}" --cases kept --quiet -- "$GRIDCERT" maxx
refuses 1 'failed 1 of' "$GRIDCERT" gate maxx "${ample[@]}" --cases kept -- "${faulty[@]}"
prints 's PASSED' "$GRIDCERT" gate maxx "${ample[@]}" --max-side 3 --random 5 --quiet -- "${faulty[@]}"

"$GRIDCERT" tests knight -o package --layout oj --max-side 9 >/dev/null
for fault in equal_legs stale_water; do
    cc -o $fault package/wrong/$fault.c
    refuses 1 'failed 1 of' "$GRIDCERT" gate knight "${ample[@]}" --max-side 9 --save $fault.kept -- ./$fault
done
expect_in_stdout 'case 2 (E even'
expect_equal "$(cat equal_legs.kept/*.in)" $'1\n2 2 1 1\n0'
expect_equal "$(head -n 1 stale_water.kept/*.in) $(wc -l <<<"$(cat stale_water.kept/*.in)")" '2 6'

run "$GRIDCERT" gate maxx "${ample[@]}" --max-failures 3 -- false
expect_in_stdout '0 passed, 3 failed'
run "$GRIDCERT" gate maxx "${ample[@]}" --max-failures 5 --max-side 5 -- echo 1
expect_in_stdout '5 failed'
expect_equal "$(grep -A 1 'minimal input' "$stdout" | grep '[0-9]' | sort | uniq -d)" ''
expect_in_stdout 'same input as'
run "$GRIDCERT" gate maxx "${ample[@]}" --max-side 3 --random 0 -- "$GRIDCERT" maxx
expect_in_stdout '9 passed, 0 failed, 0 not run'
run "$GRIDCERT" gate knight "${ample[@]}" --max-side 1000 -- sh -c '"$0" knight | tr C c' "$GRIDCERT"
expect_in_stdout "c sides go to 100, the problem's limit, and not to 1000"
expect_in_stdout "expected 'Case', found 'case'"
refuses 2 'cannot run ./absent' "$GRIDCERT" gate maxx "${ample[@]}" -- ./absent
refuses 2 'one/only.in: line 1' "$GRIDCERT" gate knight "${ample[@]}" --cases one -- true
refuses 4 'cannot write' "$GRIDCERT" gate maxx "${ample[@]}" --cases one --junit /dev/full -- echo 4
refuses 4 'cannot make the folder' "$GRIDCERT" gate maxx "${ample[@]}" --save scatter/below -- false

# Under a limit on address space the stack stays as it is, since each thread would reserve it.
if [[ ! $GRIDCERT_SANITIZE ]]; then
    mkdir single
    echo '1 1' >single/a.in
    # shellcheck disable=SC2016 # The inner shell expands it.
    run capped "$GRIDCERT" gate maxx --cases single -- bash -c '[[ $(ulimit -s) == "$0" ]] && echo 1' "$(ulimit -s)"
    expect_last_line 's PASSED'
fi
