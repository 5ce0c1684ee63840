# shellcheck shell=bash
# With any one of the checker's checks turned off, some test must fail. A check is a REQUIRE, a call
# of check_expect, or the range in a call of check_number. mutate.h makes one build serve for all.
#
# `ONLY=theorem ctest -R mutants` tries just the files whose names start so. tests/forged/slow.txt
# lists, as FILE<TAB>TEXT OF THE LINE, the checks that only a forgery of the whole theorem can reach.
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"
root=$GRIDCERT_SOURCE_DIR
# Compilers differ on the line of a macro call that spans several; slow.txt goes by the first.
command -v gcc >/dev/null || skip "needs gcc"
cc=(gcc -O1 -w -I"$root")

for source in "$root"/verify/check/*.c; do
    name=$(basename "$source" .c)
    flags=(-include tests/long/mutate.h)
    [[ $name != reader ]] || flags+=(-DMUTATE_READER)
    (cd "$root" && "${cc[@]}" "${flags[@]}" -E "verify/check/$name.c") >"$name.i"
done
printf '%s\n' ./*.i | xargs -P 2 -n 8 "${cc[@]}" -c
cat ./*.i >expanded
"${cc[@]}" ./*.o -o gridcert-check
rm main.o
"${cc[@]}" -DGRIDCERT_SOURCE_DIR="\"$root\"" "$root/tests/unit/test_forged.c" ./*.o -lcmocka -o forged
export GRIDCERT_CHECK=$scratch/gridcert-check

# A range that starts at -INT64_MAX checks nothing.
mapfile -t sites < <(grep -oE 'is_mutant\(("[^"]*" ?)+\)' expanded |
    sed -E 's/^is_mutant\("//; s/"\)$//; s/" "//g' | grep -v 'from -INT64_MAX$' | sort -uV)
written=$(cat "$root"/verify/check/*.c | grep -c 'REQUIRE(')
expect_equal "$(printf '%s\n' "${sites[@]}" | grep -c ':REQUIRE$')" "$written"

# A mutant that hangs or exhausts memory has failed its tests too. No process of theirs needs more
# than a fraction of a second.
passes() (
    ulimit -c 0 -t 3 -v 4000000
    if [[ $1 == forged ]]; then ./forged; else bash "$root/tests/cli/test_$1.sh"; fi
) >log 2>&1

# The quickest come first. A mutant is tried only by the tests that reach it.
tests=(forged check_table check)
for test in "${tests[@]}"; do
    MUTANT_LOG=$scratch/$test.reached passes "$test" ||
        fail "a test fails with every check on: $(tail -n 20 log)"
done

survives() {
    local test
    for test in "${tests[@]}"; do
        if grep -qxF "$1" "$test.reached" && ! MUTANT=$1 passes "$test"; then return 1; fi
    done
}

is_slow() {
    local file line text name
    IFS=: read -r file line _ <<<"$1"
    [[ -e $root/tests/forged/slow.txt ]] || return 1
    while IFS=$'\t' read -r name text; do
        [[ $text && ${name##*/} == "${file##*/}" && $(sed -n "${line}p" "$root/$file") == *"$text"* ]] && return
    done <"$root/tests/forged/slow.txt"
    return 1
}

survivors=() tried=0 slow=0
for site in "${sites[@]}"; do
    [[ $site == verify/check/"${ONLY:-}"* ]] || continue
    if is_slow "$site"; then
        slow=$((slow + 1))
        continue
    fi
    tried=$((tried + 1))
    if survives "$site"; then survivors+=("$site"); fi
done
echo "$tried mutants tried, ${#survivors[@]} survived; $slow are left to the slow forgeries"
((${#survivors[@]} == 0)) || fail "no test notices the loss of:$(printf '\n  %s' "${survivors[@]}")"
