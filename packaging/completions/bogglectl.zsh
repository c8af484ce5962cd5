#compdef bogglectl

local curcontext=$curcontext state state_descr line command
local -A opt_args
local -a presets=(@PRESETS@)
local -a commands=( # From the table of commands:@ZSH_COMMANDS@
)
local -a common=( # From the tables of options and keys:@ZSH_COMMON_OPTIONS@
    '-h[show help]'
)

_bogglectl_rules() {
    _alternative "presets:preset:($presets)" 'files:rules file:_files -g "*.y(a|)ml(-.)"'
}

_arguments -C $common '1: :->command' '*:: :->arguments' && return
if [[ $state == command ]]; then
    _describe command commands
    return
fi
[[ $state == arguments ]] || return

command=$words[1]
local -a own
case $command in # One for each command:@ZSH_OWN_OPTIONS@
esac
[[ $own != *--file=* ]] || own+=('-f[read boards from this file]:file:_files')
case $command in
check) own+=('1:board' '*:words of a player:_files') ;;
judge) own+=('1:judge:(boj9202 algospot)') ;;
rules) own+=('1:rules:_bogglectl_rules') ;;
*) own+=('*:board or word') ;;
esac
_arguments $common $own
