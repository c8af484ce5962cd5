boggled.yaml(5)

# NAME

boggled.yaml - the configuration of boggled

# DESCRIPTION

The system's service reads _/etc/boggled/boggled.yaml_, and a user's daemon reads
_~/.config/boggled/boggled.yaml_. The file is a YAML map, in which every key is
optional. A relative path starts from the file's directory. Unknown keys, keys given
twice and aliases are errors.

*boggled --check --config* _file_ validates it, and *bogglectl reload* applies it.
Changes to the socket, *workers* and *kernel* need a restart.

# KEYS

*socket*
	The path to listen on. Under systemd the socket unit decides the path, mode
	and group.

*socket_mode*
	The socket's permissions in octal. The default is 0660.

*socket_group*
	The socket's group, by name or number.

*cache_dir*
	Where compiled dictionaries are kept.

*workers*
	How many searches run at once, from 1 to 1024. The default is one for each
	processor that the cgroup's quota allows, up to 64.

*kernel*
	The instructions to search with: *avx512*, *avx2* or *portable*. The default,
	*auto*, takes the fastest that the processor has.

*dictionaries*
	A map from names to DICTIONARIES. The first is the default. With none, the
	system's word list is served.

*rules*
	The default rules: a preset, a rule set, a rules file, or a map of RULES.
	The default is *classic*.

*rule_sets*
	A map from names to rules, given as for *rules*. Clients ask for them by name.

*limits*
	A map of LIMITS.

# DICTIONARIES

*words*
	A word list or compiled dictionary, or a list of them to unite. It is required.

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

*min_length*, *max_length*, *q*, *reuse*, *adjacency*, *wrap*, *swaps*
	What counts as a word on a board.

*points*, *letter_values*, *length_factor*, *length_bonus*
	How a word is scored.

*shared_words*
	What becomes of a word that several players found: *cancel*, *keep* or
	*unique-double*.

*dice*
	The dice that boards are dealt from: a set, their faces, or a file with one die on
	each line.

# LIMITS

Seconds take up to three decimals. K, M or G may follow a number of bytes, and
stand for powers of 1024. *bogglectl stats* shows the limits in force, and
_share/doc/boggled/docs/configuration.md_ has their defaults and errors.

*request_seconds*
	The time for one request. Root and the daemon's owner may ask for more. A compile
	is never cut short by it.

*grace_seconds*
	The time to finish accepted requests, after the daemon is told to stop.

*line_bytes*
	The length of a request's line.

*board_cells*
	The cells of a board.

*request_bytes*
	The memory for one request, its reply, or one connection's uploads.

*output_bytes*
	The unsent replies at which the daemon stops reading from a client.

*upload_words*
	The words that one connection uploads, with those of tiers.

*extra_words*
	The extra and banned words of one connection, and again of one request.

*connections*
	The number of simultaneous connections, including root's.

*total_request_bytes*
	The memory of all requests and uploads together.

*total_buffer_bytes*
	The unread requests and unsent replies of all connections together. Once three
	quarters of it are in use, clients that leave their replies unread for a second
	are disconnected.

# EXAMPLE

```
dictionaries:
  en:
    words: /usr/share/dict/words
    skip_capitalized: true
  fr:
    words: /usr/share/dict/french
    fold_accents: true
    ban: banned.txt
rule_sets:
  club:
    extends: big
    wrap: true
limits:
  request_seconds: 10
  request_bytes: 256M
```

# SEE ALSO

*boggled*(8), *bogglectl*(1)
