#!/bin/bash
# Compiles every solution of packages under general rules, with boards and without. The gate and the
# package's own judge must pass the accepted one, and reject each other on the test that is named.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

build() { cc -std=c11 -Wall -Wextra -Wpedantic -Werror -o "$1" "$2"; }

# passes TEST: whether the package takes the output of ./solution.
passes() {
    ./solution <"$1.in" >output
    if [[ -e package/judge.c ]]; then ./judge "$1.in" output "$1.out" 2>verdict; else cmp -s output "$1.out"; fi
}

# works FAULTS OPTION...: the package has wrong solutions for those faults, among others.
works() {
    local problem=(solve "${@:2}" --max-side 5) fault test
    rm -rf package again
    "$GRIDCERT" tests "${problem[@]}" --layout oj -o package
    for fault in $1; do [[ -e package/wrong/$fault.c ]] || fail "no $fault for ${problem[*]}"; done
    prints 's CORRECT' "$GRIDCERT" tests "${problem[@]}" --audit package --strict --quiet
    "$GRIDCERT_CHECK" package/certificates/*.cert >/dev/null
    read -ra again < <(sed -n 's/^Written by .gridcert \(.*\).\.$/\1/p' package/README.md)
    (cd package && "$GRIDCERT" "${again[@]}" -o ../again --quiet >/dev/null)
    diff -r package again

    [[ ! -e package/judge.c ]] || build judge package/judge.c
    build solution package/solution.c
    for test in package/test/*.in; do passes "${test%.in}" || fail "$test is not passed"; done
    prints 's PASSED' "$GRIDCERT" gate "${problem[@]}" --time-limit 1000 --quiet -- ./solution
    while read -r fault test; do
        build solution "package/wrong/$fault.c"
        if passes "package/test/$test"; then fail "$fault passes $test"; fi
        run "$GRIDCERT" gate "${problem[@]}" --time-limit 1000 -- ./solution
        expect_in_stdout "c $test: wrong answer: "
    done < <(awk -F ' *[|] *' '$4 ~ /^[0-9]/ { print $2, $4 }' package/README.md)
}

printf 'grid hex\neach cell sees 1 X by grid\n' >perfect
printf 'most empty - 2 X\nturn none\n\n__\n\nX.\n.X\n' >weighted
works 'greedy wrong_goal none_too_soon last_statement' --rule cover:knight
works 'one_over illegal_board miscounted_board' --rule cover:knight --with-board
works 'greedy wrong_goal last_statement' --rule life
works 'one_short illegal_board transposed_board' --rule life --with-board
works 'greedy wrong_goal last_statement' --rule queens
works 'one_short illegal_board' --rule queens --with-board
works 'counts_xs swapped_sides' --rule queens --rule 'each X sees 0 X by knight' --wrap length --blanks
works 'zero_for_none none_too_soon' --rule perfect
works 'zero_for_none illegal_board' --rule perfect --with-board
works 'unweighted swapped_sides' --rule weighted --with-board
