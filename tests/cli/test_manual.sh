#!/usr/bin/env bash
# Runs the `console` blocks of the manual, and compares what they print.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# The pages assume a checkout that ./run has built, or commands that are installed.
mkdir build
ln -s "$GRIDCERT" run
ln -s "$GRIDCERT" "$GRIDCERT_CHECK" build
PATH=$PWD/build:$PATH
export PARALLEL_HOME=$PWD/.parallel

# Times and sizes differ between machines and between releases of the solvers.
steady() { sed -E 's/[0-9.]+ (m?s|bytes)\b/N \1/g'; }

for page in README.md docs/tables.md; do
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    sed -n '/^```console$/,/^```$/{/^```/!p}' "$GRIDCERT_SOURCE_DIR/$page" >shown
    grep -q '^\$ ' shown || fail "$page shows no command"
    sed -n 's/^\$ //p' shown | while IFS= read -r command; do
        echo "\$ $command"
        bash -o pipefail -c "$command" </dev/null || echo "exit $?"
    done >printed
    diff <(steady <shown) <(steady <printed)
done

"$GRIDCERT" board 9 9 --svg picture.svg >/dev/null
cmp picture.svg "$GRIDCERT_SOURCE_DIR/docs/images/board-9x9.svg"

# Each link leads somewhere, and the README lists each page.
cd "$GRIDCERT_SOURCE_DIR"
for page in README.md docs/*.md; do
    while read -r target; do
        [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target"
    done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed -E 's/^..(.*).$/\1/')
    [[ $page == README.md ]] || grep -qF "($page)" README.md || fail "README.md omits $page"
done
