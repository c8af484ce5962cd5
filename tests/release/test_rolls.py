"""A seed deals the same boards as in the release, under each kind of constraint."""
from release_test import ReleaseTest, rows

CONSTRAINTS = """
    size=4x4
    size=1x1
    size=3x7
    size=12x12
    size=40x40
    dice=classic4
    dice=new4
    dice=big5
    dice=master5
    dice=superbig6
    dice=big5 size=4x4
    dice=aeiou,tns,(th)(qu)r,.?e
    rules=big
    rules=big size=4x4
    rules=super-big
    rules=ruzzle min_score=400
    q=q dice=new4
    first=1000000
    fixed=cat*/****/*.**/(th)**?
    fixed=e***/****/****/***s dice=new4
    fixed=(e:dw)***/****/****/***s
    contains=birthday
    contains=quite,train
    contains=birthday dice=classic4
    contains=quite dice=new4
    contains=noon reuse=repeat size=2x2
    contains=plastering adjacency=rook wrap=true
    contains=train fixed=t***/****/****/***.
    contains=plastering,birthday size=12x12
    avoid=tea,sea,set,at,en
    avoid=e size=3x3
    avoid=tea,at dice=new4 contains=sting
    avoid=quit,birthday,sting size=12x12
    min_words=120
    max_words=15
    min_score=130
    max_score=15
    min_words=50 max_words=55 min_score=52 max_score=70 dice=new4
    min_words=1200 size=12x12
    no_dead_tiles=true
    no_dead_tiles=true dice=new4 min_length=4
    no_dead_tiles=true fixed=.**/***/**.
    no_dead_tiles=true size=12x12
    min_words=100 tries=5000 swaps=1 size=2x2
    dict=ru
    dict=ru min_words=40 avoid=но no_dead_tiles=true
    dict=ru dice=ноё,тащ,сиж,рея
    dict=fr contains=garçon
    dict=fr contains=año size=3x3
"""
SEEDS = ["0", "01", "-1", "2027-01-01", "18446744073709551616", "é", "e\u0301", "ЖУК", "a%20b",
         "a=b,c", "x" * 300]


class Rolls(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.serve()

    def test_each_kind_of_constraint(self):
        self.compare_requests([f"roll seed={seed} count=3 {keys}"
                               for keys in rows(CONSTRAINTS) for seed in ("1", "two")])

    def test_odd_seeds(self):
        self.compare_requests([f"roll seed={seed} {keys}"
                               for seed in SEEDS for keys in ("", "dice=new4")])

    def test_long_series(self):
        self.compare_requests(["roll seed=1 count=500", "roll seed=1 first=7 count=300 dice=big5"])
        self.compare_commands("0 roll --seed 1 --count 1500 --size 3x3", forms=["tsv"])

    def test_a_connection_s_own_words(self):
        self.compare_requests("""
    use extra=zzyzx,tae ban=tea,sea
    roll seed=1 count=5 contains=zzyzx
    roll seed=1 count=5 min_words=80
    upload mine
    append ab abba baobab ñandú
    commit
    roll seed=1 count=5 dict=mine
    """)

    def test_the_same_rolls_run_out_of_tries(self):
        self.compare_requests([f"roll seed={seed} min_words=80 tries=3" for seed in range(40)],
                              end=None)
