#!/bin/bash
# The CTest example of docs/contests.md passes a right solution and fails a wrong one.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

# shellcheck disable=SC2016
sed -n '/^```cmake$/,/^```$/p' "$GRIDCERT_SOURCE_DIR/docs/contests.md" | sed '1d;$d' >CMakeLists.txt
"$GRIDCERT" tests knight -o package --layout oj --max-side 9 >/dev/null

try() {
    cp "package/$1.c" solution.c
    rm -rf build
    PATH=$(dirname "$GRIDCERT"):$PATH cmake -S . -B build >/dev/null
    cmake --build build >/dev/null
    run env -C build ctest
    expect_equal "$(xmllint --xpath 'count(//failure)' build/gate.xml)" "$2"
    expect_equal $((status != 0)) "$2"
}

try solution 0
try wrong/equal_legs 1
