# shellcheck shell=bash
# Completion of boggled for bash. Where it offers nothing, bash completes a file's name.

_boggled() {
    local current=$2 previous=$3 offers
    local lists='--help@BASH_LIST_OPTIONS@'
    local switches='@BASH_SWITCHES@'
    COMPREPLY=()
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    # These take a value that is no file.
    if [[ " --workers --serve-fd ${lists#--help} " == *" $previous "* &&
        "$switches " != *" $previous "* ]]; then
        compopt +o default 2>/dev/null
        return 0
    fi
    case $previous in
    --kernel) offers='auto avx512 avx2 portable' ;;
    
    --config | --socket | --dict | --cache-dir | --output | -o | --ban | --tier) return ;;
    *)
        if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' compile '* ]]; then
            [[ $current == -* ]] || return 0
            offers="--output --ban --tier $lists"
        else
            offers="compile --config --socket --dict --tier --no-dict --default-dict
                --workers --cache-dir
                --kernel --check --serve-fd --version $lists"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}

complete -o default -F _boggled boggled
