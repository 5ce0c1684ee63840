#!/usr/bin/env bash
# Usage: manual.sh COMMAND PAGE
# Writes a command's man page from its --help, so that the two cannot differ.
set -euo pipefail

program=$1
name=${program##*/}

# Turns a help text into roff. Its headings become the macro $1, or are dropped if that is empty.
convert() {
    sed -e 's/\\/\\e/g; s/-/\\-/g' | awk -v heading="$1" '
        function text(line) { print "\\&" line }
        function item(line, gap) {
            sub(/^ +/, "", line)
            gap = match(line, /  +/)
            print ".TP\n\\fB" (gap ? substr(line, 1, gap - 1) : line) "\\fR"
            if (gap) text(substr(line, gap + RLENGTH))
        }
        NR == 1 {
            sub(/^[Uu]sage: /, "")
            print (heading ? heading " SYNOPSIS\n" : "") "\\fB" $0 "\\fR"
            print (heading ? heading " DESCRIPTION" : ".PP")
            next
        }
        /^[A-Z][a-z ]*:$/ { if (heading) print heading, toupper(substr($0, 1, length - 1)); next }
        /^$/ { print ".PP"; next }
        /^        / { sub(/^ +/, ""); text($0); next }
        /^  / { item($0); next }
        { text($0) }'
}

if [[ $name == gridcert ]]; then
    purpose='answer grid puzzles and prove the answers' other='gridcert\-check'
else
    purpose='verify the certificates and tables of gridcert' other=gridcert
fi
help=$("$program" --help)
version=$("$program" --version)
mapfile -t commands < <(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p' <<<"$help")

{
    printf '.TH %s 1 "" "%s" "User Commands"\n.nh\n.ad l\n' "${name^^}" "${version%%$'\n'*}"
    printf '.SH NAME\n%s \\- %s\n' "${name//-/\\-}" "$purpose"
    convert .SH <<<"$help"
    for command in "${commands[@]}"; do
        printf '.SH "GRIDCERT %s"\n' "${command^^}"
        "$program" "$command" --help | convert ''
    done
    printf '.SH "SEE ALSO"\n.BR %s (1),\nand the manual in share/doc/gridcert/docs.\n' "$other"
} >"$2.part"
mv "$2.part" "$2"
