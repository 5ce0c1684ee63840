#!/usr/bin/env bash
# Tables that cite the theorem. The long tests have gridcert-check verify one.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

giant=(table --length 2147483646..2147483647 --height 2147483647 --format json --json)
"$GRIDCERT" "${giant[@]}" -o t >/dev/null
expect_equal "$(jq -c '.rows[1] | [.value, .method]' t/table.json)" '["2305843007066210306","theorem"]'
cmp t/theorem.cert "$GRIDCERT_SOURCE_DIR/models/theorem.cert"
cp -r t clean
"$GRIDCERT" merge t -o merged >/dev/null
diff -r clean merged

cited=t/certificates/2147483647x2147483647-run3.cert
for edit in s/0306/0307/ 's/theorem ./theorem g/' /^end/d "\$a end"; do
    sed -i "$edit" $cited
    refuses 1 'does not cite this theorem' "$GRIDCERT" merge t -o refused
    run "$GRIDCERT" "${giant[@]}" -o t
    expect_equal "$(jq .reused "$stdout")" 1
    diff -r clean t
done

echo 'c edited' >>t/theorem.cert
refuses 1 'is not the theorem' "$GRIDCERT" merge t -o refused
"$GRIDCERT" "${giant[@]}" -o t >/dev/null
diff -r clean t

sed -i 's/$/\r/' $cited
"$GRIDCERT" merge t -o from-windows >/dev/null
cmp clean/table.csv from-windows/table.csv
