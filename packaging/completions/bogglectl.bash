# shellcheck shell=bash
# Completion of bogglectl for bash. Where it offers nothing, bash completes a file's name.

# The options of one command, beside those for any.
_bogglectl_options() {
    case $1 in # One for each command:@BASH_OWN_OPTIONS@
    esac
}

_bogglectl() {
    local current=$2 previous=$3 command='' offers='' word last=''
    local commands='@BASH_COMMANDS@'
    local presets='@PRESETS@'
    local common='@BASH_COMMON_OPTIONS@'
    local switches='-h@BASH_SWITCHES@'
    local files='-f@BASH_FILE_OPTIONS@'
    COMPREPLY=()

    # A command's name may also be an option's value, as in --sort score.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word != = ]] || continue
        if [[ $last != -* || " $switches " == *[[:space:]]"$last"[[:space:]]* ]]; then
            [[ $command || " $commands " != *[[:space:]]"$word"[[:space:]]* ]] || command=$word
        fi
        last=$word
    done

    # bash makes three words of --format=json.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current != = ]] || current=
    [[ " $switches " != *[[:space:]]"$previous"[[:space:]]* ]] || previous=
    [[ " $files " != *" $previous "* ]] || return 0
    case $previous in # The options that have a few values:@BASH_VALUES@
    -*) compopt +o default 2>/dev/null ;;
    *)
        case $command:$current in
        *:-*) offers="$common $(_bogglectl_options "$command")" ;;
        :*) offers=$commands ;;
        judge:*) offers='boj9202 algospot' ;;
        rules:*) offers=$presets ;;
        check:*) ;;
        *) compopt +o default 2>/dev/null ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
}

complete -o default -F _bogglectl bogglectl
