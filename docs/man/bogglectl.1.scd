bogglectl(1)

# NAME

bogglectl - solve, deal, referee and optimize word-grid boards

# SYNOPSIS

*bogglectl* [_option_]... _command_ [_argument_]...

# DESCRIPTION

*bogglectl* is the client of *boggled*(8). It uses the daemon at *--socket*, else
*$BOGGLED_SOCKET*, else _$XDG_RUNTIME_DIR/boggled.sock_, else _/run/boggled.sock_.
If no socket is named and neither default exists, it starts a private daemon for
that one command, with the words of _/usr/share/dict/words_.

On a terminal, the output is text for people. In a pipe, it is tab-separated columns
with no header; each command below lists its columns in parentheses. Options may
come before or after the command.

In a pipe, a word or name that a spreadsheet would run as a formula gets an
apostrophe before it.

# COMMANDS

*solve* [_board_]
	List every word on a board (word, score, path, and with tiers the tier).

*best* [_board_]
	Find the word that scores most, without looking for the rest (as *solve*).
	On a terminal it is drawn on the board. The exit status is 1 if there is none.

*score* [_board_]
	Give a board's totals (score, words, longest).

*summary* [_board_]
	Count a board's words by length, first letter, tier and tile (kind, which one,
	words, score or face, and for a tile the words that start on it).

*find* _board_ _word_...
	Say whether words are on a board (word, yes or no, path). They need not be in
	the dictionary.

*paths* _board_ _word_
	List every path of one word (word, score, path).

*lookup* [_word_]...
	Say whether words are in the dictionary (word, yes or no, other spellings).

*check* _board_ _file_...
	Referee players' words, one file for each (player, word, verdict, score).

*trace* _board_ _cell_,_cell_... [_word_]
	Judge one path (word, verdict, score, yes or no for whether a longer word starts
	so). Without _word_, or with an empty one, the tiles are read in the way that scores most, and none is
	swapped. The exit status is 1 unless the verdict is *ok*.

*roll*
	Deal boards, from dice or the dictionary's letters (board, score, words).

*fit* [_word_]...
	Make a board that holds these words, listed or not (board, score, words). JSON
	adds each word's path. The exit status is 1 if the words cannot fit, or the
	search gave up.

*optimize*
	Search for the best boards (board, score, words). Ctrl-C prints the best so far.

*prove*
	Search every board of *--size*, *--fixed* or *--shape*, and print the best (board,
	score, words). The exit status is 0 or 1 only after a whole search, and 1 if no
	board reaches *--at-least*.

*judge* boj9202|algospot [_file_]
	Answer an online judge's problem from a file or standard input, in its own format.
	Options that change words or rules are refused.

*dicts*
	List the dictionaries (name, words, letters, skipped, fingerprint, first column,
	and with tiers the words in each).

*rules* [_name_]
	Print rules as a file to edit.

*stats*
	Show the daemon's counters and limits (name, value, label).

*reload*
	Make the daemon read its files again, and wait for the result. Only root and the
	daemon's owner may reload.

*ping*
	Check that the daemon answers (ok, version). Add *--no-spawn*, or a private
	daemon may be started to answer.

# BOARDS

Write the rows of a board on separate lines or separated by */*, in any letter case.
A board whose rows are not marked must be square, or have a *--size*. It comes from
the arguments, a file or standard input. A path is a list of cells, which are
numbered row by row from 0.

A tile is usually one letter. _share/doc/boggled/protocol.md_ has the table of all
tiles, such as (th), the wildcard ? and the double letter (e:dl).
_share/doc/boggled/docs/boards.md_ describes the other ways to type a board.

# OPTIONS

## For any command

*--socket* _path_
	The daemon's socket.

*--no-spawn*
	Never start a private daemon.

*--words* _file_
	Use this word list; give it again to unite lists. With *--socket* it is uploaded,
	and otherwise a private daemon reads it.

*--tier* _file_[:_n_]
	With *--words*: the list of the next tier, or its first _n_ entries. Give the
	commonest words first. A word's tier is the number of the first list that holds
	it, or else one more than the number of lists.

*--max-tier* _n_
	Hide the words of later tiers. *check* and *trace* call them *bonus*. It is an
	error if the dictionary has no tiers.

*--skip-capitalized*, *--fold-accents*, *--keep-letters* _text_, *--turkish-case*
	How to read *--words*; see *boggled*(8).

*--skip-acronyms*, *--fold-letters* _text_, *--encoding* _name_, *--column* _n_|_name_
	Likewise.

*--dict* _name_
	Use this dictionary of the daemon's. With *--words*, it only names that list.

*--fingerprint* _hex_
	Fail unless the dictionary still has this fingerprint.

*--extra-words* _a_,_b_
	Count these words too.

*--ban-words* _a_,_b_, *--ban* _file_
	Do not count these words, or those of this list. A ban applies to the exact
	spelling, even with *--fold-accents*. The words of an option are separated by
	commas or spaces.

*--rules* _name_|_file_
	A rules file, a rule set of the daemon's, or a preset: classic (the default), big,
	super-big, boj9202, algospot, ruzzle, spellcast, wordament, wordhunt, wordblitz,
	boggle-party, squaredle or leetcode.

*--timeout* _seconds_
	The time limit for each request.

*--format* text|tsv|json
	The output's format. JSON has one object for each board, on one line.

*-h*, *--help*
	Show help, with examples if a command is given.

*--version*
	Show the version.

## Reading boards

*-f*, *--file* _file_
	Read boards from this one file. A line that is blank or has only separators
	always starts a new board.

*--batch*
	For *solve*, *best*, *score* and *summary*: read one board from each line. A
	failed board prints !CODE, and the batch continues.

*--size* ROWSxCOLUMNS
	The board's shape, also for *roll*, *fit*, *optimize* and *prove*.

*--shape* _mask_
	*donut*, *cross*, or a mask such as .x./xxx/.x. A given board's tiles are laid
	into its open cells; *roll*, *fit*, *optimize* and *prove* fill them.

## Choosing and drawing words

*--top* _n_
	For *solve*, *paths*, *lookup* and *optimize*: show only the first _n_.
	For *best*: how many moves to show. The default is 1.

*--each-swap*
	For *best*: give the best with no swap, then with at most one, and so on up to
	*--swaps*. *--top* counts for each.

*--sort* score|length|alphabet
	For *solve*: the order of the words.

*--through* _cell_
	For *solve*, *best*, *score* and *summary*: count only the paths through this cell.

*--show* _word_
	For *solve*: draw this word's path on the board. The word need not be in the
	dictionary. The picture is also printed to a pipe, unless *--format* is given.
	If no arrow can show a step, the tiles are numbered instead.
	If the word would not score, a line on standard error says why.

*--svg* _file_
	For *solve*, *summary*, *roll*, *fit*, *optimize* and *prove*: also draw the
	board in this file, which cannot be *-* or, under any name, a file that the command reads.

*--sheet* _file_
	For *solve*, *roll* and *fit*: also write every board, what to find on it,
	and then the answers, in one HTML file to print. With tiers, the words after
	tier 1, or after *--max-tier*, are listed apart as a bonus. The file is
	written only if every board succeeds, and never replaces an input. It holds
	at most 1000 boards of up to 30 rows and 30 columns, and 500000 words.

*--heat*
	For *solve --svg*: shade each tile by the number of words that use it.

*--prefix* _letters_
	For *lookup*: list the words that start with these letters.

## For check

*--keep-shared*
	Score a word that several players found.

*--missed* _n_
	How many of the best words that nobody found to show. The default is 10.

## For roll, fit and optimize

*--seed* _text_
	The same text gives the same boards. In JSON, *seed_text* is the text to give.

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
	cells spells each.

*--span* _word_
	This word must touch two opposite sides.

*--steps* _n_
	How long to search before giving up. A step is about a microsecond.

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
	the whole would take (seconds, margin, classes sampled, classes).

## For stats

*--prometheus*
	Use Prometheus's text format.

# RULES

These override *--rules*. A _scale_ gives a number for each word length. For example,
3:1,5:2,9:18+2 gives 1 for three or four letters, 2 for five to eight, 18 for nine,
and 2 more for each further letter. A scale, letter values and dice may be *none*.

*--min-length* _n_, *--max-length* _n_
	The fewest and the most letters in a word. Qu counts as two.

*--q* qu|q
	What a q tile spells.

*--reuse* never|revisit|repeat
	Whether a word may use a tile again. *revisit* allows it, but not twice in a
	row, and *repeat* allows that too.

*--adjacency* king|rook
	Eight neighbours, or four.

*--wrap*
	Join opposite edges. To turn it off, write *--wrap=no*; in *--wrap no*, the "no"
	is an argument.

*--swaps* _n_
	How many tiles of a word may stand for another letter.

*--points* _scale_
	Points by length.

*--letter-values* _values_
	What letters add to the points, as aeio:1,dg:2.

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

# ENVIRONMENT

*BOGGLED_SOCKET*
	The daemon's socket, unless *--socket* is given.

*NO_COLOR*
	Turns colour off.

# EXIT STATUS

0 on success; 1 for a negative answer, such as a word not found; 2 for bad usage or
input; 3 if the daemon is unreachable or busy, so try again; 4 if a limit was hit.
If several apply, the status is the highest.

# EXAMPLES

```
bogglectl solve pers/latg/sine/ters --top 10
bogglectl best pers/latg/sine/ters --rules spellcast --swaps 2 --each-swap
bogglectl roll --dice new4 --seed "$(date +%F)" --min-words 100
bogglectl fit happy birthday maria --sheet party.html
bogglectl score --batch < boards.txt
bogglectl optimize --size 4x4 --seconds 5
bogglectl prove --size 3x3
```

# SEE ALSO

*boggled*(8), *boggled.yaml*(5)
