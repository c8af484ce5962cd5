"""Each command's output and exit status: of the new client, and of the old with the new daemon."""
from comparison import BOARDS_MET, COUNTERS, TIED_PATHS
from release_test import BOARD, ReleaseTest

FILES = {
    "grid": "P L D C\nT R A E\nS I N O\nG U H M\n",
    "grids": "te\nas\n\n\nca\nts\n\nqi/te\n",
    "sized": "2 3\nT E A\nH N S\n",
    "sheet": '\ufeff"T","E"\r\n"A","S"\r\n,\r\nTh;Edw\r\nN;#\r\n',
    "grid-le": "\ufeffT\tÉ\r\nA\tS\r\n\r\nC\tA\r\nT\tS\r\n".encode("utf-16-le"),
    "grid-be": "\ufeffTE\nAS\n".encode("utf-16-be"),
    "grid-cut": "\ufeffTE\nAS\n".encode("utf-16-le")[:-1],
    "latin-1": "té\nas\n".encode("latin-1"),
    "batch": f"{BOARD}\nte/as\nxx/xx\nc a t s\nqui/te\n",
    "bad-batch": "te/as\nabc/de\n\nsea/\n(a:xx)b/cd\nte/as swaps=1\ncat/",
    "large-batch": "te/as\n" + "x" * 2001 + "/\nabc/de\nsea/\n",
    "ambiguous": "teahnsxyz\nseathenxy\n",
    "empty": "",
    "list-le": "\ufefftea\r\nSEAT\r\nté\r\nsea\r\n".encode("utf-16-le"),
    "columns.csv": "tea,12\nseat,7\nsea,1\n",
    "ann": "train\nTRAINS\ntea\ntea\nat\ncat\nzzzzz\n",
    "bo.txt": "tea, strain retain\r\nsea\r\n",
    "cy": "\ufeffsea\r\ntrain\r\n".encode("utf-16-le"),
    "-dash": "tea\n",
    "mine.yaml": "extends: big\nmin_length: 3\npoints: {3: 2, 5: 4+1}\n",
    "bad.yaml": "min_lenght: 3\n",
    "boj": "3\nPLASTER\nGNAT\nQ\n\n2\nPERS\nLATG\nSINE\nTERS\n\nQXXX\nXXXX\nXXXX\nXXXX\n",
    "algospot": "1\r\nURLPM\r\nXPRET\r\nGIAET\r\nXTNZY\r\nXOQRS\r\n2\r\nREPEAT\r\nKARA\r\n",
}


class Commands(ReleaseTest):
    def setUp(self):
        super().setUp()
        for name, contents in FILES.items():
            self.file(name, contents)
        self.serve()

    def test_searches(self):
        self.compare_commands(f"""
    0 solve {BOARD}
    0 solve xx/xx
    0 solve {BOARD} --top 3 --sort length
    0 solve {BOARD} --sort alphabet --through 5
    0 solve {BOARD} --sort score --top 4 --rules wordament
    0 solve '(re-)s?/..(-ing)' --min-length 7
    0 solve 'q?x/' --swaps 1 --min-length 4 --words columns.csv --extra-words quit
    0 solve '(t:dl)(e:7)/(s:tw)(a|o:tl:dw)' --rules ruzzle
    0 solve co/te --dict fr
    0 solve нот/аси/рев --dict ru
    0 score {BOARD}
    0 score xx/xx
    0 score {BOARD} --through 0
    0 summary {BOARD}
    0 summary '(th)e./nsx' --through 3
    0 find {BOARD} TRAIN pld
    1 find {BOARD} train zebra
    0 paths 'se/(e:dw)a' sea
    0 paths 'se/(e:dw)a' sea --top 1
    1 paths te/as cat
    0 lookup CAT tea
    1 lookup cat zzzz
    1 lookup cote côte cafe --dict fr
    1 lookup tea --ban-words tea
    0 lookup --prefix se --top 5
    1 lookup --prefix zzzz
    0 check {BOARD} ann bo.txt cy
    0 check {BOARD} ann bo.txt --keep-shared --missed 2 --ban-words train --max-length 5
    0 check -f grid ann empty --missed 0
    """)

    def test_searches_with_equally_good_paths(self):
        self.compare_commands("""
    0 solve pers/latg/sine/ters
    0 solve 'te?/asn' --rules spellcast --swaps 1 --top 30
    0 paths ebe/efe bee
    0 find ebe/efe bee beef
    """, free=TIED_PATHS)

    def test_dealing(self):
        self.compare_commands("""
    0 roll --seed 1
    0 roll --seed 'a b%é' --count 3 --dice new4
    0 roll --seed 1 --size 3x5 --contains train --contains cat --avoid banned.txt
    0 roll --seed 1 --min-words 40 --max-words 90 --min-score 45 --max-score 99 --no-dead-tiles
    0 roll --seed 1 --fixed 'cat*/*.**/(th)***' --rules ruzzle
    1 roll --seed 1 --size 2x2 --min-words 500 --tries 20
    1 roll --seed 1 --contains zzzzz
    """)
        self.compare_commands("""
    0 optimize --fixed 'te/a*' --seed 1 --boards 3000 --top 1
    0 optimize --size 2x2 --seed 1 --goal words --target 1 --top 1 --contains seat
        --words columns.csv --min-length 4
    0 optimize --fixed 'te/a*' --seed 1 --seconds 1 --boards 2000 --top 1
    1 optimize --fixed 'te/a*' --seed 1 --boards 3000 --top 1 --target 999
    """, free=BOARDS_MET)

    def test_the_daemon(self):
        self.compare_commands("""
    0 dicts
    0 ping --no-spawn
    0 reload
    0 rules
    0 rules club
    0 rules --rules mine.yaml --wrap --dice new4
    2 rules nothing
    """)
        self.compare_commands("0 rules ruzzle --format tsv", forms=["tsv"])
        self.compare_commands("0 stats", free=COUNTERS)

    def test_boards_as_they_are_typed(self):
        self.compare_commands("""
    0 solve pldc trae sino guhm --top 5
    0 solve 'Th Edw / N Qu'
    0 score th e n s
    0 score teahns --size 2x3
    0 score -f grid
    0 score --file grids
    0 solve < grids
    0 score -f - < sized
    0 score -f sheet
    0 solve -f grid-le
    0 solve < grid-be
    0 find -f grid train
    0 paths -f grid train
    2 score -f grid-cut
    2 score -f latin-1
    2 score -f ambiguous
    2 score -f missing
    2 score < empty
    2 score abc/de
    2 solve teahns
    2 score quit/
    """)

    def test_batches(self):
        self.compare_commands("".join(f"""
    0 {command} --batch < batch
    2 {command} --batch -f bad-batch
    4 {command} --batch < large-batch
    """ for command in ("score", "solve", "summary")))

    def test_word_lists_of_the_client(self):
        self.compare_commands("".join(f"""
    0 {daemon} --words list-le solve te/as
    0 {daemon} --words columns.csv --words fr.txt --dict mine lookup --prefix c
    0 {daemon} --words fr.txt --fold-accents --keep-letters ñ --skip-capitalized solve co/te
    1 {daemon} --words fr.txt --fold-accents --keep-letters ñ --skip-capitalized lookup noel año
    0 {daemon} --words tr.txt --turkish-case solve KIŞ/
    0 {daemon} --words - solve te/as < columns.csv
    2 {daemon} --words missing score te/as
    2 {daemon} --words empty score te/as
    """ for daemon in ("", "--socket SOCKET")))
        self.compare_commands("""
    0 --words fr.txt --fold-accents --skip-capitalized dicts
    0 --words columns.csv dicts
    0 --words columns.csv --no-spawn score te/as
    0 solve te/as --extra-words 'ats, tse' --extra-words tas --ban-words seat,set --ban banned.txt
    """)

    def test_rule_options(self):
        options = """--min-length 5; --max-length 3; --q q; --q qu; --reuse revisit; --reuse repeat;
            --adjacency rook; --wrap; --swaps 1; --points 3:1,5:18+2; --points none;
            --letter-values aeio:1,dg:2; --length-factor 4:1.5,5:2.125; --length-bonus 5:10;
            --dice none; --rules classic; --rules big; --rules super-big; --rules boj9202;
            --rules algospot; --rules spellcast; --rules club; --rules mine.yaml;
            --rules mine.yaml --min-length 4; --timeout 60.5"""
        self.compare_commands("".join(f"0 score qitx/dean/gosl/crmu {option.strip()}\n"
                                      for option in options.split(";")), forms=["tsv"])

    def test_spellings_of_options(self):
        self.compare_commands(f"""
    0 score {BOARD} --wrap true
    0 score {BOARD} --wrap=true
    0 score --wrap false {BOARD} --rules club
    0 score --wrap=false {BOARD} --rules club
    0 score --wrap {BOARD}
    0 --wrap score {BOARD}
    0 --wrap false score {BOARD}
    0 score {BOARD} --wrap --wrap false
    0 score {BOARD} --wrap=no --rules club
    0 score {BOARD} --wrap=yes
    2 score {BOARD} --wrap=perhaps
    2 score {BOARD} --wrap=
    1 find false/ --wrap -- false true
    0 --top=2 --format=tsv solve {BOARD}
    0 --top 9 solve --top 2 {BOARD} --top 3
    0 --format json --format tsv score {BOARD}
    0 --dict ru --dict en score {BOARD}
    0 solve pldc trae --top 2 sino guhm
    0 -f grid score
    0 score --file=grid
    0 score -- te/as
    0 -- score te/as
    0 roll --seed --count
    0 roll --seed -1
    0 roll --seed=a=b
    0 roll --seed 1 --no-dead-tiles --no-dead-tiles
    0 score --batch --batch < batch
    0 --socket=SOCKET score te/as
    """, forms=["tsv"])

    def test_operands_that_begin_with_a_dash(self):
        """A spreadsheet would run them, so in tsv they get an apostrophe that the release lacks."""
        self.compare_commands("""
    0 check te/as -- -dash
    1 lookup -- --top cat
    """, forms=["json"])

    def test_failures(self):
        self.compare_commands("""
    2
    2 slove te/as
    2 score te/as --no-such-option
    2 score te/as -x
    2 solve te/as --top
    2 solve te/as --top x
    2 solve te/as --top ''
    2 solve te/as --sort size
    2 score te/as --through 4
    2 score --batch=yes < batch
    2 score te/as --format xml
    2 score te/as --seed 1
    2 score te/as --min-length 0
    2 score te/as --points '3:1 4:2'
    2 score te/as --dict nothing
    2 score te/as --rules nothing
    2 score te/as --rules bad.yaml
    2 score te/as --fingerprint 0000000000000000
    2 score te/as --fold-accents
    2 score te/as --size 3x3
    2 solve te/as --svg -
    2 solve te/as --heat
    2 find te/as
    2 paths te/as tea sea
    2 check te/as
    2 check te/as missing
    2 roll extra
    2 roll --count 0
    2 optimize --goal fun
    2 judge nobody
    3 --socket nowhere score te/as
    4 roll --size 50x50
    """)

    def test_judges(self):
        self.compare_commands("""
    0 judge boj9202 < boj
    0 judge algospot < algospot
    2 judge boj9202 < algospot
    2 judge algospot --wrap < algospot
    """, forms=["exact"])

    def test_what_is_for_people_still_comes(self):
        self.compare_commands(f"""
    0 --help
    0 -h
    0 help roll
    0 solve --help
    0 --version
    0 solve {BOARD} --format text
    0 solve {BOARD} --show train --svg path.svg
    1 solve {BOARD} --show zebra
    0 solve {BOARD} --heat --svg heat.svg
    0 summary {BOARD} --svg heat.svg --format text
    0 roll --seed 1 --svg roll.svg --format text
    0 check {BOARD} ann bo.txt --format text
    0 stats --prometheus
    """, forms=["text"])
        self.compare_commands(f"0 solve {BOARD} --show train --format tsv", forms=["tsv"])
        self.compare_commands(f"0 solve {BOARD} --show train", forms=["json"])
