boggled-words(7)

# NAME

boggled-words - the forms of a word list, and how its letters are folded

# DESCRIPTION

Dictionaries, tiers, lists to ban, avoid or fit, and players' lists are all read in one
way. The file is decoded and cut into rows, and one cell of each row is its _entry_. The
first 1,000 rows decide the layout of all.

Text is UTF-8, or UTF-16 with a byte-order mark, unless *--encoding* names another that
*iconv -l* lists. Duplicates, blank lines, padding, quotes, the kind of line end and
comments change nothing. A comment starts with *#*, at the start of a line or after a
blank. But *#* with a digit is a rank, as in "#1 tea".

A list is refused, with a way out, if it is not text, has no words, has them all on one
line, is a Hunspell _.dic_, or would lose most of its entries.

# WHAT DICTS COUNTS

An entry is _skipped_ for one of these reasons. If more than three are skipped for
*space*, *digit*, *symbol* or *too-long*, a line on standard error says so.

*apostrophe*, *hyphen*, *space*, *digit*
	It holds such a character.

*symbol*
	It holds another character that is no letter, or its cell is empty.

*too-long*
	It has more than 127 letters or 255 bytes.

*capitalized*, *acronym*
	It is written like Paris under *skip_capitalized*, or like USA under
	*skip_acronyms*.

*banned*
	One of the dictionary's ban lists has it.

What is no entry is _omitted_: a *title*, a *header*, or a *note*. A note is whatever
stands beside an entry, counted once for its row, or a member of JSON beside the list.

Examples of both are shown only to root, to the daemon's owner, and for a connection's
own upload. An upload has no examples of what is omitted.

*dicts* does not cover lists to ban, avoid or fit, or players' lists. For each of those,
one line on standard error names whatever text is left out, unless *--column* asked for it.

# LINES

A rank or a bullet before the word is left out if most lines have one. Text after a
space is read as follows.

*TEA a hot drink [n -S]*, *CAFE café*
	It ends in a part of speech or spells the word again, so it is a note.

*tea - a drink*, *tea: a drink*
	It is a note if most lines have one.

*tea 30*, *TEA a drink*, *tea (hot)*
	Likewise. But since "catch 22" and "ICE cream" look the
	same, a warning says so, until *--column* confirms the choice. There is none
	for counts or ranks that nearly all of eight lines or more have.

*sea salt*
	Anything else makes a phrase, which is skipped.

# TABLES

A list is a table if most rows have cells, separated by tabs, commas, semicolons or bars.
With *--column* and no other separator, spaces separate them.

A row is a header if it has two names or more and no number, and either stands over a
column of numbers or has a name such as "word". So in a list of one column, a first line
"word" is a word. Titles above a header are left out.

The words are in the column with such a name. Without one they are in the first column
or, if that holds numbers, in the one column that is a list of words; of several, in the
one called "lemma", "form" or "token". *--column*, with a number from 1 or a header,
settles the cases that remain:

- A header with unusual names is left out, with a warning.
- If the first column and another hold words, the first is read, with a warning.
- If several later columns hold words, two have the words' header, or rows are three words
  or more and nothing else, the list is refused.

A last row such as "Total,1552" gives a word, with a warning.

*encoding* and *column* apply to all the files of a dictionary's words, and not to ban
lists. A plain list needs no header of that name if another list of the dictionary has it.
A *column* that no list has is an error, or for a compiled dictionary alone a warning.

# JSON

*["tea", "seat"]*
	The strings. Python's quotes and a comma after the last item are accepted.

*{"tea": 5, "seat": "a chair"}*
	The keys.

*[["tea", 5]]*, *[{"word": "tea", "count": 5}]*
	A column, as in a table. The first object's keys are the header. The objects may
	also stand on lines of their own.

*{"version": 2, "words": [...]}*
	The list in the member that *--column* names, or else in one with a name such as
	"words" or "data", or else in the only array, if that is alone or has over four
	items for each member.

*{"3": [...], "4": [...]}*, *{"a": [...], "b": [...]}*
	All the arrays.

Any other object with an array needs *--column*, which is 1 for its keys; bans and a
player's words must be put in one array. JSON that is cut off is refused. So is a key that
comes twice, unless the keys are the words.

# LISTS TO BAN OR AVOID

Words that are separated by commas, semicolons or tabs each count. Other columns do not
if a header names the words' column, or if they hold definitions or a few tags. Above
nothing but words, a header must say "word", and a row with another usual name, such as
"term,hint", is refused. One line gives the number of entries that no tiles can spell.

A line such as "seat east" could also be a phrase, such as "hot dog", whose words are
innocent. If no line has a word alone, each word counts, with a warning. Ten such lines or
more, among at least as many single words, are phrases and are skipped. Otherwise the list
is refused: put commas between words, and remove phrases.

# LISTS TO FIT

With *fit -f* and *find --list*, *--column* is for these lists and not for *--words*. *--encoding* is for
both, but leaves a list to fit alone if it is Unicode.

- An entry's spaces, hyphens, apostrophes and full stops take no cell.
- A line alone at the top, with a blank line and then two entries below it, is a title,
  and a line says so.
- A first row with a usual name, such as "Word", "Name", "Answers" or "answer,clue", is
  refused. *--column* _name_ makes it a header, and *--column* _n_ a word.
- Any other first row with text beside its word, or a first word that alone has a
  capital, is used with a warning.
- Several columns of words, an entry that no tiles can spell, or no entry is refused.

# PLAYERS' LISTS

A line can have any number of words, and each gets a verdict. Only the ranks, bullets and
counts that most lines have are left out, and the other columns of JSON or of a table with
a usual header. A row above nothing but words is no header.

# LISTS OF TIERS

They are folded and skipped as the words are, so that under *skip_capitalized* Bill does
not make bill common. Spellings that fold to one word share the lowest tier of any. A
warning names a tier that gets no word.

In _file_:_n_, a word that the dictionary lacks is an entry, and a header is not. A file
whose own name ends so is read whole, and so is a compiled dictionary.

For a tier that is not also a file of the words, *column* applies only as a header that
the list has, and *encoding* only if the list is not Unicode.

# FOLDING

Words are printed in lower case, with their accents. Of the spellings that fold to one
word, the first in code-point order is printed, and *lookup* gives the others. Invisible
characters, such as soft hyphens and marks of direction, are no letters. A joiner within
a word is printed, and is never needed to find or ban the word.

*fold_accents* also matches ł, ø, đ and ħ as l, o, d and h, and ß, œ and æ as ss, oe and
ae. *keep_letters* takes up to 32 letters. *fold_letters* takes up to 64, wins over
*fold_accents*, and allows no letter on both sides.

Latin, Greek, Cyrillic, Armenian, Georgian
	Each letter is a tile. An accent that has no composed form belongs on its
	letter's tile, and is not dealt.

Hebrew
	*--fold-letters ך:כ,ם:מ,ן:נ,ף:פ,ץ:צ* lets one tile serve for a final letter too.
	*fold_accents* removes the points. Aspell's list expands past the limit on a list,
	so take it without prefixes: *aspell -d he dump master | cut -d/ -f1*.

Arabic, Persian
	*fold_accents* removes the short vowels, and a hamza above or below a letter.

Devanagari and its kin, Thai, Lao, Khmer, Myanmar
	A vowel sign, virama or tone mark is a letter: it can be a tile, is dealt, and
	can have a value. *fold_accents* removes only the nukta.

Kana
	Each kana is a tile, and *fold_accents* leaves its voicing.

Hangul, Chinese
	Each syllable or character is a letter, so a list can have only 255 different
	ones. *fold_accents* splits Hangul into positional letters, which *roll* deals
	but no keyboard types.

Rows are numbered from the first tile that is stored, whichever way the script is shown.
Debian's _wswedish_ and _wnorwegian_ need *--encoding latin1*.

# COMPILED DICTIONARIES

When a compiled dictionary is the first of a union, or has bans applied, its folding holds
for all the words unless another is set. It keeps its tiers unless others are given, and the
other words of a union go in the last tier.

A file that version 0.1.0 compiled with *fold_accents* also removes vowel signs such as ु,
as long as it is served alone and as it is.

# SEE ALSO

*bogglectl*(1), *boggled*(8), *boggled.yaml*(5)
