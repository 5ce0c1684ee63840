# shellcheck shell=bash
# What docs/certificates.md says of the trusted code is true: that it stands alone, and
# that the page's example verifies.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
page=$GRIDCERT_SOURCE_DIR/docs/certificates.md

cp -r "$GRIDCERT_SOURCE_DIR/verify/check" check
"${CC:-cc}" check/*.c -o alone
sed -n '/^gridcert certificate 1$/,/^end$/p' "$page" >example
prints 's VERIFIED maxx 3 3 run 3 = 6' ./alone example
