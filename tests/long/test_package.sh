#!/usr/bin/env bash
# The Debian package, the man pages as groff reads them, an install from a clone, and a build with
# no solver.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"
# shellcheck source=tests/cli/installed.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/installed.sh"

cpack --config "$GRIDCERT_BUILD_DIR/CPackConfig.cmake" -B "$PWD/package" >/dev/null
run dpkg-deb --field package/gridcert_*.deb Depends
expect_in_stdout libglpk
expect_in_stdout picosat
run dpkg-deb --field package/gridcert_*.deb Description
expect_in_stdout GPL-3.0-or-later
dpkg-deb --extract package/gridcert_*.deb root
grep -qx 'SPDX-License-Identifier: GPL-3.0-or-later' root/usr/share/doc/gridcert/copyright
PATH=$PWD/root/usr/bin:$PATH
serves_a_user
prints 2305843007066210306 gridcert maxx 2147483647 2147483647
gridcert prove 7 7 --method sat -o seven.cert >/dev/null
prints 's VERIFIED maxx 7 7 run 3 = 26' gridcert-check seven.cert
for page in gridcert gridcert-check; do
    expect_equal "$(groff -man -ww -z "root/usr/share/man/man1/$page.1" 2>&1)" ''
done

# Rooting every search in an empty folder hides the solvers from CMake.
run cmake -S "$GRIDCERT_SOURCE_DIR" -B bare -DCMAKE_FIND_ROOT_PATH="$PWD/nowhere" \
    -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
expect_status 0
expect_in_stderr 'Only gridcert-check will be built'
cmake --build bare >/dev/null
cmake --install bare --prefix "$PWD/checker" >/dev/null
prints gridcert-check ls checker/bin
prints 's VERIFIED maxx 7 7 run 3 = 26' checker/bin/gridcert-check seven.cert

# What is committed is all that a user needs, and the install outlives the clone.
[[ -e $GRIDCERT_SOURCE_DIR/.git ]] || skip "the source is no git repository"
git -c advice.detachedHead=false clone --quiet --depth 1 "file://$GRIDCERT_SOURCE_DIR" clone
prints 42 clone/run maxx 9 9
cmake --install clone/build --prefix "$PWD/private" >/dev/null
rm -rf clone root
PATH=$PWD/private/bin:$PATH
expect_equal "$(command -v gridcert)" "$PWD/private/bin/gridcert"
serves_a_user
