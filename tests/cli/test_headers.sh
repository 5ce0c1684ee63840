# shellcheck shell=bash
# All internal headers compile together in one file, so no name means two things.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
root=$GRIDCERT_SOURCE_DIR

# The headers in src/contest/programs belong to stand-alone programs, which ship in packages.
(cd "$root" && find include models verify src -name '*.h' -not -path 'src/contest/programs/*') |
    sort >headers
grep -qx verify/check/core.h headers || fail "the headers were not found"

compiles() {
    "${CC:-cc}" -std=c11 -D_GNU_SOURCE -Werror -fsyntax-only -I"$root" -I"$root/include" \
        -I"$GRIDCERT_BUILD_DIR/generated" "$1"
}

sed 's/.*/#include "&"/' headers >all.c
compiles all.c || fail "the headers clash"

# Two headers with one guard would hide a clash.
guards=$(cd "$root" && xargs grep -h -m 1 '^#ifndef' <"$scratch/headers" | sort | uniq -d)
expect_equal "$guards" ''

echo 'typedef int gc_budget;' >>all.c
if compiles all.c 2>/dev/null; then fail "a clash went unnoticed"; fi

# One call for each job keeps the API small, and the library exports nothing else.
nm -D --defined-only "$GRIDCERT_BUILD_DIR/libgridcert.so" | awk '$2 == "T" { print $3 }' >exported
expect_equal "$(grep -vc '^gridcert_' exported)" 0
(($(wc -l <exported) < 95)) || fail "the library exports $(wc -l <exported) functions"
