#!/bin/bash
# Compiles every solution of both packages. The package's tests and the gate must each reject every
# wrong one for the stated reason, and pass the accepted one and gridcert itself.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

# Prints the folder in which a judge would file ./solution.
verdict() {
    for input in "$problem"/data/*/*.in; do
        ./solution <"$input" >output || { echo run_time_error && return; }
        [[ $(<output) == "$(<"${input%.in}.ans")" ]] || { echo wrong_answer && return; }
    done
    echo accepted
}

declare -A outcomes=([accepted]='s PASSED' [wrong_answer]=': wrong answer: ' [run_time_error]=': crash: ')
for problem in maxx knight; do
    "$GRIDCERT" tests $problem -o $problem
    prints 's PASSED' "$GRIDCERT" gate $problem --time-limit 1000 --quiet -- "$GRIDCERT" $problem
    sources=("$problem"/submissions/*/*.c)
    ((${#sources[@]} > 20))
    for source in "${sources[@]}"; do
        folder=$(basename "$(dirname "$source")")
        cc -O1 -std=c11 -Wall -Wextra -Wpedantic -Werror -o solution "$source"
        expect_equal "$source: $(verdict)" "$source: $folder"
        run "$GRIDCERT" gate $problem --time-limit 1000 --save $problem.kept -- ./solution
        expect_in_stdout "${outcomes[$folder]}"
    done
    # Shrinking keeps inputs within the judge's limits.
    "$GRIDCERT" tests $problem --audit $problem.kept --quiet
done

# Each test's certificate claims its answer, and cites the package's copy of the theorem. Other tests
# verify that theorem and such citations.
read -r hash _ < <(sha256sum maxx/certificates/theorem.cert)
for input in maxx/data/*/*.in; do
    certificate=maxx/certificates/$(basename "${input%.in}").cert
    grep -qx "claim maxx $(<"$input") run 3 = $(<"${input%.in}.ans")" "$certificate"
    grep -qx "proof theorem $hash" "$certificate"
done
