# shellcheck shell=bash
# Bash completion for vida. It reads the program's own help, so it is never out of date.

# With each option on one line.
_vida_help() {
    "$@" --help | sed -z 's/\n   \+/ /g'
}

_vida() {
    local vida=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=() commands help choices='' names value meaning
    commands=$(_vida_help "$vida" | sed -n '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p')
    [[ $COMP_CWORD -gt 1 && " ${commands//$'\n'/ } " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")
    help=$(_vida_help "$vida" "${command[@]}")

    # One space stands between an option's names and its value, and a switch has more after them.
    while IFS=$'\t' read -r names value meaning; do
        [[ ,$names, == *",$previous,"* ]] && break
    done < <(sed -n 's/^  \(-[^ ]*\) \([^ ]\+\) */\1\t\2\t/p' <<<"$help")

    if [[ $value == NAME ]]; then
        choices=$(sed 's/.*: //; s/(the default)\|,\| or\b//g' <<<"$meaning")
    elif [[ $value == DIR ]]; then
        compopt +o default -o dirnames 2>/dev/null
    elif [[ $value ]]; then
        choices=$(tr '|' '\n' <<<"$value" | grep -x '[[:lower:]]\+')
    elif [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(-[^ ]*\).*/\1/p' <<<"$help" | tr , ' ')
    else
        choices=$("$vida" patterns | cut -d ' ' -f 1)
        ((COMP_CWORD == 1)) && choices+=" $commands"
        compopt -o plusdirs 2>/dev/null
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _vida vida
