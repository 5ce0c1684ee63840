#!/usr/bin/env bash
# Includes point one way, and folders form no cycle.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Prints `FOLDER FOLDER` for each include that leaves its file's folder.
edges() {
    (cd "$1" && grep -rE --include='*.[ch]' '^ *# *include +("[^"]*/|<gridcert/)' \
        include models verify src) |
        sed -E 's|^([^:]*)/[^/:]*:[^"<]*["<](.*)/[^/]*[">].*|\1 \2|; s| gridcert$| include/gridcert|' |
        awk '$1 != $2' | sort -u
}

# Prints each edge that breaks a rule.
faults() {
    edges "$1" >edges.txt
    awk 'function layer(folder) {
             sub(/\/.*/, "", folder)
             return index("include models verify src", folder)
         }
         !layer($2) || $2 ~ /\.\./ { print "not written from the root:", $0; next }
         layer($1) < layer($2) { print "points up:", $0 }
         $1 ~ /^verify\/check/ { print "leaves the checker:", $0 }
         $1 ~ /^src\/cli/ && $2 !~ /^(src\/cli|include|models\/support)/ {
             print "is not the public API:", $0
         }' edges.txt
    tsort edges.txt >/dev/null 2>&1 || echo "cycle: $(tsort edges.txt 2>&1 >/dev/null)"
}

prints '' faults "$GRIDCERT_SOURCE_DIR"
grep -qx 'src/table src/prove' edges.txt || fail "the includes were not read"

# planted FILE HEADER FAULT
planted() {
    rm -rf tree
    mkdir -p tree/{include,models,verify,src/table} "tree/${1%/*}"
    echo '#include "src/prove/prove.h"' >tree/src/table/entry.c
    echo "#include $2" >"tree/$1"
    run faults tree
    expect_in_stdout "$3"
}
planted models/board/board.c '"verify/prover.h"' 'points up'
planted verify/check/main.c '<gridcert/status.h>' 'leaves the checker'
planted src/cli/main.c '"src/table/plan.h"' 'is not the public API'
planted src/prove/prove.c '"../table/plan.h"' 'not written from the root'
planted src/prove/prove.c '"src/table/plan.h"' 'cycle'
