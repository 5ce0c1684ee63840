#!/usr/bin/env bash
# Runs the `console` blocks of each page of the manual, or of the pages in $PAGES, and compares what
# they print. A command that fails is followed by a line `exit CODE`.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

mkdir build
ln -s "$GRIDCERT" "$GRIDCERT_CHECK" build
PATH=$PWD/build:$PATH
export PARALLEL_HOME=$PWD/.parallel

# Times and sizes differ between machines and between releases of the solvers.
steady() { sed -E 's/[0-9.]+ (m?s|bytes)\b/N \1/g'; }

# Each page starts afresh, in a checkout that ./run has built and with the commands installed.
run_page() (
    mkdir -p "pages/$1"
    cd "pages/$1"
    ln -s "$GRIDCERT" run
    ln -s "$scratch/build" "$GRIDCERT_SOURCE_DIR"/{examples,models} .
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    sed -n '/^```console$/,/^```$/{/^```/!p}' "$GRIDCERT_SOURCE_DIR/$1" >.shown
    sed -n 's/^\$ //p' .shown | while IFS= read -r command; do
        echo "\$ $command"
        bash -o pipefail -c "$command" </dev/null || echo "exit $?"
    done >.printed
    diff <(steady <.shown) <(steady <.printed) || fail "$1 shows other output"
)

for page in ${PAGES:-$(cd "$GRIDCERT_SOURCE_DIR" && echo README.md docs/*.md)}; do
    run_page "$page"
done
[[ ! ${PAGES:-} ]] || exit 0
[[ -s pages/README.md/.printed && -s pages/docs/commands.md/.printed ]] || fail "no example ran"

# The pictures are what the commands draw, and each built-in rule has one.
images=$GRIDCERT_SOURCE_DIR/docs/images
"$GRIDCERT" board --triangle 9 --rule cover:grid --svg - | cmp - "$images/triangle.svg"
"$GRIDCERT" board 5 5 --rule pack:L3 --svg - | cmp - "$images/tiles.svg"
"$GRIDCERT" board 18 16 --rule cover:grid --svg - | cmp - "$images/cover-board.svg"
"$GRIDCERT" board --triangle 24 --rule cover:grid --svg - | cmp - "$images/cover-triangle.svg"
cmp pages/docs/rules.md/torus.svg "$images/torus.svg"
for form in $("$GRIDCERT" rules | cut -d ' ' -f 1); do
    row=$(grep "^| \`$form\` " "$GRIDCERT_SOURCE_DIR/docs/rules.md") || fail "no row for $form"
    picture="!\\[(${form%%[A-Z]*}[^]]*)]\\(images/([^)]+)"
    [[ $row =~ $picture ]] || fail "no picture of $form"
    "$GRIDCERT" rules "${BASH_REMATCH[1]}" --svg - | cmp - "$images/${BASH_REMATCH[2]}"
done

# Each link leads somewhere, and the README lists each page.
cd "$GRIDCERT_SOURCE_DIR"
for page in README.md docs/*.md; do
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target"
    done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed -E 's/^..(.*).$/\1/')
    [[ $page == README.md ]] || grep -qF "($page)" README.md || fail "README.md omits $page"
done
