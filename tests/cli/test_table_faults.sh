#!/usr/bin/env bash
# A table that is killed, interrupted, run twice at once or short of disk ends as a clean one does.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table=("$GRIDCERT" table --length 1..7 --height 1..6 --method sat --threads 2 --quiet)
start=${EPOCHREALTIME/./}
"${table[@]}" -o clean >/dev/null
microseconds=$((${EPOCHREALTIME/./} - start))

# Whenever a run ends, every file in sight is whole.
expect_only_whole_files() {
    local file
    for file in "$1"/certificates/*.cert "$1"/table.csv; do
        if [[ -e $file ]]; then cmp "$file" "clean/${file#"$1"/}"; fi
    done
}

expect_resumes() {
    expect_only_whole_files "$1"
    "${table[@]}" -o "$1" >/dev/null
    diff -r clean "$1"
}

RANDOM=1
cut_short=0
for _ in 1 2 3 4; do
    rm -rf killed
    for _ in 1 2 3; do
        "${table[@]}" -o killed >/dev/null &
        sleep "$((RANDOM * microseconds / 65536))e-6"
        kill -KILL $! 2>/dev/null || true
        wait $! 2>/dev/null || true
        expect_only_whole_files killed
        [[ -e killed/table.csv ]] || cut_short=$((cut_short + 1))
    done
    expect_resumes killed
done
((cut_short)) || fail "no kill came before the end"

"${table[@]}" -o shared >/dev/null &
"${table[@]}" -o shared >/dev/null
wait $!
diff -r clean shared

# While this shell holds the lock, a run waits and touches nothing.
mkdir held
exec 8>held/.lock
flock 8
refuses 3 'time limit' "${table[@]}" --time-limit 0.1 -o held
expect_equal "$(find held -type f)" held/.lock
exec 8>&-

# 30x30 is far past SAT's reach, so the signal finds it at work.
"$GRIDCERT" table --length 30 --height 1..30 --method sat -o stopped >/dev/null 2>&1 &
until [[ -e stopped/certificates/30x1-run3.cert ]]; do kill -0 $! && sleep 0.02; done
kill -TERM $!
run wait $!
expect_status 3
[[ ! -e stopped/table.csv ]] || fail "an interrupted run wrote a table"

with_file_limit() (ulimit -f "$1" && "${@:2}")
refuses 4 'File too large' with_file_limit 1 "${table[@]}" -o limited
expect_resumes limited

# A real full disk, where mounting is allowed. The mount is private and ends with its process.
mkdir disk
on_small_disk() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount bash -c 'mount -t tmpfs -o "size=$0" tmpfs disk || exit
        "$@"; code=$?; cp -r disk/. saved; exit $code' "$@"
}
if on_small_disk 16k true 2>/dev/null; then
    needed=$(du -sk --apparent-size clean | cut -f 1)
    for size in 8k $((needed / 2))k; do
        refuses 4 'No space left' on_small_disk "$size" "${table[@]}" -o disk/full
        expect_resumes saved/full
        rm -r saved
    done
else
    echo "mounting is not allowed, so only the file-size limit stood in for a full disk"
fi
