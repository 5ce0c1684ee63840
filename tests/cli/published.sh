# shellcheck shell=bash
# Proves terms of tests/fixtures/published.txt, and has gridcert-check verify each.
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"

printf '%s\n' 'pieces A B' 'turn none' AB '' BA '' A B '' B A '' A. .A '' .B B. >diagonals.rule
printf '%s\n' 'pieces B C D E' 'most empty + 2 B + 3 C + 4 D + 5 E' >towers.rule
printf 'each %s sees 1.. %s by grid\n' B empty C empty C B D empty D B D C E empty E B E C E D >>towers.rule

# expect_published IS_QUICK: the quick terms if that is 1, and otherwise the rest.
expect_published() {
    local source command outline rule side last_quick terms words term board verdict
    while IFS='|' read -r source command outline rule side last_quick terms; do
        IFS=';' read -ra words <<<"$rule"
        for term in $terms; do
            board=("$side" "$side")
            [[ $outline == square ]] || board=(--triangle "$side")
            (((side++ <= last_quick) == $1)) || continue
            rm -f term.cert
            "$GRIDCERT" "$command" "${board[@]}" "${words[@]/#/--rule=}" --quiet -o term.cert >/dev/null
            verdict=$("$GRIDCERT_CHECK" term.cert)
            [[ $command == prove && $verdict == *"s VERIFIED "*" = $term" ]] ||
                [[ $command == count && $verdict == *"c count $term"$'\n'* ]] ||
                fail "$source has $term for ${board[*]}: $verdict"
        done
    done < <(grep -v '^#' "$GRIDCERT_SOURCE_DIR/tests/fixtures/published.txt")
}
