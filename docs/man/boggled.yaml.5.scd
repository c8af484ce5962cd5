boggled.yaml(5)

# NAME

boggled.yaml - the configuration of boggled

# DESCRIPTION

The file is a YAML map, in one of the places that *boggled*(8) lists.
Every key is optional, and *null* keeps its default. A relative path starts from
the file's directory, and one with _~/_ from the home directory. Unknown keys, keys
given twice and aliases are errors.

A reload applies every change but those to the socket, *workers* and *kernel*, which
need a restart.

# KEYS

*socket*
	The path to listen on. Under systemd the socket unit decides the path, mode
	and group.

*socket_mode*
	The socket's permissions in octal. The default is 0660.

*socket_group*
	The socket's group, by name or number. The default is the daemon's.

*cache_dir*
	Where compiled dictionaries are kept.

*workers*
	How many searches run at once, from 1 to 1024. The default is one for each
	processor that the cgroup's quota allows, rounded up, and at most 64.

*kernel*
	The instructions to search with: *avx512*, *avx2* or *portable*. The default,
	*auto*, takes the fastest that the processor has. All give the same answers.

*dictionaries*
	A map from names to DICTIONARIES. The first is the default. With none, the
	English dictionary is served as *en*.

*rules*
	The default rules: a preset, a rule set, a rules file, or a map of RULES.
	The default is *classic*.

*rule_sets*
	A map from names to rules, given as for *rules*. Clients ask for them by name.
	One replaces a preset of the same name.

*limits*
	A map of LIMITS.

# DICTIONARIES

*words*
	A word list or compiled dictionary, or a list of them to unite. It is required.
	Here and in the next two keys, *builtin:en* stands for the English dictionary. Put
	it first in a union, to keep its folding. Added words go in its last tier.

*ban*
	A file, or a list of files, of words to leave out.

*tiers*
	A file, or a list of up to 63, of common words, the commonest first. A word's tier
	is the number of the first that holds it, or else one more than the number of
	files. They add no words. _file_:_n_ takes the first _n_ entries. A request's
	*max_tier* hides the words of later tiers.

*skip_capitalized*
	*true* leaves out Paris, but keeps PARIS. It does not suit German.

*fold_accents*
	*true* matches accented letters as plain ones.

*keep_letters*
	Letters that *fold_accents* leaves alone.

*turkish_case*
	*true* pairs I with dotless i, and dotted I with i.

*skip_acronyms*
	*true* leaves out USA, unless the whole list is in capitals.

*fold_letters*
	Letters to match as others, as in ä:ae,ö:oe.

*encoding*
	The encoding of the word lists, as *iconv*(1) knows it, if it is not UTF-8.

*column*
	The column that holds the words, by number or header.

# RULES

A rules file has the same keys. *bogglectl*(1) describes their values under RULES,
and *bogglectl rules* _name_ prints a preset as a file to edit.

*extends*
	The preset to start from.

*min_length*, *max_length*, *q*, *reuse*, *adjacency*, *directions*, *wrap*, *swaps*
	What counts as a word on a board.

*points*, *letter_values*, *other_letters*, *length_factor*, *length_bonus*
	How a word is scored.

*shared_words*
	What becomes of a word that several players found: *cancel*, *keep* or
	*unique-double*.

*dice*
	The dice that boards are dealt from: a set, their faces, or a file with one die on
	each line.

# LIMITS

Seconds take up to three decimals. K, M or G may follow a number of bytes, for
powers of 1024. Each limit is shown with its default, its range, and the error that
a request gets for exceeding it.

Some defaults are lower where memory is short. *total_request_bytes* and
*request_bytes* get at most half of it, and *total_buffer_bytes* and *line_bytes* an
eighth. The memory is the least of physical memory, the limit on address space,
and _memory.max_ and _memory.high_ of the daemon's cgroup and its ancestors.

*request_seconds*: 30 (0.001 to a year)
	The time for a request (*timeout*), though it never cuts a compile short. Root
	and the daemon's owner may ask for more; others get *denied*.

*grace_seconds*: 10 (0 to a day)
	The time to finish accepted requests, after the daemon is told to stop
	(*busy*).

*line_bytes*: 36M (64 to 2G)
	A request's line (*line-too-long*).

*board_cells*: 16777216 (1 to 2^28)
	A board's cells (*too-large*). The default is 4096 × 4096.

*request_bytes*: 1G (0 to 1024G)
	The memory for a request, its reply, or a connection's uploads (*too-large*).

*output_bytes*: 2M (1 to 1024G)
	A connection's unsent replies. Its requests then wait until the client reads.

*upload_words*: 5000000 (0 to 10^8)
	The words that a connection uploads, with those of tiers (*too-large*).

*extra_words*: 5000 (0 to 100,000)
	A connection's extra and banned words, and again a request's own, at 32 bytes
	each on average (*too-large*).

*connections*: 10000 (1 to 10^6)
	Simultaneous connections, including root's (*busy*, and the new one is closed).

*total_request_bytes*: 2G (0 to 1024G)
	The memory of all requests, uploads and extra words (*busy*; *too-large* for
	uploads that could never fit).

*total_buffer_bytes*: 256M (1M to 1024G)
	The input and output held for all connections (*busy* for the longest
	unfinished line, and for a reply over 16 KiB; *too-large* for a reply that
	could never fit). Once three quarters are in use, the user who holds most loses
	the clients that have left their replies unread for a second, the largest
	first.

# FIXED LIMITS

These cannot be configured. Each is shown with its error, if a request can exceed it.

- A line whose verb takes no board: 1 MiB (*line-too-long*).
- Different tiles on a board: 65,000 (*too-large*).
- A tile: 8 alternatives of 8 letters; a value of 1,000,000; marks that multiply by
  1,000 (*bad-board*).
- A score: 2^53 (*too-large*).
- Swaps in a word: 8 (*bad-value*).
- Scoring rules: 32 steps in a scale; 255 letters with values; numbers of 1,000,000;
  factors of 1,000 (*bad-value*).
- Dice, written out: 4,095 bytes (*bad-value*).
- Players in a *check*: 1,000 (*too-large*).
- Boards in one reply: 1,000,000 from *roll*; 1,000 from *optimize* (*bad-value*).
- Cells to *optimize*: 65,536 (*too-large*).
- Cells to *prove*: 1,024, of which 16 free (*too-large*).
- Uploads on a connection: 32 (*too-large*).
- The name of a dictionary, rule set or player: 64 characters (*bad-value*; for a
  player, *bad-request*).
- A dictionary's word: 127 letters, and 255 bytes (a longer one is skipped, as
  *too-long*).
- A dictionary's alphabet: 255 letters (*bad-words*).
- A dictionary's lists of tiers: 63 (*too-large*).
- Letters that keep their accents: 32 (*bad-value*).
- A dictionary's words, while it is compiled: 500 MiB (*too-large*).
- A word list's file: 1 GiB.
- A configuration or rules file: 1 MiB; 16 levels; 4,096 entries in a map or list.
- A socket's path: 107 bytes.
- A line or board that *bogglectl* reads: 256 MiB.
- Cells in an SVG picture: 65,536.

# EXAMPLE

```
dictionaries:
  en:
    words: builtin:en
    ban: banned.txt
limits:
  request_seconds: 10
```

# SEE ALSO

*boggled*(8), *bogglectl*(1)
