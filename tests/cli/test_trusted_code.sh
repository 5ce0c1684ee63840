# shellcheck shell=bash
# What docs/certificates.md says of the trusted code is true: its size, that it stands alone, and
# that the page's example verifies.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
page=$GRIDCERT_SOURCE_DIR/docs/certificates.md

cp -r "$GRIDCERT_SOURCE_DIR/verify/check" check
"${CC:-cc}" check/*.c -o alone
sed -n '/^gridcert certificate 1$/,/^end$/p' "$page" >example
prints 's VERIFIED maxx 3 3 run 3 = 6' ./alone example

cd check
parts=0 wrong=
while IFS='|' read -r _ part patterns stated _; do
    # shellcheck disable=SC2086 # The cell holds several globs.
    lines=$(cat ${patterns//\`/} | wc -l)
    stated=${stated//[ ,]/}
    ((10 * (stated - lines) <= lines && 10 * (lines - stated) <= lines)) ||
        wrong+=$'\n'"$part has $lines lines, not $stated"
    [[ $part == ' All ' ]] || parts=$((parts + lines))
done < <(sed -n '/^| Part | Files/,/^$/p' "$page" | grep -E '[0-9] \|$')
[[ ! $wrong ]] || fail "update docs/certificates.md:$wrong"
((parts == $(cat ./* | wc -l))) || fail "the table in docs/certificates.md must list each file once"
