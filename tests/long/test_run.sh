#!/usr/bin/env bash
# ./run in a checkout that has never been built.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

mkdir 'a checkout'
cp -r "$GRIDCERT_SOURCE_DIR"/{CMakeLists.txt,run,cmake,include,models,verify,src,tests} 'a checkout'

# Two at once: one builds, both answer, and the build neither eats stdin nor writes to stdout.
'a checkout/run' maxx 4 4 >other.out 2>other.err &
prints 42 'a checkout/run' maxx <<<'9 9'
wait $!
expect_equal "$(<other.out)" 9
expect_equal "$(cat other.err "$stderr" | grep -c building)" 1

ln -s 'a checkout/run' link
prints 6 ./link maxx 3 3
expect_equal "$(<"$stderr")" ''
refuses 2 'no command' ./link nothing

# An edit is noticed, and a failed build never falls back on the old command.
echo '#error planted' >>'a checkout/src/cli/main.c'
refuses 4 planted ./link maxx 3 3
expect_stdout ''

# Where there is no apt-get, the packages are named.
mkdir bin
for tool in bash dirname readlink find; do ln -s "$(command -v "$tool")" bin; done
refuses 4 'Debian packages: gcc cmake make libc6-dev libglpk-dev' env PATH="$PWD/bin" ./link
