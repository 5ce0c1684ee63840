#!/usr/bin/env bash
# The layout of docs/architecture.md holds: each layer uses only those before it.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Layers that are joined by a comma have the same rank.
layers='include verify/check models/base models/puzzle models/system models/encode verify/engines
        src/solve src/theorem src/table,src/export,src/picture,src/contest src/binding,src/cli'

# Prints `FOLDER FOLDER HEADER` for each include that leaves its file's folder.
edges() {
    (cd "$1" && grep -rE --include='*.[ch]' '^ *# *include +("[^"]*/|<gridcert/)' \
        include models verify src) |
        sed -E 's|^([^:]*)/[^/:]*:[^"<]*["<](.*)/([^/]*)[">].*|\1 \2 \3|; s| gridcert | include/gridcert |' |
        awk '$1 != $2 && !($1 == "verify/check/tools" && $2 == "..")' | sort -u
}

# Prints each edge that breaks a rule.
faults() {
    edges "$1" >edges.txt
    LAYERS=$layers awk 'BEGIN { count = split(ENVIRON["LAYERS"], layers); for (k in layers) gsub(/,/, "|", layers[k]) }
         function rank(folder,    k) {
             for (k = 1; k <= count; k++) if (folder ~ "^(" layers[k] ")(/|$)") return k
         }
         !rank($1) || !rank($2) || $2 ~ /\.\./ { print "in no layer:", $0; next }
         rank($1) < rank($2) { print "points up:", $0 }
         $1 ~ /^verify\/check/ { print "leaves the checker:", $0 }
         $2 ~ /^verify\/check/ && $3 != "check.h" { print "is inside the checker:", $0 }
         $1 ~ /^verify\/engines/ && $2 == "verify/engines/propose" { print "calls the proposer:", $0 }
         $1 ~ /^src\/cli/ && $2 !~ /^(src\/cli|include|models\/base)/ {
             print "is not the public API:", $0
         }' edges.txt
    cut -d ' ' -f 1,2 edges.txt | tsort >/dev/null 2>&1 || echo "cycle"
    (cd "$1" && { grep -rl gridcert_theorem models --include='*.[ch]' || true; }) |
        sed 's/^/knows of theorems: /'
    (cd "$1" && { grep -rlE 'run [!=]= 3\b' models verify src --include='*.[ch]' || true; }) |
        sed -E '/run3\/|^verify\/check/d; s/^/tests for run 3: /'
}

prints '' faults "$GRIDCERT_SOURCE_DIR"
grep -q '^src/table src/solve ' edges.txt || fail "the includes were not read"

# planted FILE TEXT FAULT
planted() {
    rm -rf tree
    mkdir -p tree/{include,models,verify,src/table} "tree/${1%/*}"
    echo '#include "src/export/export.h"' >tree/src/table/entry.c
    echo "$2" >"tree/$1"
    run faults tree
    expect_in_stdout "$3"
}
planted models/puzzle/board.c '#include "models/system/system.h"' 'points up'
planted verify/check/main.c '#include <gridcert/status.h>' 'leaves the checker'
planted src/solve/check.c '#include "verify/check/core.h"' 'is inside the checker'
planted verify/engines/sat/refute.c '#include "verify/engines/propose/propose.h"' 'calls the proposer'
planted models/puzzle/board.h 'const struct gridcert_theorem *theorem;' 'knows of theorems'
planted src/solve/prove.c 'if (rule->run == 3) return;' 'tests for run 3'
planted src/cli/main.c '#include "src/table/plan.h"' 'is not the public API'
planted src/solve/solve.c '#include "../table/plan.h"' 'in no layer'
planted src/other/other.c '#include "src/table/plan.h"' 'in no layer'
planted src/export/export.c '#include "src/table/plan.h"' 'cycle'
