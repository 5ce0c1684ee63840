# shellcheck shell=bash
# What docs/certificates.md says of the trusted code is true: its size, that it stands alone, and
# that the example of docs/proof-rules.md verifies.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
page=$GRIDCERT_SOURCE_DIR/docs/certificates.md

cp -r "$GRIDCERT_SOURCE_DIR/verify/check" check
rm -r check/tools
"${CC:-cc}" check/*.c -o alone
sed -n '/^gridcert certificate 1$/,/^end$/p' "${page%/*}/proof-rules.md" >example
prints 's VERIFIED maxx 3 3 run 3 = 6' ./alone example

cd check
declare -A files_of
listed=0 claims=0 wrong=

# compare NAME STATED COUNTED
compare() {
    local stated=${2//[ ,]/}
    ((10 * (stated - $3) <= $3 && 10 * ($3 - stated) <= $3)) || wrong+=$'\n'"$1: $3, not $stated"
}
# compare_row NAME LINES CODE FILE...
compare_row() {
    compare "$1, lines" "$2" "$(cat "${@:4}" | wc -l)"
    compare "$1, code" "$3" "$(cat "${@:4}" | grep -cvE '^ *(/\*|\* |\*/|\*$|$)')"
}
rows() { sed -n "/^| $1 |/,/^\$/p" "$page" | tr -d '`' | grep -E '[0-9] \|$'; }

# shellcheck disable=SC2086 # A cell holds several globs, or several names.
while IFS='|' read -r _ part patterns lines code _; do
    files_of[${part// /}]=$patterns
    compare_row "$part" "$lines" "$code" $patterns
    listed=$((listed + $(cat $patterns | wc -l)))
done < <(rows Part)

# shellcheck disable=SC2086
while IFS='|' read -r _ claim parts lines code _; do
    patterns=
    for part in $parts; do patterns+=${files_of[$part]}; done
    compare_row "$claim" "$lines" "$code" $patterns
    claims=$((claims + 1))
done < <(rows Claim)

[[ ! $wrong ]] || fail "update docs/certificates.md:$wrong"
((claims > 0)) || fail "the table of claims was not found"
((listed == $(cat ./* | wc -l))) || fail "the table in docs/certificates.md must list each file once"
