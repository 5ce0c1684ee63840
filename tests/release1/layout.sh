#!/usr/bin/env bash
# Usage: layout.sh HEADER...
# Writes a C program that prints the size of each struct in the headers, the offset and size of each
# of its members, and the value of each enum constant.
set -euo pipefail

cat <<'END'
#include <gridcert/gridcert.h>
#include <stddef.h>
#define TYPE(t) printf("%s %zu\n", #t, sizeof(t));
#define MEMBER(t, m) printf("%s.%s %zu %zu\n", #t, #m, offsetof(t, m), sizeof ((t *)0)->m);
#define CONSTANT(c) printf("%s %lld\n", #c, (long long)(c));
int main(void) {
END
cat "$@" | awk '
    { sub(/\/\*.*/, "") }
    /^ *\*/ { next }
    /^typedef struct [a-z_]+ \{/ { type = $3; print "TYPE(" type ")"; next }
    /^\}/ { type = "" }
    type && match($0, /\(\*[a-z_]+\)/) {
        print "MEMBER(" type ", " substr($0, RSTART + 2, RLENGTH - 3) ")"
        next
    }
    type {
        gsub(/\[[^]]*\]/, "")
        for (k = 1; k <= NF; k++)
            if ($k ~ /[,;]$/) {
                gsub(/[*,;]/, "", $k)
                print "MEMBER(" type ", " $k ")"
            }
    }'
grep -ohE '\bGRIDCERT_[A-Z_]+' "$@" | grep -vE '_(H|API)$|^GRIDCERT_H$' | sort -u |
    sed 's/.*/CONSTANT(&)/'
echo '}'
