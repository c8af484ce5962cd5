boggled-boards(7)

# NAME

boggled-boards - how bogglectl reads boards and dice

# DESCRIPTION

*bogglectl*(1) takes off whatever is around each line's tiles, decides which
lines make a board, and then reads its tiles. Every letter of the input is on
the board, or is named on standard error, or the board is refused with status 2.
Only the fixed words of what *bogglectl* prints, and the other members of a JSON
object, are left out without being quoted.

The text is UTF-8, or UTF-16 with a byte-order mark. Any line ends, stray spaces,
invisible characters and decomposed accents are accepted.

An argument is refused if it ends like a file's name, as _board.txt_ does, or has a
full stop or */* and names a file. Write *#* for the blocked cells of such a board,
or end it with */*.

# AROUND THE TILES

*Tables*
	Tiles may be quoted, and separated by spaces, tabs, commas, semicolons or
	bars. Excel's *sep=* line is left out, and so are empty cells that come
	before every row alike, or after a row. Any other empty cell is refused.

*Frames*
	A drawn grid or a Markdown table, with borders such as *+---+---+*.

*Arrays*
	As JSON, Python, NumPy or C writes them, on any number of lines, perhaps
	after *name =*. Inner arrays are rows. The strings of a flat array are read
	as the groups of one line are, but a single string is one row. A space in
	such a row is a blocked cell, as in *["tea","h s"]*, unless every row has
	spaces between its tiles.

*JSON objects*
	The member *board*. Failing that, one whose name ends in "board" or "grid";
	or else one called *rows*, *letters* or *tiles*, or with arrays of single
	tiles. Any other could be a list of words, and is never taken.

*Output of bogglectl*
	What *roll* and *optimize* print, in any format, and the drawing of a board
	with its marks. Drawings with a path, counts, or numbered rows are refused,
	and so is a drawn single row that does not end in */*.

# WHICH LINES MAKE A BOARD

With *--batch*, each line is a board, and is answered at once. Otherwise a line
that is blank or has only separators ends a board, and a line with */* is a board
by itself. A first line _ROWS COLUMNS_ does what *--size* does. The exceptions
follow. To tell them, *bogglectl* waits for the next line, however long it takes.
A second blank line ends the wait for rows that are a board as they are.

*Titles*
	A line of words, or with a word that ends in a colon, is a title if a board
	follows. So is one word that cannot be a row of the grid under it. A line on
	standard error quotes each title.

*A word that could be a title or a row*
	If it is in another case than the rows, or lacks their separators, and they
	make a square without it, the board is refused. If they do not, it is a
	row, and a line says so. *--size* decides either way.

*Double-spaced rows*
	Rows that cannot be boards of their own, as on 5x5 or 15x15, are one board.
	Where they can be, as on 4x4, a square of them is refused: *--size* makes it
	one board, and *--batch* one for each line. But a line of nine or more tiles
	that run together and fill a square is always a board.

*A stray blank line in a square*
	If it cuts off a row that is no board, the square is one board. Otherwise the
	parts are boards, and a line says so once. *--size* makes them one.

*Tiles such as E/A*
	In a grid whose rows have as many groups each, *E/A* is either letter. If
	every line could also be a board, a square of them is refused, and any other
	number are boards.

*Lines that are each a square board*
	These are refused without *--batch* or *--size*, unless they are the rows of
	a square.

*One tile on each line*
	With *--size*, they fill the board row by row. Without it they are a column,
	and are refused if they could fill a square of 3x3 or more.

# TILES

A _group_ is the text between two separators. The first case that applies decides
what it means:

. In rows on lines or between */*, with separators inside the row, a group is a
  tile: *Th Edw / N Qu* is *(th)(e:dw)/n(qu)*.
. On one line whose groups are equally long, with two tiles or more, a group is a
  row: *pers latg sine ters*.
. On any other line, a group is one tile of a square: *th e n s* is *(th)e/ns*.
. A single group is all the tiles of a square: *teas* is *te/as*.

Within a row:

- *#*, *\_* and a lone *-* are blocked cells, as *.* is, and *\** is a wildcard.
  Hyphens all down a column other than the last are refused, as they may be
  bullets or separators. A line of hyphens is a border, but is refused if it is
  as wide as rows that have such gaps.
- Between separators, a mark may be written *E:dl*, *Edl* or *E2L*.
- Where tiles run together, *qu* is two tiles, unless the board is whole only if
  it is one: *qui/te* is *(qu)i/te*.
- A tile of four or more letters needs brackets or a mark, so that a stray word
  is not taken for one.
- A vowel sign between separators is a tile. Where tiles run together, it joins
  the letter before it.

With *--shape*, give the tiles of the open cells in one run, or as the rows of
the mask without their holes, or with spaces for the holes. A whole board is
accepted too, if it has no letter in a hole.

# DICE

The value of *--dice* or *dice* is a file if it has no comma and is neither *none*
nor the name of a set. The daemon never opens a file that a client names.

Each line is a die, as *H I M N Qu U*, *H,I,M,N,Qu,U* or *HIMNQuU*. Every die has
the same number of faces. *#* is a blank face, but a line with *#* and then a word
is a comment.

Blank lines separate sets where those fill squares of different sizes, as
Tanglet's 16 and 25 dice do. *--dice* takes the smallest set that fills *--size*,
*--shape* or *--fixed*. Without those, and in a rules file, it takes the smallest.

# SEE ALSO

*bogglectl*(1), *boggled-words*(7)
