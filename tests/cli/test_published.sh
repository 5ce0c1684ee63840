#!/usr/bin/env bash
# The first terms of published sequences about counts, sliders and triangles.
# shellcheck source=tests/cli/published.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/published.sh"

expect_published 1

prints 100 "$GRIDCERT" solve 100 100 --rule queens
prints 30 "$GRIDCERT" solve 100 30 --rule queens
prints 98 "$GRIDCERT" solve 50 50 --rule apart:bishop
