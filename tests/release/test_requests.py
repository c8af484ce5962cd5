"""Every released verb and key, with good values and bad ones, straight through the socket."""
from comparison import BOARDS_MET, COUNTERS, TIED_PATHS
from harness import fields
from release_test import BOARD, ReleaseTest

PRESETS = "classic big super-big boj9202 algospot ruzzle spellcast wordament club".split()
DICE = "classic4 new4 big5 master5 superbig6".split()

# A request that is good as it stands, and the keys that only its verb takes.
VERBS = {
    "score te/as": "through echo",
    "solve te/as": "top sort through echo",
    "summary te/as": "through echo",
    "find te/as tea": "best echo",
    "paths te/as tea": "top echo",
    "check te/as ann:tea bo:tea": "cancel_shared missed echo",
    "roll seed=1 size=2x2 tries=50": """size seed first count fixed contains avoid min_words
        max_words min_score max_score no_dead_tiles tries""",
    "optimize seed=1 size=2x2 boards=20": """size seed first boards run state fixed contains goal
        target top""",
    "lookup tea": "prefix",
    "lookup prefix=te": "prefix top",
    "use": "extra ban",
    "upload mine": "skip_capitalized fold_accents turkish_case keep_letters",
    "rules": "",
}
DICTIONARY_KEYS = "dict fingerprint timeout"
RULE_KEYS = """rules min_length max_length q reuse adjacency wrap swaps points length_bonus
    length_factor letter_values dice"""
ODD_VALUES = ["", "0", "1", "3", "9", "128", "1001", "-1", "+1", "1.5", "1,2", "1:1", "x", "é", "?",
              "true", "false", "TRUE", "no", "none", "18446744073709551616"]


def with_key(request, key, value):
    kept = [word for word in request.split() if not word.startswith(f"{key}=")]
    return " ".join([*kept, f"{key}={value}"])


class Requests(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_answers(self):
        self.compare_requests(f"""
    ping
    version
    dicts
    reload
    help
    solve {BOARD}
    solve {BOARD.upper()} sort=length top=7 echo=true
    solve   sort=alphabet  through=6 {BOARD}
    solve teas
    solve (re-)s?/..(-ing) min_length=7 echo=true
    solve (th)(a|e)/(n:7:dw)(q) rules=ruzzle echo=true
    solve CO/TE\u0301 dict=fr echo=true
    solve нот/аси/рев dict=ru
    score {BOARD} through=15
    summary {BOARD} through=5 rules=spellcast
    summary q./(th)? echo=true
    find {BOARD} Train zebra p
    find (t:dl)e/(t:tw)a tea best=true rules=ruzzle
    paths se/(e:dw)a sea
    lookup CAT zzzz Paris café
    lookup cote côte cafe año dict=fr
    lookup prefix=tra
    lookup prefix= top=3
    check {BOARD} ann:train,tea,tea,at,cats,zzzz,strain bo:tea,TRAINS cy: max_length=5
    check te/as ann:tea bo:tea cancel_shared=false missed=2
    """)
        self.compare_requests([f"help {request.split()[0]}" for request in VERBS])
        self.compare_requests([f"rules {name}" for name in PRESETS])
        self.compare_requests([f"rules dice={name}" for name in DICE])
        self.compare_requests([f"solve {BOARD} rules={name} wrap=false" for name in PRESETS])

    def test_answers_with_equally_good_paths(self):
        large = "/".join((BOARD.replace("/", "") * 3)[row:row + 13] for row in range(0, 24, 2))
        self.compare_requests([
            f"{verb} {board} {keys}" for verb in ("solve", "summary")
            for board in ("pers/latg/sine/ters", large, "(t:dl)e?s/a(n:tw).r/(in)(g|d)qo")
            for keys in ("", "wrap=true adjacency=rook", "reuse=repeat max_length=5", "through=1",
                         "rules=spellcast swaps=1 max_length=3", "rules=wordament")
        ], free=TIED_PATHS)

    def test_counters_and_limits(self):
        self.compare_requests(["score te/as", "stats"], free=COUNTERS)
        old, new = ([fields(line) for line in daemon.ask("stats") if line.startswith("stat limit ")]
                    for daemon in (self.old, self.new))
        self.assertTrue(old)
        for limit in old:
            self.assertIn(limit, new)

    def test_each_key_with_odd_values(self):
        for request, keys in VERBS.items():
            verb = request.split()[0]
            if verb in ("score", "use", "rules"):
                keys += " " + RULE_KEYS
            if verb in ("score", "use", "lookup"):
                keys += " " + DICTIONARY_KEYS
            free = BOARDS_MET | {"score"} if verb == "optimize" else TIED_PATHS
            for key in keys.split():
                requests = [with_key(request, key, value) for value in ODD_VALUES]
                if verb == "optimize":  # how many boards it lists depends on those that it meets
                    self.compare_ends(requests)
                else:
                    self.compare_requests(requests, free, end=None)

    def compare_ends(self, requests):
        for request in requests:
            with self.subTest(request=request):
                old, new = (daemon.ask(request)[-1].split()[:2] for daemon in (self.old, self.new))
                self.assertEqual(new if new[0] == "err" else "ok", old if old[0] == "err" else "ok")

    def test_every_game_verb_takes_the_shared_keys(self):
        fingerprint = fields(self.old.ask("dicts")[0])["fingerprint"]
        keys = (f"dict=en fingerprint={fingerprint} timeout=60 rules=big min_length=2 max_length=9 "
                "q=q reuse=never adjacency=king wrap=false swaps=0 points=2:1,4:3+1 "
                "length_bonus=4:1 length_factor=3:1.5 letter_values=ae:2 dice=none")
        for request in VERBS:
            if request.split()[0] not in ("lookup", "upload", "rules", "optimize"):
                self.compare_requests([f"{request} {keys}"])
        self.compare_requests([f"optimize fixed=te/a* seed=1 boards=3000 top=1 {keys}",
                               "optimize fixed=te/a* seed=1 boards=3000 run=1000 first=1000 top=1"],
                              free=BOARDS_MET)

    def test_error_codes(self):
        cases = {
            "bad-request": ["score", "score te/as te/as", "score te/as q=q q=q", "ping x", "lookup",
                            "find te/as", "paths te/as a b", "check te/as", "check te/as ann",
                            "upload", "rules big big", "roll x"],
            "bad-encoding": ["score\tte/as", b"lookup \xff", "lookup a\x01", b"lookup a\0b"],
            "unknown-verb": ["slove te/as", "SCORE te/as", "help slove"],
            "unknown-key": ["score te/as colour=red", "ping colour=red", "score te/as seed=1"],
            "bad-value": ["score te/as points=3:1,3:2", "score te/as length_factor=3:1.2345",
                          "score te/as through=4", "roll size=4x", "roll size=0x4"],
            "bad-board": ["score abc/de", "score abcde", "score (a:xx)/", "score (ab/", "score a1/",
                          "score (abcdefghi)/", "score ()/", "score /", "score a*/"],
            "bad-words": ["use extra=a1"],
            "unknown-dict": ["score te/as dict=nothing"],
            "unknown-rules": ["score te/as rules=nothing", "rules nothing"],
            "dict-changed": ["score te/as fingerprint=0000000000000000"],
            "upload-failed": ["append cat", "commit"],
            "unmet": ["roll seed=1 size=2x2 min_words=500 tries=20"],
            "line-too-long": ["lookup " + "a" * 70_000],
            "too-large": ["score " + "a" * 2001 + "/", "roll size=50x50"],
            "timeout": ["optimize seed=1 boards=1000000000000 timeout=0.05"],
        }
        for code, requests in cases.items():
            self.compare_requests(requests, end=f"err {code} ")
        self.file("both.yaml", "colour: red\n")
        self.compare_requests(["reload"], end="err reload-failed ")

    def test_a_connection_s_defaults_and_uploads(self):
        self.compare_requests("""
    use extra=tas,ets ban=tea rules=ruzzle min_length=3
    solve te/as
    lookup tas tea
    check te/as ann:tea,tas
    rules
    solve te/as rules=classic max_length=3
    use dict=nothing
    score te/as
    score te/as dict=en
    use dict=en extra= ban=
    use rules=nothing
    score te/as
    use rules=classic
    score te/as
    upload mine fold_accents=true keep_letters=ñ skip_capitalized=true
    append café côte cote año l'eau
    append Paris PARIS
    commit count=7
    dicts
    solve co/te dict=mine
    upload en turkish_case=true
    append IŞIK İKİ
    commit
    lookup ışık iki dict=en
    upload broken
    append cat
    commit count=2
    score cat/ dict=broken
    score cat/
    use dict=mine
    score co/te
    upload empty
    commit
    upload bad/name
    """, end=None)
