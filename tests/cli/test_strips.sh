#!/usr/bin/env bash
# Long narrow boards under statements and goals, and what theorems make of such rules.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# proves VALUE WORDS...: the certificate of that board is small, and stands by the checker alone.
proves() {
    run "$GRIDCERT" prove "${@:2}" -o giant.cert
    expect_status 0
    (($(wc -c <giant.cert) < 10000)) || fail 'the certificate is large'
    run "$GRIDCERT_CHECK" giant.cert
    expect_status 0
    [[ $(tail -n 1 "$stdout") == "s VERIFIED "*" = $1" ]] || fail "expected the value $1"
    rm giant.cert
}

# Each 8 columns more add 22 Xs to a still life of height 5.
short=$("$GRIDCERT" maxx 24 5 --rule life --method dp)
proves $((short + 22 * (1000000000 - 24) / 8)) 1000000000 5 --rule life
proves $((short + 22 * (1000000000 - 24) / 8)) 5 1000000000 --rule life

# Perfect domination has classes of boards with different periods. The best has 16 Xs in 9 columns.
perfect=(--rule 'fewest X' --rule 'each empty sees 1 X by grid')
short=$("$GRIDCERT" maxx 235 7 "${perfect[@]}" --method dp)
proves $((short + 16 * (1000000000 - 235) / 9)) 1000000000 7 "${perfect[@]}"

# A row of these is XX.XX.XX, so two lengths in three have no board.
pairs=(--rule 'each X sees 1 X by grid' --rule 'each empty sees 2 X by grid')
proves 666666668 1000000001 1 "${pairs[@]}"
proves none 1000000000 1 "${pairs[@]}"

# Round a cylinder of 5, each ring has room for two Xs that do not touch.
proves 2000000000 1000000000 5 --wrap height --rule apart:grid
# Two such rings hold two kings between them.
proves 1000000000 1000000000 5 --wrap height --rule kings

# On a giant board, the empty or the full one is the witness if it is legal.
proves 0 100000 100000 --rule 'fewest X' --rule 'each X sees 2 X by king'
proves 10000000000 100000 100000 --rule 'each X sees 2.. X by grid'

# A rule that patterns can say has their stored theorem.
proves 250000000000 1000000 1000000 --rule apart:king

"$GRIDCERT" theorem --rule dominate:grid --width 3 -o three.cert >/dev/null
proves 750000001 1000000000 3 --rule cover:grid --theorem three.cert
refuses 2 'another rule' "$GRIDCERT" maxx 1000000000 3 --rule life --theorem three.cert

# A strip that is far too wide is given up before it is built.
run capped "$GRIDCERT" maxx 1000000000 40 --rule life --set panels=0 --verbose
expect_status 3
expect_in_stderr 'a strip of width 40 has too many states'

# No theorem is derived for a slider.
refuses 2 'this rule has a slider' "$GRIDCERT" theorem --rule queens
