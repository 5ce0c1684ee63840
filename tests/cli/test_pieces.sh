#!/usr/bin/env bash
# Several pieces, tiles and the names of polyominoes, through each command.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

verdict() { "$GRIDCERT_CHECK" "$@" | tail -n 1; }

# Tilings by dominoes: of a chessboard, of one less two opposite corners, and of a 4x4 torus.
prints 12988816 "$GRIDCERT" count 8 8 --rule pack:I2 -o dominoes.cert
run "$GRIDCERT_CHECK" dominoes.cert
expect_in_stdout 'c count 12988816'
expect_last_line 's VERIFIED most I 8 8 rule 2 = 32'
printf '%s\n' '#.....' ...... ...... ...... ...... '.....#' >mutilated.txt
prints 16 "$GRIDCERT" solve --shape mutilated.txt --rule pack:I2
prints 272 "$GRIDCERT" count 4 4 --wrap both --rule pack:I2
prints 9 "$GRIDCERT" count 4 4 --rule pack:I2 --up-to-symmetry
prints 1 "$GRIDCERT" count 2 1 --wrap length --rule pack:I2
prints 0 "$GRIDCERT" solve 1 1 --wrap both --rule pack:I2

# Each name is another polyomino of its size, and has as many turns as that has.
for name in I2=2 I3=2 L3=4 I4=2 L4=8 O4=1 S4=4 T4=4 \
    F5=8 I5=2 L5=8 N5=8 P5=8 T5=4 U5=4 V5=4 W5=4 X5=1 Y5=8 Z5=4; do
    "$GRIDCERT" rules "avoid:${name%=*}" | tail -n +2 | tr -d '\n' | tee -a drawings | tr -cd X >marks
    echo >>drawings
    expect_equal "$(wc -c <marks)" "${name:1:1}"
    "$GRIDCERT" prove 1 1 --rule "pack:${name%=*}" -o - 2>/dev/null >turns.cert
    expect_equal "$(grep -c '^tile ' turns.cert)" "${name#*=}"
done
prints 98 "$GRIDCERT" solve 12 12 --rule avoid:T4
prints $'fewest L\nturn all\ntile L\nLL\nL.\n\n__\n_.' "$GRIDCERT" rules jam:L3
prints 11 "$GRIDCERT" solve 3 3 --rule pack:O4 --rule pack:I2 --rule 'most 7 O + 2 I'
refuses 2 "Q4" "$GRIDCERT" solve 4 4 --rule pack:Q4

# What `board` prints is scored, with or without its numbers.
"$GRIDCERT" board 6 5 --rule jam:L3 >jammed.txt
run "$GRIDCERT" score jammed.txt --rule jam:L3
expect_in_stdout 'gap: 0'
prints 5 "$GRIDCERT" solve 6 5 --rule jam:L3 --from jammed.txt
run "$GRIDCERT" score - --rule pack:I2 <<<$'aab\n..b'
expect_stdout $'legal\ncount: 2\nvalue: 2\nmaximum: 3\ngap: 1'
run "$GRIDCERT" score - --rule pack:I2 --json <<<$'I1 I1 I1\n. . .'
expect_status 1
expect_equal "$(jq -c .first_tile "$stdout")" '[[0,0],[0,1],[0,2]]'
expect_equal "$("$GRIDCERT" board 3 2 --rule pack:I2 --all | grep -c I1)" 5

# A shape fixes pieces, and the words of --rule share their letters.
printf '%s\n' 'pieces A C' 'C C' '' 'CC' >bad.rule
refuses 2 'bad.rule: line 2' "$GRIDCERT" solve 3 3 --rule bad.rule
printf '%s\n' 'CC' >pair.rule
colours=(--rule pair.rule --rule 'pieces A C' --rule 'most A + 3 C')
prints 'CAC' "$GRIDCERT" board 3 1 "${colours[@]}"
prints 'AC.' "$GRIDCERT" board --shape - "${colours[@]}" <<<'A._'
refuses 2 "line 1: 'B' is no piece" "$GRIDCERT" solve --shape - "${colours[@]}" <<<'B..'
refuses 2 'line 1' "$GRIDCERT" solve --shape - "${colours[@]}" <<<'CC.'
refuses 2 'pieces' "$GRIDCERT" solve 3 3 --rule 'pieces A' --rule 'pieces B'
refuses 2 'X' "$GRIDCERT" solve 3 3 --rule pack:I2 --rule kings

# Pictures, tables, work folders, and files for other solvers.
"$GRIDCERT" board 3 1 "${colours[@]}" --svg colours.svg >/dev/null
expect_equal "$(grep -o '>[AC]</text>' colours.svg | tr -cd AC | fold -w 1 | sort | tr -d '\n')" ACC
"$GRIDCERT" table --length 1..4 --height 1..4 --rule pack:I2 --count -o table --quiet >/dev/null
grep -q '^4,4,,8,optimal,.*,36,most I,square$' table/table.csv
expect_equal "$(verdict table/table.csv)" 's VERIFIED table of 16 rows: 16 optimal, 0 undecided'
for shard in 1 2; do
    run "$GRIDCERT" prove 8 8 --rule jam:L3 --work "work$shard" --shard "$shard/2"
done
"$GRIDCERT" merge work1 work2 -o merged.cert >/dev/null
expect_equal "$(verdict merged.cert)" 's VERIFIED fewest L 8 8 rule 8 = 11'
"$GRIDCERT" model 4 4 --rule jam:I2 --format opb -o jam.opb
grep -qF 'x1 is a tile I at (row, column) (0, 0) (0, 1)' jam.opb
prints 100 "$GRIDCERT" count --model jam.opb
"$GRIDCERT" prove 3 3 --rule jam:I2 --method sat -o sat.cert >/dev/null
"$GRIDCERT" export sat.cert -o steps --quiet
[[ -s steps/board.lrat ]] || fail "no proof was exported"

refuses 2 'theorem' "$GRIDCERT" theorem --rule pack:I2
refuses 2 'RLE' "$GRIDCERT" board 4 4 --rule pack:I2 --format rle
refuses 2 "most I" "$GRIDCERT" solve 4 4 --rule pack:I2 --blanks
refuses 2 "past the limit of 2097152" "$GRIDCERT" solve 100000 100000 --rule pack:I2
refuses 2 'on this wrap' "$GRIDCERT" solve 30000 5 --wrap height --rule pack:F5
