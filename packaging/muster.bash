# Completion for muster. It asks the program, so it knows every command and flag.
# shellcheck shell=bash

_muster() {
    local program=${COMP_WORDS[0]} typed=${COMP_WORDS[COMP_CWORD]} commands words
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]*\( [a-z][a-z]*\)\?\)  *[A-Z].*/\1/p')
    local group
    group=$(awk -v first="${COMP_WORDS[1]}" '$1 == first { print $2 }' <<<"$commands")
    if ((COMP_CWORD == 1)); then
        words="$(cut -d' ' -f1 <<<"$commands" | uniq) --help --version"
    elif [[ $group ]] && ((COMP_CWORD == 2)); then
        words=$group
    elif [[ $typed == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" ${group:+"${COMP_WORDS[2]}"} --help 2>/dev/null |
            grep -oE '(^|[ [])--?[a-z][a-z-]*' | tr -d ' [' | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _muster muster
