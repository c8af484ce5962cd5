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
	Read this configuration; see *boggled.yaml*(5). Without it, *--dict*,
	*--no-dict* and *--default-dict* each mean that none is read.

*--socket* _path_
	Listen here. A socket passed by systemd takes precedence.

*--dict* _name_=_file_
	Serve a word list, a compiled dictionary, or *builtin:en*. It may be given again:
	the first name is the default, and the files of one name are united.

*--tier* _file_[:_n_]
	With *--dict* or *compile*: the list of the next tier, or its first _n_ entries.
	Give it up to 63 times, the commonest words first. It applies to every *--dict*.
	See *tiers* in *boggled.yaml*(5).

*--no-dict*
	Start even without a dictionary; clients can upload their own.

*--default-dict*
	Serve only *en*, as it is, whatever list options are given.

*--workers* _n_, *--cache-dir* _directory_, *--kernel* _name_
	As the keys of those names in *boggled.yaml*(5).

*--check*
	Validate the configuration and the dictionaries, and exit.

*--serve-fd* _n_
	Serve one connected socket quietly, and exit when it closes. This is how
	*bogglectl* runs a private daemon.

*-o*, *--output* _file_
	With *compile*: the file to write. An old one is replaced whole, and keeps its mode.

*--ban* _file_
	With *compile*: leave out the words of this list. It may be given again.

*-h*, *--help*
	Show a summary.

*--version*
	Show the version.

## List options

*--skip-capitalized*, *--skip-acronyms*, *--fold-accents*, *--keep-letters* _text_, *--fold-letters* _text_, *--turkish-case*, *--encoding* _name_, *--column* _n_|_name_
	For *--dict* and *compile*, as the keys of those names under DICTIONARIES in
	*boggled.yaml*(5).

# SIGNALS

*SIGHUP*
	Read the configuration and the dictionaries again. Requests in progress finish
	with the old ones. The log names a bad file, or a setting that needs a restart.
	*bogglectl reload* does the same, and waits for the result.

*SIGTERM*, *SIGINT*
	Answer the requests already accepted, for up to *grace_seconds*, and exit with 0.
	A second signal ends that wait. A reload that is still compiling is abandoned.

# USERS

Only root and the daemon's owner may reload, ask for more time than
*request_seconds*, or see other users in the statistics. User 65534 never counts
as the owner of a shared daemon, since every user who has no id in the daemon's
user namespace appears under that one.

Connections, buffers, request memory and worker time are shared by user id. When a
user lacks room, the daemon takes it from the one who holds most, provided that
this is more than the asker would then hold; otherwise the asker gets *busy*. The
request waits a moment for the room, and needs no second try. Root and the owner
get their first 16 connections from any other user, and 32 file descriptors are
kept free for them and for reloads. The log names a user who gives way, at most
once in ten seconds for each limit. That user loses:

At *connections*
	The connection that has been silent longest, if possible one with no request in
	progress.

At *total_request_bytes*
	On the connection that holds most: the running requests, then the largest
	upload, then the compiled form of its extra and banned words, and last the
	connection. A dropped upload says so at its next request, and then counts as
	failed.

At *total_buffer_bytes*
	On the connection that holds most: a long unfinished line, else a long request,
	else the connection. A client in the middle of a reply is closed with no error.

A free worker goes to the user who has the fewest, and a user's connections take
turns. Short requests never wait for long ones, which share the workers in turns
with compiles. Once *workers* + 32 long requests are in progress, only a user with
less than a quarter of that number can start more, up to four times that number in
all. Those beyond *workers* are also held to one for each 64 MiB of memory, and at
least 4. The wait to start does not count toward a request's time limit.

# STATISTICS

*bogglectl stats* shows these. Counts cover the time since the start. Each figure by
user lists the ten highest above zero.

*uptime_seconds*, *workers*, *worker_threads*
	The time since the start, the workers, and the threads that run requests or
	wait to: two for each worker, and more while long requests pile up. Extra
	threads end after two idle seconds.

*requests_total*, *errors_total*
	Requests answered, by _verb_, and those answered with an error, by _code_.

*latency_seconds*, *latency_seconds_sum*, *latency_seconds_count*
	The time from reading a request until its reply is ready. Each _quantile_ (0.5,
	0.9, 0.99 and 0.999) is accurate to within an eighth.

*connections*, *connections_accepted_total*
	Open connections, and all that were accepted.

*connections_refused_total*
	Those refused at the limit, or for lack of file descriptors or memory.

*connections_dropped_total*
	Clients disconnected for not reading their replies, or to make room for another
	user.

*buffer_bytes*, *request_bytes*
	What counts against *total_buffer_bytes* and *total_request_bytes* now.

*scratch_bytes*
	Address space that the searches keep until two idle seconds pass. Most of it is
	never touched.

*user_connections*, *user_buffer_bytes*, *user_request_bytes*, *user_long_requests*
	What a _user_ id holds now. Long requests count while they run or wait for a
	thread.

*user_refused_total*, *user_reclaimed_total*
	How often it was refused for lack of room, and had to give way to another.
	These are kept for 64 users with no connection.

*reloads_total*, *reloads_failed_total*
	Reloads that succeeded, and that failed.

*dictionary_words*, *dictionary_bytes*
	The size of each _dict_.

*limit*
	Each limit in force, by _name_.

# SYSTEMD

_boggled.socket_ starts _boggled.service_ when it is needed. With *systemctl --user*,
units of the same names run a daemon for one user. systemd restarts a daemon that
crashes, or that does not respond for 30 seconds, and clients that connect
meanwhile wait. It waits for *grace_seconds* when the daemon stops.

The system's service runs as a dynamic user with no capabilities and no network,
and writes only to its cache and a private _/tmp_. Do not add *PrivateUsers=*: every
client but root would appear as one user. The user unit filters system calls and
allows only Unix sockets. *systemd-analyze security* rates their exposure 0.4 and
6.1 out of 10, where lower is safer.

# FILES

_~/.config/boggled/boggled.yaml_
	The configuration, if it exists and no flag says otherwise.

_/etc/boggled/boggled.yaml_
	The configuration of the system's service, and of root if the file above does
	not exist.

_/usr/share/boggled/en.trie_, _en.copyright_
	The dictionary *en*, and whose its words are. The daemon looks first for
	_data/en.trie_ and _../share/boggled/en.trie_, relative to its own program. It maps
	the file, so replace it as you would a library, and never write into it.

_/usr/share/boggled/offensive-en.txt_
	A copy of the built-in list of slurs and crude words, to read.

_/run/boggled.sock_, _$XDG_RUNTIME_DIR/boggled.sock_
	The default socket of root, and of other users.

_/var/cache/boggled_, _~/.cache/boggled_
	The cache of the system's service, and of a user.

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
boggled --socket /tmp/boggled.sock --dict en=builtin:en --dict en=slang.txt
boggled compile /usr/share/dict/french --fold-accents -o fr.trie
```

# SEE ALSO

*bogglectl*(1), *boggled.yaml*(5)
