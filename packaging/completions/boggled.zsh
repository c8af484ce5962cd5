#compdef boggled

local -a lists=( # From the table of keys:@ZSH_LIST_OPTIONS@
    '*--tier=[the list of the next tier]:file:_files'
    '(- *)'{-h,--help}'[show help]'
)

_boggled_dictionary() {
    if compset -P 1 '*='; then _files; else _message 'NAME=FILE'; fi
}

if (( CURRENT > 2 )) && [[ $words[2] == compile ]]; then
    _arguments $lists \
        '(-o --output)'{-o+,--output=}'[the file to write]:file:_files' \
        '*--ban=[leave out the words of this list]:file:_files' \
        '*:word list:_files'
else
    _arguments $lists \
        '--config=[the configuration]:file:_files' \
        '--socket=[where to listen]:path:_files' \
        '*--dict=[serve a word list or compiled dictionary]:dictionary:_boggled_dictionary' \
        '--default-dict[serve only the English dictionary]' \
        '--no-dict[need no dictionary]' \
        '--workers=[how many searches run at once]:number' \
        '--cache-dir=[where compiled dictionaries are kept]:directory:_files -/' \
        '--kernel=[which search code to use]:kernel:(auto avx512 avx2 portable)' \
        '--check[validate the configuration and dictionaries, and exit]' \
        '--serve-fd=[serve one connected socket]:descriptor' \
        '(- *)--version[show the version]' \
        '1::command:(compile)'
fi
