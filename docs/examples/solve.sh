#!/bin/sh
# Prints the words on a board, with their scores.
set -eu

[ $# -eq 2 ] || { echo "usage: $0 SOCKET BOARD" >&2; exit 2; }

# socat closes its writing side after the request, and then waits up to 60 s for the reply.
printf 'solve %s\n' "$2" | socat -t 60 - "UNIX-CONNECT:$1" | awk '
    $1 == "word" {
        for (i = 3; i <= NF; i++)
            if ($i ~ /^score=/)
                words[count++] = $2 " " substr($i, 7)
    }
    $1 == "ok" { is_whole = 1 }
    $1 == "err" { failure = substr($0, 5) }
    END {
        if (!is_whole) {
            print (failure ? failure : "the connection ended") > "/dev/stderr"
            exit 1
        }
        for (i = 0; i < count; i++)
            print words[i]
    }'
