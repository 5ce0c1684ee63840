# shellcheck shell=bash
# The later terms of published sequences about counts, sliders and triangles.
# shellcheck source=tests/cli/published.sh
source "$GRIDCERT_SOURCE_DIR/tests/cli/published.sh"

expect_published 0
