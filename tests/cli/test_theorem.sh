#!/usr/bin/env bash
# The theorem command: whole and partial results, one width, and resuming.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

run "$GRIDCERT" theorem --rule leaper:0,2 -o leaper.cert
expect_status 0
expect_in_stdout 'c l, h >= 1: f(l,h) = (l*h + E) / 2, with E by l and h modulo 4:'
expect_in_stdout 'c    2: 0 2 4 2'
expect_in_stdout "$(sha256sum <leaper.cert | cut -c -64)"
expect_last_line 's VERIFIED theorem: maxx L H rule 2 for 1 <= min(L,H) <= 2147483647'
# The squares are OEIS A348484.
prints 52 "$GRIDCERT" maxx 10 10 --theorem leaper.cert
prints 500002000004 "$GRIDCERT" maxx 1000002 1000002 --theorem leaper.cert
refuses 2 'rule' "$GRIDCERT" maxx 9 9 --rule knights --theorem leaper.cert

# A theorem that is cut short says nothing.
head -n -1 leaper.cert >short.cert
run "$GRIDCERT_CHECK" short.cert
expect_status 1
expect_equal "$(grep -c '^c' "$stdout")" 0
refuses 1 'short.cert: ' "$GRIDCERT" maxx 9 9 --theorem short.cert

# The claim states a formula, which holds where the borders clip the rule too.
run "$GRIDCERT" theorem --rule cover:king -o king.cert
expect_status 0
expect_in_stdout 'c l, h >= 1: f(l,h) = ceil(l/3)*ceil(h/3)'
expect_in_stdout 'c OEIS, of squares: a(n) = ceil(n/3)^2 for n >= 1.'
expect_last_line 's VERIFIED theorem: fewest X L H rule 1 for 1 <= min(L,H) <= 2147483647'
grep -qxF 'formula ceil(l/3)*ceil(h/3) from 1' king.cert || fail 'the claim has no formula'
prints $((333334 * 333333)) "$GRIDCERT" solve 1000000 999998 --theorem king.cert
refuses 2 'slider' "$GRIDCERT" theorem --rule queens
refuses 2 'no tiles' "$GRIDCERT" theorem --rule pack:T4
refuses 2 'same value' "$GRIDCERT" theorem --rule 'most X + empty' --rule kings
refuses 2 'only one of' "$GRIDCERT" theorem --rule cover:grid --triangles --width 3
refuses 2 'about another rule' "$GRIDCERT" theorem --rule cover:grid --triangles -o king.cert

# One width, with a size that has no legal board. The blanks are from OEIS A300358.
run "$GRIDCERT" theorem --rule total:grid --width 1 -o total.cert
expect_status 0
expect_in_stdout 'c h = 1: f(l+4,h) = f(l,h) + 2 for l >= 2; from l = 1 on, f is none 0 1 2 2'
expect_last_line 's VERIFIED theorem: maxx L H rule 1 for H = 1'
prints 6 "$GRIDCERT" maxx 10 1 --theorem total.cert --blanks
prints none "$GRIDCERT" maxx 1 1 --theorem total.cert
refuses 2 'from 1 to 79' "$GRIDCERT" theorem --width 80
refuses 2 '--wrap' "$GRIDCERT" theorem --run 2 --wrap both

prints 3074457342754947073 "$GRIDCERT" maxx 2147483647 2147483647 --run 4

# A long narrow board needs no file. Its length is 20 and whole periods.
run "$GRIDCERT" theorem --run 6 --width 6 --json
expect_in_stdout '"complete": true'
expect_in_stdout 'f(l+30,h) = f(l,h) + 145 for l >= 10'
short=$("$GRIDCERT" maxx 20 6 --run 6 --method dp)
prints $((short + 145 * (2000000000 - 20) / 30)) "$GRIDCERT" maxx 2000000000 6 --run 6

# Memory ends the strips of a rule with `*`.
run "$GRIDCERT" theorem --rule dominate:grid --memory-limit 8 --threads 1 -o kept.cert
expect_status 3
expect_in_stdout 'c proven: the value of each board with a shorter side up to '
expect_in_stdout 'c proven: as l and h grow, f(l,h) / (l*h) comes to lie between 4/5 and 4/5'
expect_in_stdout 'c more time would not help, but more memory may'
expect_equal "$(grep -c '^c h = ' "$stdout")" 0
expect_in_stdout 's BOUNDS theorem: maxx L H rule 1 for 1 <= min(L,H) <= '
expect_in_stderr 'memory'
run "$GRIDCERT_CHECK" kept.cert
expect_status 0

# Resuming proves nothing twice, and gives the same file on any number of threads.
"$GRIDCERT" theorem --run 5 --threads 1 --work work -o first.cert >formula
grep -q '^piece' first.cert || fail 'run 5 needs no board'
pieces=(work/*.piece)
rm "${pieces[0]}"
stat -c '%n %i %y' "${pieces[@]:1}" >before
"$GRIDCERT" theorem --run 5 --threads 3 --work work -o second.cert | cmp - formula
stat -c '%n %i %y' "${pieces[@]:1}" | cmp - before
[[ -e ${pieces[0]} ]] || fail 'the lost piece was not made again'
refuses 2 'work' "$GRIDCERT" theorem --run 7 --work work

grep -qxF 'c l, h >= 5: f(l,h) = ceil(4lh/5)' formula || fail 'run 5 has another formula'
run "$GRIDCERT_CHECK" "$GRIDCERT_SOURCE_DIR/models/theorem-run5.cert"
expect_status 0
expect_equal "$(grep '^c h = ' "$stdout")" "$(grep '^c h = ' formula)"
