# shellcheck shell=bash
# The engine of CONTRIBUTING.md works as that page says: one file and one row.
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"
root=$GRIDCERT_SOURCE_DIR

# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/CONTRIBUTING.md" >white.c
ROW=$(grep '^    ROW(' "$root/CONTRIBUTING.md") awk '/ROW\(propose,/ { print ENVIRON["ROW"] } 1' \
    "$root/src/solve/schedule.c" >schedule.c
cc -D_GNU_SOURCE -Wall -Werror -I"$root" -I"$root/include" white.c schedule.c \
    "$GRIDCERT_BUILD_DIR"/CMakeFiles/gridcert.dir/src/cli/{,commands/}*.o \
    "$GRIDCERT_BUILD_DIR/libgridcert_archive.a" -lglpk -lpicosat -lgmp -ljansson -lmd -lunistring -lm -o gridcert

prints 32 ./gridcert maxx 8 8 --rule straight:2 -v
expect_in_stderr 'c white: 32..32'
prints 32 ./gridcert maxx 8 8 --rule straight:2 -v --set white=0
if grep -q white "$stderr"; then fail "it was not switched off"; fi
