#!/usr/bin/env bash
# Each value in docs/results.md is proven, by a certificate that `prove` has checked.
source "$(dirname "${BASH_SOURCE[0]}")/../cli/published.sh"

proven=0
while IFS='|' read -r _ puzzle _ side values _; do
    read -ra options <<<"${puzzle//\`/}"
    for value in $values; do
        prints "s OPTIMAL $value" "$GRIDCERT" prove $((side)) $((side)) "${options[@]}" --quiet \
            -o "$((proven++)).cert"
        side=$((side + 1))
    done
done < <(grep '^| `--' "$GRIDCERT_SOURCE_DIR/docs/results.md")
((proven > 40)) || fail "the table was not read"
prints 's OPTIMAL 218' "$GRIDCERT" prove 9 9 --rule towers.rule --method dp --quiet
