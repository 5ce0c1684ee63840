# shellcheck shell=bash
# Published numbers of optimal boards, each with a certificate that the checker confirms.
# shellcheck source=tests/cli/lib.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/lib.sh"

# counts OPTIONS SIZE=COUNT...
counts() {
    local options term
    read -ra options <<<"$1"
    for term in "${@:2}"; do
        prints "${term#*=}" "$GRIDCERT" count "${term%=*}" "${options[@]}" -o count.cert
        grep -q "count ${term#*=}\$" count.cert || fail "the certificate has another count"
    done
    run "$GRIDCERT_CHECK" count.cert
    expect_status 0
}

# OEIS A347632 and A350820.
counts '--rule dominate:grid' 1x1=1 2x2=6 3x2=3 3x3=10 4x2=12 4x3=29 4x4=2 5x2=2 5x3=1 5x5=22 \
    6x4=92 6x6=288 7x1=8 7x3=11 7x5=3 7x7=2 8x4=4 8x5=344 8x8=52 9x3=1 9x4=324 9x9=32 10x10=4 \
    11x1=5 11x11=32 12x12=21600

# OEIS A347557.
counts '--rule dominate:grid --wrap both' 3x3=48 4x4=40 5x5=10 6x6=18 7x7=686 8x8=129224

# OEIS A375566.
counts '--rule dominate:grid --wrap length' 3x3=34 3x4=123 3x5=3 3x6=18 3x7=93 3x10=27 4x3=4 \
    4x4=16 4x5=28 4x6=76 4x8=396 5x3=5 5x5=320 5x8=250 6x4=6 6x6=36 7x3=63 7x5=91 8x4=24 8x5=60 \
    9x3=9 9x4=2052

# OEIS A347554 and A350815.
counts '--rule dominate:king' 1x1=1 2x2=4 3x2=2 3x3=1 4x4=256 5x5=79 6x4=16 6x6=1 7x2=64 7x3=8 \
    7x5=1656 7x7=243856 8x1=4 8x2=32 8x8=3600 9x2=8 9x9=1 10x2=208 10x10=581571283 11x11=281585 \
    12x1=1 12x12=1

# OEIS A103315.
counts '--rule dominate:knight' 1x1=1 2x2=1 3x3=8 4x4=9 5x5=47 6x6=127 7x7=10 8x8=2 9x9=2 \
    10x10=4 11x11=800 12x12=2

# OEIS A018807 and A350818 and A350819.
counts '--rule kings' 1x1=1 2x2=4 3x3=1 4x1=3 4x2=12 4x4=79 5x1=1 5x4=27 5x5=1 6x6=3600 7x2=16 \
    7x4=81 7x7=1 8x1=5 8x2=80 8x4=1847 8x6=26040 8x8=281571 9x1=1 9x2=32 10x2=192 10x4=7698 \
    10x6=166368 10x8=2580754 10x10=32572756 12x12=5109144543

# OEIS A289203.
counts '--rule knights' 1x1=1 2x2=1 3x3=2 4x4=6 5x5=1 6x6=2 7x7=1 8x8=2 9x9=1 10x10=2 11x11=1 \
    12x12=2

# OEIS A303293.
counts '--rule total:grid' 2x2=4 3x1=2 3x2=1 3x3=2 4x2=16 4x3=1 4x4=16 5x3=3 5x4=256 5x5=160 \
    6x6=144 7x1=3 7x3=4 7x5=268 7x7=4 8x2=16 8x7=441 8x8=256 9x2=1 9x7=630 9x9=1364 10x1=9 \
    10x2=169

# Boards too wide to eliminate: the sweep lists as many as it counts, and Burnside's lemma agrees
# with the listing of one board a class. The numbers are those of docs/results.md.
while read -r side length boards classes; do
    row="^\| $side \|.* $boards \| $classes \|"
    grep -qE "$row" "$GRIDCERT_SOURCE_DIR/docs/results.md" || fail "the manual lacks $row"
    board=("$side" "$side" --run "$length")
    prints "$boards" "$GRIDCERT" count "${board[@]}"
    prints "$classes" "$GRIDCERT" count "${board[@]}" --up-to-symmetry
    "$GRIDCERT" board "${board[@]}" --all --json >all
    expect_equal "$(wc -l <all) $(jq -c .rows all | sort -u | wc -l)" "$boards $boards"
    expect_equal "$("$GRIDCERT" board "${board[@]}" --all --up-to-symmetry --json | wc -l)" "$classes"
done <<'END'
14 3 1581 202
10 4 18180 2280
END
