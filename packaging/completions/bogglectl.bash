# shellcheck shell=bash
# Completion of bogglectl for bash. Where it offers nothing, bash completes a file's name.

# The options of one command, beside those for any.
_bogglectl_options() {
    local boards='--file --size' deals='--size --svg --seed --contains --fixed'
    case $1 in
    solve) echo "$boards --batch --through --top --sort --show --svg --heat" ;;
    score) echo "$boards --batch --through" ;;
    summary) echo "$boards --batch --through --svg" ;;
    find) echo "$boards" ;;
    paths) echo "$boards --top" ;;
    check) echo "$boards --keep-shared --missed" ;;
    lookup) echo --top --prefix ;;
    roll) echo "$deals --count --min-words --max-words --min-score --max-score --no-dead-tiles
        --avoid --tries" ;;
    optimize) echo "$deals --top --goal --seconds --boards --target" ;;
    stats) echo --prometheus ;;
    esac
}

_bogglectl() {
    local current=$2 previous=$3 command='' offers='' word last=''
    local commands='solve score summary find paths lookup check roll optimize judge dicts rules
        stats reload ping'
    local presets='classic big super-big boj9202 algospot ruzzle spellcast wordament'
    local common='--socket --no-spawn --words --dict --fingerprint --extra-words --ban-words --ban
        --skip-capitalized --fold-accents --keep-letters --turkish-case --rules --timeout --format
        --help --version --min-length --max-length --q --reuse --adjacency --wrap --swaps --points
        --letter-values --length-factor --length-bonus --dice'
    local switches='--no-spawn --skip-capitalized --fold-accents --turkish-case --help -h --version
        --wrap --batch --heat --keep-shared --no-dead-tiles --prometheus'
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
    case $previous in
    --socket | --words | --ban | --file | -f | --svg | --avoid) return ;;
    --rules) offers=$presets ;;
    --format) offers='text tsv json' ;;
    --sort) offers='score length alphabet' ;;
    --goal) offers='score words' ;;
    --q) offers='qu q' ;;
    --reuse) offers='never revisit repeat' ;;
    --adjacency) offers='king rook' ;;
    --dice) offers='classic4 new4 big5 master5 superbig6' ;;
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
