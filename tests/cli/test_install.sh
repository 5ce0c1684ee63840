#!/usr/bin/env bash
# `cmake --install`, and everything that a user does with the result.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
# shellcheck source=tests/cli/installed.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/installed.sh"

[[ -z $GRIDCERT_SANITIZE ]] || skip "a sanitized library needs a sanitized caller"

# Installed in one place and used from another, as a package is.
cmake --install "$GRIDCERT_BUILD_DIR" --prefix "$PWD/staged" >/dev/null
mv staged usr
PATH=$PWD/usr/bin:$PATH
library=$(find "$PWD/usr" -name libgridcert.so)

prints 42 gridcert maxx 9 9
gridcert prove 6 6 -o six.cert >/dev/null
prints 's VERIFIED maxx 6 6 run 3 = 20' gridcert-check six.cert
for theorem in "$GRIDCERT_SOURCE_DIR"/models/*.cert; do
    cmp "$theorem" "usr/share/gridcert/${theorem##*/}"
done
cmp usr/share/doc/gridcert/copyright "$GRIDCERT_SOURCE_DIR/LICENSE"
serves_a_user

# The library exports what its headers declare, and nothing else.
cc -E -P -Iusr/include usr/include/gridcert/gridcert.h | tr '\n;' ' \n' |
    sed -nE 's/.*visibility\("default"\)[^(]*\b(gridcert_[a-z_0-9]+)\(.*/\1/p' | sort >declared
nm -D --defined-only "$library" | awk '{ print $3 }' | sort >exported
diff declared exported
for header in usr/include/gridcert/*.h; do
    cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -Iusr/include -x c "$header"
done

# The example, by find_package and by pkg-config.
cmake -S usr/share/doc/gridcert/examples -B example -DCMAKE_PREFIX_PATH="$PWD/usr" >/dev/null
cmake --build example >/dev/null
export PKG_CONFIG_PATH=${library%/*}/pkgconfig
read -ra flags < <(pkg-config --cflags --libs gridcert)
cc usr/share/doc/gridcert/examples/prove.c "${flags[@]}" -Wl,-rpath,"${library%/*}" -o prove
read -ra flags < <(pkg-config --static --cflags --libs gridcert)
cc -static usr/share/doc/gridcert/examples/prove.c "${flags[@]}" -o prove-alone
for program in example/prove ./prove ./prove-alone; do
    run "$program"
    expect_status 0
    expect_last_line 'verified: maxx 9 9 run 3 = 42'
    expect_equal "$(head -n 9 "$stdout" | tr -cd X | wc -c)" 42
done

run example/rule
expect_status 0
expect_last_line 'verified: maxx 6 6 rule 6 wrap both = 18'
expect_equal "$(head -n 6 "$stdout" | tr -cd X | wc -c)" 18

# completes WORD...: the choices for the last word.
completes() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _gridcert
    echo "${COMPREPLY[*]}"
}
# shellcheck source=cmake/install/completion.bash
source usr/share/bash-completion/completions/gridcert
prints 'maxx merge model' completes gridcert m
prints '--memory-limit' completes gridcert prove 9 9 --mem
prints 'auto all' completes gridcert prove --method a
prints 'knight' completes gridcert gate k
prints '' completes gridcert gate maxx -- ./solution --
prints '--theorem' completes gridcert-check --th

# The man pages hold every command and option that completion knows.
expect_in_page() { grep -qF -- "${2//-/\\-}" "usr/share/man/man1/$1.1" || fail "no $2 in $1.1"; }
for command in $(completes gridcert ''); do
    expect_in_page gridcert "GRIDCERT ${command^^}"
    for option in $(completes gridcert "$command" --); do expect_in_page gridcert "$option"; done
done
for option in $(completes gridcert-check --); do expect_in_page gridcert-check "$option"; done
