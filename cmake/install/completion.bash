# shellcheck shell=bash
# Completion for gridcert and gridcert-check. It reads their --help, so it knows every option.

_gridcert() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local asked=("${COMP_WORDS[0]/#\~\//$HOME/}") help choices=''
    if [[ ${asked[0]} != *-check ]] && ((COMP_CWORD > 1)); then asked+=("${COMP_WORDS[1]}"); fi
    help=$("${asked[@]}" --help 2>/dev/null)

    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
        : # The gated program's own words.
    elif [[ $word == -* ]]; then
        choices=$(sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p' <<<"$help")
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        choices=$(sed -nE "s/^ +(-., )?$before ([a-z]+\|[a-z|]+).*/\2/p" <<<"$help")
    elif ((COMP_CWORD == 1)); then
        choices=$(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p' <<<"$help")
    elif ((COMP_CWORD == 2)); then
        choices=$(sed -nE '1s/^Usage: gridcert [a-z]+ \(([a-z|]+)\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}

# With no choice to offer, the shell completes file names.
complete -o default -F _gridcert gridcert gridcert-check
