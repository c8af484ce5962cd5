#compdef bogglectl

local curcontext=$curcontext state state_descr line command
local -A opt_args
local -a presets=(classic big super-big boj9202 algospot ruzzle spellcast wordament)
local -a commands=(
    'solve:list every word on a board'
    'score:give the totals of a board'
    'summary:count words by length, first letter and tile'
    'find:say whether words are on a board'
    'paths:list every path of one word'
    'lookup:say whether words are in the dictionary'
    'check:referee the words of players'
    'roll:deal boards'
    'optimize:search for the best boards'
    'judge:answer the problem of an online judge'
    'dicts:list the dictionaries'
    'rules:print rules as a file to edit'
    'stats:show counters and limits'
    'reload:make the daemon read its files again'
    'ping:check that the daemon answers'
)
local -a common=(
    '--socket=[the socket of the daemon]:path:_files'
    '--no-spawn[never start a private daemon]'
    '*--words=[use this word list]:file:_files'
    '--dict=[use this dictionary of the daemon]:name'
    '--fingerprint=[fail unless the dictionary has this fingerprint]:fingerprint'
    '--extra-words=[count these words too]:words'
    '--ban-words=[do not count these words]:words'
    '--ban=[do not count the words in this list]:file:_files'
    '--skip-capitalized[leave out Paris, but keep PARIS]'
    '--fold-accents[match accented letters as plain ones]'
    '--keep-letters=[letters that keep their accents]:letters'
    '--turkish-case[Turkish upper and lower case]'
    '--rules=[a preset or a rules file]:rules:_bogglectl_rules'
    '--timeout=[the time limit for each request]:seconds'
    '--format=[the output format]:format:(text tsv json)'
    '(-h --help)'{-h,--help}'[show help]'
    '--version[show the version]'
    '--min-length=[the fewest letters in a word]:letters'
    '--max-length=[the most letters in a word]:letters'
    '--q=[what a q tile spells]:spelling:(qu q)'
    '--reuse=[using a tile again]:reuse:(never revisit repeat)'
    '--adjacency=[8 neighbours or 4]:adjacency:(king rook)'
    '--wrap[join opposite edges]'
    '--swaps=[how many tiles may stand for another letter]:number'
    '--points=[points by length]:scale'
    '--letter-values=[what letters add to the points]:values'
    '--length-factor=[a factor by length]:scale'
    '--length-bonus=[points added last, by length]:scale'
    '--dice=[the dice to deal from]:dice:(classic4 new4 big5 master5 superbig6)'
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
[[ $command == (solve|score|summary|find|paths|check) ]] &&
    own+=('(-f --file)'{-f,--file=}'[read boards from this file]:file:_files')
[[ $command == (solve|score|summary|find|paths|check|roll|optimize) ]] &&
    own+=('--size=[the shape of the board]:ROWSxCOLUMNS')
[[ $command == (solve|score|summary) ]] && own+=(
    '--batch[read one board from each line]'
    '--through=[only words with a path through this cell]:cell'
)
[[ $command == (solve|paths|lookup|optimize) ]] && own+=('--top=[show only the first]:number')
[[ $command == (solve|summary|roll|optimize) ]] && own+=('--svg=[also draw the board]:file:_files')
[[ $command == (roll|optimize) ]] && own+=(
    '--seed=[the same text gives the same boards]:text'
    '*--contains=[the board must have this word]:word'
    '--fixed=[tiles that stay put]:board'
)
case $command in
solve) own+=(
    '--sort=[the order of the words]:order:(score length alphabet)'
    '--show=[draw the path of this word]:word'
    '--heat[shade each tile by the words that use it]'
    '*:board'
) ;;
score | summary | find | paths) own+=('*:board or word') ;;
lookup) own+=('--prefix=[list the words that begin so]:letters' '*:word') ;;
check) own+=(
    '--keep-shared[score a word that several players found]'
    '--missed=[how many words that nobody found to show]:number'
    '1:board' '*:words of a player:_files'
) ;;
roll) own+=(
    '--count=[how many boards]:number'
    '--min-words=[at least this many words]:number'
    '--max-words=[at most this many words]:number'
    '--min-score=[at least this score]:score'
    '--max-score=[at most this score]:score'
    '--no-dead-tiles[every tile must be in some word]'
    '--avoid=[no word of this list may be on the board]:file:_files'
    '--tries=[how many boards to try for each]:number'
) ;;
optimize) own+=(
    '--goal=[what to make the most of]:goal:(score words)'
    '--seconds=[stop after this long]:seconds'
    '--boards=[stop after this many boards]:number'
    '--target=[stop at this score, or number of words]:number'
) ;;
judge) own+=('1:judge:(boj9202 algospot)') ;;
rules) own+=('1:rules:_bogglectl_rules') ;;
stats) own+=('--prometheus[use the text format of Prometheus]') ;;
esac
_arguments $common $own
