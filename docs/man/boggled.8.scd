boggled(8)

# NAME

boggled - serve word-grid searches on a Unix socket

# SYNOPSIS

*boggled* [_option_]...

*boggled compile* _words_... *-o* _file_ [*--ban* _file_]... [*--tier* _file_]... [_list option_]...

# DESCRIPTION

*boggled* keeps dictionaries in memory, and solves, deals, referees and optimizes
boards of Boggle and games like it for its clients. It stays in the foreground
and logs to standard error. *bogglectl*(1) is its client. Other programs speak the
line protocol of _protocol.md_, which is installed in _share/doc/boggled_.

*boggled compile* unites word lists into one compiled dictionary, which the daemon
accepts in place of a word list. A list named *-* is standard input. The command is
seldom needed, because the daemon keeps what it compiles in a cache.

# OPTIONS

Flags override the configuration, also after a reload.

*--config* _file_
	Read this configuration; see *boggled.yaml*(5).

*--socket* _path_
	Listen here. A socket passed by systemd takes precedence.

*--dict* _name_=_file_
	Serve a word list or compiled dictionary. It may be given again, and the first
	is the default. With *--dict* and no *--config*, no configuration is read.

*--tier* _file_[:_n_]
	With *--dict* or *compile*: the list of the next tier, or its first _n_ entries.
	Give it up to 63 times, the commonest words first. It applies to every *--dict*.
	See *tiers* in *boggled.yaml*(5).

*--no-dict*
	Start even without a dictionary; clients can upload their own. Without
	*--config*, no configuration is read.

*--workers* _n_
	How many searches run at once. The default is one for each processor, up to 64.

*--cache-dir* _directory_
	Keep compiled dictionaries here.

*--kernel* auto|avx512|avx2|portable
	The instructions to search with. *auto* takes the fastest that the processor has.
	Every kernel gives the same words and scores.

*--check*
	Validate the configuration and the dictionaries, and exit.

*--serve-fd* _n_
	Serve one connected socket quietly, and exit when it closes. This is how
	*bogglectl* runs a private daemon.

*-o*, *--output* _file_
	With *compile*: the file to write.

*--ban* _file_
	With *compile*: leave out the words of this list. It may be given again.

*-h*, *--help*
	Show a summary.

*--version*
	Show the version.

## List options

These apply to *--dict* and *compile*.

*--skip-capitalized*
	Leave out Paris, but keep PARIS. It does not suit German.

*--fold-accents*
	Match accented letters as plain ones.

*--keep-letters* _text_
	Letters that *--fold-accents* leaves alone.

*--turkish-case*
	Pair I with dotless i, and dotted I with i.

*--skip-acronyms*
	Leave out USA, unless the whole list is in capitals.

*--fold-letters* _text_
	Letters to match as others, as in ä:ae,ö:oe.

*--encoding* _name_
	The encoding of the word lists, as *iconv*(1) knows it, if it is not UTF-8.

*--column* _n_|_name_
	The column that holds the words, by number or header.

# SIGNALS

*SIGHUP*
	Read the configuration and the dictionaries again. Requests in progress finish
	with the old ones. If a file is bad, the reason is logged and nothing changes.
	*bogglectl reload* does the same, and waits for the result.

*SIGTERM*, *SIGINT*
	Answer the requests already accepted, for up to *grace_seconds*, and exit with 0.
	A second signal ends that wait.

# SYSTEMD

_boggled.socket_ listens on _/run/boggled.sock_ for every local user, and starts
_boggled.service_ when it is needed. The service is sandboxed: it reads only files
that everyone may read, and none under _/home_, _/root_ or _/tmp_.

```
systemctl enable --now boggled.socket
systemctl reload boggled
journalctl -u boggled
```

With *systemctl --user*, units of the same names run a daemon for one user.

# FILES

_~/.config/boggled/boggled.yaml_
	The configuration, if it exists and no flag says otherwise.

_/etc/boggled/boggled.yaml_
	The configuration of the system's service, and of root if the file above does
	not exist.

_/usr/share/dict/words_
	Served as *words*, without entries written like Paris, when no dictionary is named.

_/run/boggled.sock_, _$XDG_RUNTIME_DIR/boggled.sock_
	The default socket of root, and of other users.

_/var/cache/boggled_, _~/.cache/boggled_
	The cache of the system's service, and of a user. It may be deleted at any time.

# ENVIRONMENT

*CACHE_DIRECTORY*
	The default cache directory. systemd sets it.

*XDG_CONFIG_HOME*, *XDG_CACHE_HOME*
	If set, they replace _~/.config_ and _~/.cache_.

# EXIT STATUS

0 on success; 2 for bad usage or a bad file; 3 if another daemon has the socket, or
the system lacks a resource; 4 if a file exceeds a limit.

# EXAMPLES

```
boggled --socket /tmp/boggled.sock --dict en=/usr/share/dict/words
boggled compile /usr/share/dict/french --fold-accents -o fr.trie
```

# SEE ALSO

*bogglectl*(1), *boggled.yaml*(5)
