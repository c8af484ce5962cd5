bogglectl(1)

# NAME

bogglectl - solve, deal, referee and optimize word-grid boards

# SYNOPSIS

*bogglectl* [_option_]... _command_ [_argument_]...

# DESCRIPTION

*bogglectl* is the client of *boggled*(8). The first of these that applies gives
its daemon:

. *--socket*. The lists of *--words* are uploaded to it.
. With *--words*, a private daemon.
. *$BOGGLED_SOCKET*, else _$XDG_RUNTIME_DIR/boggled.sock_, else _/run/boggled.sock_.
. A private daemon with the English dictionary *en*, which a line on standard error
  says. *ping*, *stats* and *reload* fail instead.

A private daemon is the *boggled* beside the client, or else the one on *PATH*. It
ends with the command.

Options may come before or after the command. One that the command would ignore is
refused. A switch is turned off as in *--wrap=no*.

*boggled-boards*(7) says how boards are read, and *boggled-words*(7) word lists. Cells
are numbered row by row from 0, and a path is a list of cells.

# COMMANDS

Each gives its tsv columns, and its JSON keys. There _board_ stands for *board*, *rows*
and *columns*; _totals_ for *score*, *words* and *longest*; and _word_ for *word*, *score*
and *path*, with *tier*, *wild*, *swapped*, *gems*, *also* and *length* where they apply.
Brackets mark an array of objects.

*play* [_board_]
	Play a round on the terminal, by way of the program *bogglectl-play*. The keys are
	shown. If standard input is no terminal, read words from it, with no clock, and name
	a dealt board on standard error.++
tsv and JSON: as *check*, with the players you and computer.

*solve* [_board_]
	List every word on a board, the best first.++
tsv: word, score, path, and with tiers the tier; a blank line between boards.++
JSON: _board_, _totals_, solution: [_word_].

*best* [_board_]
	Find the word that scores most, without looking for the rest.++
tsv: as *solve*. JSON: _board_, shown, solution: [_word_, swaps].

*score* [_board_]
	Give a board's totals.++
tsv: score, words, longest. JSON: _board_, _totals_.

*summary* [_board_]
	Count a board's words by length, first letter, tier and tile.++
tsv: length, initial, tier or tile; which one; words; score, or a tile's face and the
	words that start on it.++
JSON: _board_, _totals_, dead, lengths: [length words score], initials: [letter words
	score], tiers: [tier words score], tiles: [cell face words starts].

*find* _board_ [_word_]...
	Say whether words are on a board, whatever the dictionary says.++
tsv: word, yes or no, path. JSON: _board_, found, missing, answers: [word found path tier
	entry].

*paths* _board_ _word_
	List every path of one word.++
tsv: word, score, path. JSON: _board_, paths, solution: [_word_].

*lookup* [_word_]...
	Say whether words are in the dictionary.++
tsv: word, yes or no, other spellings. JSON: found, missing, answers: [word found also
	banned tier].

*trace* _board_ _cell_,_cell_... [_word_]
	Judge one path. Without _word_, or with an empty one, the tiles are read in the way
	that scores most, and none is swapped.++
tsv: word, verdict, score, yes or no for whether a longer word starts so, and for
	whether the path can still grow into one on this board.++
JSON: _board_, _word_, verdict, prefix, onward.

*check* _board_ _file_...
	Referee players' words, one file for each.++
tsv: player, word, verdict, score.++
JSON: _board_, _totals_, winner, missed: [_word_], players: [player score words
	verdicts: [_word_ verdict]].

*roll*, *optimize*
	Deal boards, or search for the best. Ctrl-C makes *optimize* print the best so far.++
tsv: board, score, words. JSON: _board_, score, words, seed, seed_text, and for
	*optimize* class. *seed_text* is what *--seed* takes, and *seed* what a request does.

*fit* [_word_]...
	Make a board that holds these words, listed or not.++
tsv and JSON: as *roll*, and placements: [_word_ without score, entry]. *entry* is the word
	as it was given, if that differs.

*cover* [_board_]
	Solve a puzzle like Strands, and list its covers, the likeliest first.++
tsv: a cover's words, separated by spaces, the spanning one first; their paths.++
JSON: _board_, shown, complete, covers: [cover placements: [word path]].

*prove*
	Search every board of *--size*, *--fixed* or *--shape*, and print the best.++
tsv: board, score, words. JSON: _board_, score, words.

*judge* boj9202|algospot [_file_]
	Answer an online judge's problem from a file or standard input, in its own format.
	For boj9202 that is a count and so many words, and then a count and so many 4×4
	boards. For algospot it is the number of cases, each a 5×5 board, a count and so
	many words.

*dicts*
	List the dictionaries.++
tsv: name, words, letters, skipped, fingerprint, whether only one column was read, and
	if any has tiers the words in each.++
JSON: dicts, default, dictionaries: [name and the protocol's fields], skips and
	omissions: [dict reason count examples], tiers: [dict tier words].

*rules* [_name_]
	Print rules as a file to edit, unless *--format* is given.++
tsv: key, value. JSON: names, rules: [key value].

*stats*
	Show the daemon's counters and limits.++
tsv: name, value, label. JSON: requests, errors, connections, stats: [stat value and its
	label].

*reload*
	Make the daemon read its files again, and wait for the result.++
JSON: dicts.

*ping*
	Check that the daemon answers.++
tsv: ok, version. JSON: version, protocol, workers, kernel.

*help* [commands|rules|lists|_command_]
	Show help.

A board of a batch that fails prints !CODE, or in JSON error, message and line. In tsv,
a word or name that a spreadsheet would run as a formula gets an apostrophe before it.

# OPTIONS

## For any command

*--socket* _path_
	The daemon's socket.

*--no-spawn*
	Never start a private daemon. *--words* then uploads to the one that is found.

*--dict* _name_
	Use this dictionary of the daemon's. With *--words*, it only names that list.

*--fingerprint* _hex_
	Fail unless the dictionary still has this fingerprint.

*--timeout* _seconds_
	The time limit for each request.

*--format* text|tsv|json
	The default is text on a terminal, and otherwise tsv.

*-h*, *--help*, *--version*
	Show help, with examples if a command is given; or the version.

## Words

*--words* _file_
	Use this word list; give it again to unite lists. With a private daemon,
	*builtin:en* is the English dictionary.

*--tier* _file_[:_n_]
	With *--words*: the list of the next tier, or its first _n_ entries.

*--skip-capitalized*, *--skip-acronyms*, *--fold-accents*, *--keep-letters* _text_, *--turkish-case*, *--fold-letters* _text_, *--encoding* _name_, *--column* _n_|_name_
	How to read *--words*; see *boggled-words*(7).

*--max-tier* _n_
	Hide the words of later tiers. *check* and *trace* call them *bonus*.

*--extra-words* _a_,_b_, *--ban-words* _a_,_b_, *--ban* _file_
	Count these words too; or do not count these, or those of this list.

## Reading boards

*-f*, *--file* _file_
	Read boards from this file, and not from the arguments or standard input.

*--batch*
	For *solve*, *best*, *score*, *summary* and *cover*: read one board from each line.

*--size* ROWSxCOLUMNS
	The board's shape, also for *roll*, *fit*, *optimize* and *prove*.

*--shape* _mask_
	*donut*, *cross*, or a mask such as .x./xxx/.x. A given board's tiles are laid
	into its open cells; *roll*, *fit*, *optimize* and *prove* fill them.

## Choosing and drawing words

*--top* _n_
	For *solve*, *paths*, *lookup* and *optimize*: show only the first _n_.
	For *best* and *cover*: how many moves or covers to show. The default is 1.

*--each-swap*
	For *best*: give the best with no swap, then with at most one, and so on up to
	*--swaps*. *--top* counts for each.

*--sort* score|length|alphabet|swipe
	For *solve*: the order of the words. *swipe* orders those of *--top* so that a finger
	travels little between them.

*--all-paths*
	For *solve*: a row for each path of each word, up to 1000000. In JSON each word
	gains *paths*, an array of them.

*--through* _cell_
	For *solve*, *best*, *score* and *summary*: count only the paths through this cell.

*--show* _word_
	For *solve*: draw this word's best path, also in a pipe unless *--format* is given.
	It may be given again. If the word would not score, standard error says why.

*--svg* _file_
	For *solve*, *summary*, *find*, *roll*, *fit*, *optimize* and *prove*: also draw the
	board, or the first of those that are made, in this file.

*--sheet* _file_
	For *solve*, *roll* and *fit*: also write the puzzles and their answers in one HTML
	file, if every board succeeds. *--through* changes it, and *--top* does not. It holds
	at most 1000 boards of up to 30 rows and 30 columns, and 500000 words.

*--title* _text_
	The heading of a sheet's pages.

*--list* _file_
	For *find*: look for the words of this list. The text picks them out on the board,
	and gives the letters that are left over.

*--heat*
	For *solve --svg*: shade each tile by the number of words that use it.

*--prefix* _letters_
	For *lookup*: list the words that start with these letters.

## For play

It also takes the options that say what *roll* deals. With a _board_, they are for the
rounds after the first. Without *--dice*, *--contains* or an option from "For roll", each
board is the best of 50 for common words, and a word search is 10×10.

*--seconds* _n_
	The round's length: 180 by default, and 0 for no clock.

*--daily*
	The seed is today's date, as in 2027-03-01.

*--opponent* easy|medium|hard
	The computer plays too.

## For check

*--missed* _n_
	How many of the best words that nobody found to show. The default is 10.

## For roll, fit and optimize

*--seed* _text_
	The same text gives the same boards.

*--clean*
	Keep English slurs and crude words off the board. It is on for *fit*, *play* and
	*--sheet*. With *solve --sheet*, it keeps them out of the answers.

*--contains* _word_
	For *roll* and *optimize*: the board must have this word. It may be given again.

*--fixed* _board_
	A board of tiles to keep, with \* for each cell to fill, (\*:dw) for one with
	marks, and # for a hole. It accepts only the notation of _protocol.md_, with */*
	between rows and no spaces.

## For roll and fit

*--count* _n_
	How many boards to make.

*--avoid* _file_
	No word of this list may be on the board. The list may be as large as a
	dictionary.

## For roll

*--level* *easy*|*medium*|*hard*
	Make a clean puzzle with 18 to 30, 31 to 50 or 51 to 80 required words for 16
	open cells, the longest of at least 7, 8 or 9 letters. Those are the words up
	to *--max-tier*, by default 1. Every tile is in one, and short words, plurals
	and bonus words are limited. Dice are used only with *--dice*. An option that
	is given replaces the level's.

*--min-longest* _n_
	Some word must have at least this many letters.

*--min-words* _n_, *--max-words* _n_, *--min-score* _n_, *--max-score* _n_
	Bounds on the board's totals.

*--max-bonus-words* _n_
	At most this many words that *--max-tier* hides.

*--no-dead-tiles*
	Every tile must be in some word.

*--tries* _n_
	How many candidates to try for each board before giving up.

## For fit

*-f*, *--file* _file_
	Read the words from this list. It may be given again. *--column* then chooses
	the column of these lists, and not that of *--words*.

*--cover*
	Every open cell is in exactly one word, no two words cross, and only one set of
	cells spells each. Standard error, and *rival* in JSON, name another cover that
	is about as likely.

*--span* _word_
	This word must touch two opposite sides.

*--steps* _n_
	How long to search before giving up, also for *cover*. A step is about a microsecond.

## For cover

*--strands* _n_
	How many words there are, with the spanning one.

*--known* _word_
	The cover has this word, listed or not. It may be given again. Write a spanning
	word of several parts without spaces.

*--spanning*
	It is on by default. With *--spanning=no*, no word need touch two opposite sides,
	and none is several run together.

## For optimize

*--goal* score|words
	What to maximize, also for *prove*. The default is the score.

*--seconds* _n_, *--boards* _n_
	Stop after this long, or this many boards. The default is 10 seconds, or 60 with
	*--target*.

*--target* _n_
	Stop at this score, or number of words.

## For prove

*--at-least* _n_
	Print every board from this score, or number of words, up.

*--part* _i_/_n_
	Do part _i_ of _n_, which are of about equal work. It needs *--at-least*.

*--state* _file_
	Keep progress in this file, and go on from it.

*--estimate*, *--seconds* _n_
	Sample the work for this long, by default a minute, and print the processor time that
	the whole would take (seconds, margin, sampled, classes). The exit status is 4 if that
	was too little to finish two classes.

## For stats

*--prometheus*
	Use Prometheus's text format.

# RULES

A _scale_ gives a number for each word length. For example,
3:1,5:2,9:18+2 gives 1 for three or four letters, 2 for five to eight, 18 for nine,
and 2 more for each further letter. A scale, letter values and dice may be *none*.

*--rules* _name_|_file_
	A preset, which *help rules* lists, a rule set of the daemon's, or a rules file.
	The options below override it.

*--min-length* _n_, *--max-length* _n_
	The fewest and the most letters in a word. Qu counts as two.

*--q* qu|q|auto
	What a q tile spells. *auto* is Qu, unless most of the dictionary's words with a q
	have no u after it.

*--reuse* never|revisit|repeat
	Whether a word may use a tile again. *revisit* allows it, but not twice in a
	row, and *repeat* allows that too.

*--adjacency* king|rook
	Eight neighbours, or four.

*--directions* any|straight|_list_
	Words lie in straight lines: in all eight directions, or in some of
	n,ne,e,se,s,sw,w,nw. With *any*, a path may turn.

*--wrap*
	Join opposite edges.

*--swaps* _n_
	How many tiles of a word may stand for another letter.

*--points* _scale_
	Points by length.

*--letter-values* _values_
	What letters add to the points, as aeio:1,dg:2.

*--other-letters* zero|plain
	What a letter outside a to z is worth when it has no value. With *plain* an accented
	letter has its plain letter's value, and any other is refused.

*--length-factor* _scale_
	A factor by length, as 5:1.5,6:2.

*--length-bonus* _scale_
	Points added last, by length.

*--shared-words* cancel|keep|unique-double
	What *check* does with a word that several players found. Under
	*unique-double* it scores, and a word that one player alone found scores twice.

*--dice* _dice_
	A set of dice (classic4, new4, big5, master5 or superbig6), a file with one die on
	each line, or the faces of each die, as in aaeegn,himn(qu)u.

# FILES

The files of *--svg*, *--sheet* and *--state* are replaced whole or left as they were, and
keep their permissions. None may be an input or another output, under any name.

# ENVIRONMENT

*BOGGLED_SOCKET*
	The daemon's socket, unless *--socket* is given.

*NO_COLOR*
	Turns colour off.

# EXIT STATUS

0 on success; 1 for a negative answer, such as a word not found; 2 for bad usage or
input; 3 if the daemon is unreachable, busy or lost, so try again; 4 if a limit was hit.
If several apply, the status is the highest.

# SEE ALSO

*boggled*(8), *boggled.yaml*(5), *boggled-boards*(7), *boggled-words*(7)
