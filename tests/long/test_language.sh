# shellcheck shell=bash
# Many more random puzzles and models against brute force.
set -e
GRIDCERT_PUZZLES=3000 "$GRIDCERT_BUILD_DIR/tests/unit_language"
GRIDCERT_PUZZLES=3000 "$GRIDCERT_BUILD_DIR/tests/unit_opb"
