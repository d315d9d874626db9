# shellcheck shell=bash
# Bash completion for vida. It reads the program's own help, so it is never out of date.
_vida() {
    local vida=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} command=() choices
    local commands="watch run export identify census patterns bench info"
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")
    case ${COMP_WORDS[COMP_CWORD - 1]} in
        --engine) choices="auto gpu fragment cpu hashlife reference" ;;
        --board) choices=fit ;;
        --until) choices=settled ;;
        --edges) choices="wrap dead" ;;
        --theme) choices=$("$vida" --help | sed -n 's/ *--theme NAME *//p' | sed 's/(the default)\|,\| or\b//g') ;;
        --symmetry) choices=$("$vida" --help | sed -n 's/ *--symmetry NAME.*: //p' | tr -d ,) ;;
        --rules)
            choices=
            compopt +o default -o dirnames 2>/dev/null
            ;;
        -o | --stats | --checkpoint | --camera | --text) choices= ;;
        *) if [[ $word == -* ]]; then
            choices=$("$vida" "${command[@]}" --help | sed -n 's/^  \(-[^ ]*\).*/\1/p' | tr , ' ')
        else
            choices=$("$vida" patterns | cut -d ' ' -f 1)
            ((COMP_CWORD == 1)) && choices+=" $commands"
            compopt -o plusdirs 2>/dev/null
        fi ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _vida vida
