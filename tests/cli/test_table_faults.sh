#!/usr/bin/env bash
# A table that is interrupted, run twice at once or short of disk ends as a clean one does, and none
# is written over a user's files. unit/test_table.c kills one.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

table=("$GRIDCERT" table --length 1..7 --height 1..6 --method sat --threads 2 --quiet)
"${table[@]}" -o clean >/dev/null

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

"${table[@]}" -o shared >/dev/null &
"${table[@]}" -o shared >/dev/null
wait $!
diff -r clean shared

for name in table.csv manifest.txt table.md; do
    rm -rf mine
    mkdir mine
    echo 'my own' >mine/$name
    refuses 2 "mine has a $name that is not part of a table" "${table[@]}" --format markdown -o mine
    refuses 2 "mine has a $name" "$GRIDCERT" merge clean --format markdown -o mine
    expect_equal "$(ls -A mine) $(<mine/$name)" "$name my own"
done
"${table[@]}" -o mine >/dev/null
refuses 2 'mine has a table.md' "${table[@]}" --format markdown -o mine
expect_equal "$(<mine/table.md)" 'my own'

# 30x30 is far past SAT's reach, so the signal finds it at work, whenever it lands.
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
