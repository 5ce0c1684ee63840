#!/usr/bin/env bash
# Users' own models through each command, and the checker's comparison with their file.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

printf '%s\n' '* #variable= 4 #constraint= 2' 'min: -3 x1 -2 x2 -1 x10 ;' \
    '+1 x1 +1 x2 <= 1 ;' '+1 ~x1 +1 ~x10 >= 1 ;' >m.opb
prints -3 "$GRIDCERT" solve --model m.opb
prints 4 "$GRIDCERT" count --model m.opb -o count.cert
expect_equal "$("$GRIDCERT" board --model m.opb --all | grep . | sort)" \
    "$(printf 'v %s\n' '-x1 x2 -x3 x10' '-x1 x2 x3 x10' 'x1 -x2 -x3 -x10' 'x1 -x2 x3 -x10')"
run "$GRIDCERT" solve --model m.opb --json
expect_equal "$(jq -c '[.model, .variables, .constraints, .goal, .value]' "$stdout")" '["m.opb",4,2,"min","-3"]'
prints none "$GRIDCERT" solve --model - <<<'+1 x1 >= 2 ;'
prints 3 "$GRIDCERT" count --model - <<<'a + b >= 1;'
refuses 2 'takes no --rule' "$GRIDCERT" solve --model m.opb --rule kings
refuses 2 'takes no size' "$GRIDCERT" solve 3 3 --model m.opb
refuses 2 'm.opb' "$GRIDCERT" prove --model m.opb -o m.opb
refuses 2 'missing.opb' "$GRIDCERT" solve --model missing.opb

# The comparison heeds neither comments nor spacing. test_check.sh has the files that differ.
"$GRIDCERT" prove --model m.opb --method all -o m.cert >/dev/null
run "$GRIDCERT_CHECK" m.cert
expect_in_stdout 'compared with no file'
sed 's/ ;/;\r/; 1s/$/ and a remark/' m.opb >same.opb
run "$GRIDCERT_CHECK" m.cert count.cert --model same.opb
expect_status 0
expect_in_stdout 'c the model is that of the given file'
expect_last_line 's VERIFIED model min 4 variables 2 constraints = -3'

# A grid keeps its value when its variables are renamed, and a proof of it can be shared out.
"$GRIDCERT" model 10 10 --run 4 --format opb |
    awk '!/^\*/ { for (k = 1; k <= NF; k++) if ($k ~ /^x/) $k = "x" substr($k, 2) * 37 % 101; print }' >grid.opb
for shard in 1 2; do
    run "$GRIDCERT" prove --model grid.opb --work "work$shard" --shard "$shard/2"
done
"$GRIDCERT" merge work1 work2 -o merged.cert >/dev/null
run "$GRIDCERT_CHECK" merged.cert --model grid.opb
expect_last_line "s VERIFIED model min 100 variables 238 constraints = -$("$GRIDCERT" solve 10 10 --run 4)"
refuses 2 'work1' "$GRIDCERT" prove --model m.opb --work work1
