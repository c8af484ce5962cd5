"""Word lists in the forms that people have them: tables, notes, JSON and other encodings."""
import csv
import io
import itertools
import json
import random
import re

from client_test import ServedTest, column
from harness import fields, measures_memory
from probes import OWNER, STRANGER, ServiceTest, acting_as, needs_root


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def forms_of(words, draw):
    """Each is the name of a form, and the words written in it."""
    counts = [draw.randrange(1, 10**6) for _ in words]
    notes = [draw.choice(["a drink, hot", 'the "big" one', "one; or\ntwo, or\nthree, more"])
             for _ in words]
    pairs = list(zip(words, counts))
    for name, line in [
        ("lines", "{word}"), ("counts", "{word} {count}"), ("ranks", "{rank}. {word}"),
        ("uniq -c", "{count:7} {word}"), ("ranks and counts", "{rank} {word} {count}"),
        ("bullets", "- {word}"), ("spellings", "{upper} {word}"), ("dashes", "{word} - a thing"),
        ("definitions", "{upper} a thing, or two [n -S]"), ("colons", "{word}: a thing"),
        ("plain definitions", "{upper} some thing"), ("JSON Lines", '{{"word": "{word}"}}'),
    ]:
        yield name, "".join(line.format(word=word, upper=word.upper(), count=count, rank=rank)
                            + "\n" for rank, (word, count) in enumerate(pairs, 1))
    for delimiter in ",;\t":
        options = {"delimiter": delimiter,
                   "quoting": draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])}
        title = draw.choice([[], [["Vocabulary"]], [["My own list", "", ""], ["", "", ""]]])
        yield "table", table(pairs, **options)
        yield "header", table([*title, ["Word", "Count"], *pairs], **options)
        yield "foreign header", table([["Begriff", "Anzahl"], *pairs], **options)
        yield "rank first", table([*title, ["rank", "word", "count"],
                                   *([rank, *pair] for rank, pair in enumerate(pairs))], **options)
        yield "row numbers", table([["", "word"], *enumerate(words)], **options)
        yield "number first", table(zip(counts, words), **options)
        yield "notes", table([["word", "definition"], *zip(words, notes)], **options)
    yield "Markdown", "| word | n |\n|---|--:|\n" + "".join(f"| {w} | {n} |\n" for w, n in pairs)
    yield "Python", repr(words)
    for value in (words, dict(pairs), dict(zip(words, notes)), pairs, {"n": 1, "words": words},
                  [{"id": count, "word": word, "hint": "thing"} for word, count in pairs],
                  {"3": words[:2], "4": words[2:]}):
        yield "JSON", json.dumps(value, indent=draw.choice([None, 2]),
                                 ensure_ascii=draw.random() < 0.5)


class Lists(ServedTest):
    """A private daemon reads a list itself; for a named socket the client does."""

    def ways(self):
        return [["--words", "list"], ["--words", "list", "--socket", self.server.path]]

    def expect(self, text, words, *options):
        self.file("list", text)
        for way in self.ways():
            with self.subTest(text, way=way, options=options):
                self.assertCountEqual(column(self.output(*way, *options, "lookup", "--prefix=")),
                                      words)

    def expect_refusal(self, text, pattern, *options):
        self.file("list", text)
        for way in self.ways():
            with self.subTest(text, way=way, options=options):
                self.refused(pattern, *way, *options, "score", "te/as")

    def test_random_lists_read_back_from_every_form(self):
        for seed in range(2):
            draw = random.Random(seed)
            words = sorted({"".join(draw.choices("abcdeéñжz", k=draw.randint(3, 9)))
                            for _ in range(draw.randint(4, 40))})
            for name, text in forms_of(words, draw):
                with self.subTest(name, seed=seed, text=text):
                    self.file("list", text.replace("\n", draw.choice(["\n", "\r\n"]))
                              if "\r" not in text else text)
                    found = self.output(*draw.choice(self.ways()), "lookup", "--prefix=")
                    self.assertEqual(column(found), words)

    def test_what_stands_beside_a_word_is_no_word(self):
        for text, words in [
            ("FACE\nACE\nCAFE café\n", "ace cafe face"),
            ("OX\nYAK\nEMU\nHAERTEN härten Härten\n", "ox yak emu haerten"),
            ("LED LED\nBAER Bär\nAAL Aal\nSEA SALT a seasoning\n", "led baer aal"),
            ("TEA a hot drink [n -S]\nSEAT a chair [n -S]\n", "tea seat"),
            ("OX\nYAK\nTEA a drink, hot [n -S]\n", "ox yak tea"), ("TEA a drink [n]", "tea"),
            ("tea\nseat\nsea salt\n", "tea seat"), ("tea\nseat\nbye bye\n", "tea seat"),
            ("tea\nseat\nsea [salt]\n", "tea seat"), ('["tea","seat"]', "tea seat"),
            ('["tea","sea salt","seat"]', "tea seat"),
            ('[\n"tea",\n"seat",\n"set",\n]', "tea seat set"),
            ("[drinks]\ntea\nseat\n", "tea seat"), ("rank,word\n1,tea\n2,seat\n", "tea seat"),
            ("word,count\ntea,5\nseat,4\n", "tea seat"), ("word,7\ntea,5\n", "word tea"),
            ("word\ntea\n", "word tea"), ("tea,n/a\nseat,4\nset,2\n", "tea seat set"),
            ("word,a unit of speech\ntea,a drink\n", "word tea"),
            ("word\tn\ntea\tn\nset\tv\n", "word tea set"),
            ("1,n,tea\n2,n,seat\n3,v,set\n4,n,sea\n", "tea seat set sea"),
            ("Details,Values\nword,count\ntea,5\nseat,4\nTotal,9\n", "tea seat total"),
            ("tea,5\nseat,4\ntotal,3\n", "tea seat total"),
            ("\ttea\n\tseat\nsea\n", "tea seat sea"),
            ('"the\t9\ntea\t"8\nseat\t7"\nsaid"\t6\nsea\t5\n', "tea seat sea"),
            ('"the,9\ntea,8\nseat,7\nsaid",6\nsea,5\n', "tea seat sea"),
            ('word,"speech, in part"\ntea,"leaves, dried"\n', "word tea"),
            ("tea 5\nseat,4\nset;3\n", "tea seat set"),
            ("pos,word\nnoun,tea\nverb,seat\n", "tea seat"),
            ("tea,a drink;brew\nseat,a chair;bench\n", "tea seat"),
            ("tea;5\tbrew\nseat;4\tbench\n", "tea seat"),
            ("[drinks, chairs]\ntea\nseat\n", "tea seat"),
            ('meaning,word\n"the #1 drink",tea\nchair,seat\n', "tea seat"),
            ("meaning,word\nthe #1 drink,tea\n#2 chair,seat\n", "tea seat"),
            ('word,senses\ntea,"1. a drink\n2. a meal\n3. a plant"\nseat,a chair\n', "tea seat"),
            ("""['tea', "it's"]""", "tea"), ('[["word", "n"], ["tea", 1], ["sea", 2]]', "tea sea"),
        ]:
            self.expect(text, words.split())

    def test_where_the_column_is_not_plain_the_option_chooses(self):
        for text, choices in [
            ("tea,teas,seat\neast,set,sea\n", {"1": "tea east", "3": "seat sea"}),
            ("n,English,Le mot\n1,tea,thé\n2,sea,mer\n", {"2": "tea sea", "le mot": "thé mer"}),
            ("a drink,tea\na chair,seat\n", {"2": "tea seat"}),
            ("tea a hot drink\nseat a chair\n", {"1": "tea seat"}),
            ('{"easy": ["tea"], "hard": ["seat"]}', {"hard": "seat", "1": "easy hard"}),
            ('{"tea": ["a", "drink"], "seat": 1, "set": 2}', {"1": "tea seat set"}),
            ('{"word": ["a", "unit"], "tea": ["a", "drink"]}', {"1": "word tea"}),
            ('[{"n": 1, "en": "tea", "fr": "thé"}]', {"fr": "thé"}),
        ]:
            self.expect_refusal(text, "--column")
            for choice, words in choices.items():
                self.expect(text, words.split(), "--column", choice)
        self.expect_refusal("tea,1\nsea,2\n", "no column 3", "--column=3")
        self.expect_refusal("word,n\nsea,2\n", 'header "mot"', "--column=mot")
        self.expect_refusal("tea\n", "from 1", "--column=0")

    def test_a_second_column_of_words_gets_a_warning_every_time(self):
        self.file("list", "tea,seat\neast,set\n")
        for way in self.ways() * 2:
            result = self.ctl(*way, "lookup", "--prefix=")
            self.assertEqual(column(result.stdout), ["east", "tea"])
            self.assertRegex(result.stderr, "list: only the first column.*--column")
            self.assertEqual(self.ctl(*way, "--column=1", "lookup", "tea").stderr, "")

    def test_a_header_that_could_be_an_entry_gets_a_warning(self):
        self.file("list", "tea,many\neast,4\nset,2\n")
        for way in self.ways() * 2:
            self.assertRegex(self.ctl(*way, "lookup", "set").stderr, 'list:1: "tea,many" .*header')
            self.assertEqual(self.ctl(*way, "--column=1", "lookup", "set").stderr, "")

    def test_the_command_that_a_refusal_names_gives_every_word(self):
        for text, words in [
            ("tea,teas,seat\neast,set,sea\n", "tea teas seat east set sea"),
            ("tea teas\nseat east\nsea\n", "tea teas seat east sea"),
            ('"tea", "seat";sea', "tea seat sea"), (b"caf\xe9\nface\n", "café face"),
        ]:
            self.file("list", text)
            message = self.ctl("--words=list", "dicts").stderr
            command = re.search(r"as with: (tr .*|iconv [^;]*)", message)[1]
            mended = self.run_program("sh", "-c", command, stdin=text).stdout
            self.expect(mended, words.split())

    def test_broken_json_is_refused_with_its_line(self):
        self.expect_refusal('["tea",\n"seat" "sea"]', "list:2: .*JSON")
        self.expect_refusal('["tea","seat"', "list:1: .*JSON")
        for cut_off in ('[\n"tea",\n"seat",\n"sea",\n', '["tea",\n"seat"\n',
                        '{\n"tea": 1,\n"sea": 2\n'):
            self.expect_refusal(cut_off, r"list:\d: .*JSON")
        self.expect_refusal('{"3": ["tea"],\n"3": ["sea"]}', "list:2: .*duplicate")

    def test_a_choice_that_could_lose_a_word_gets_one_line_every_time(self):
        for text, words, pattern in [
            ("tea,2\nsea,3\nsum,5\n", "sea sum tea", 'list:3: "sum" is read as a word.* total'),
            ("catch 22\nroute 66\ntea\n", "catch route tea", 'list:1: .*"catch 22".* 2 rows'),
            ("ICE cream\nHOT dog\nSEA salt\n", "hot ice sea", 'list:1: .*"ICE cream".* 3 rows'),
            ("tea\n7 up\n3 musketeers\n", "musketeers tea up", 'list:2: .*"7 up".* 2 rows'),
            ("1. tea\n2) sea\n", "sea tea", None), ("tea - hot\nsea: 5\n", "sea tea", None),
            ("total,9\nsea,3\n", "sea total", None), ("TEA a drink [n]\nSEA\n", "sea tea", None),
            ("".join(f"{word} 5\n" for word in "abcdefgh"), "a b c d e f g h", None),
        ]:
            self.file("list", text)
            for way in self.ways() * 2:  # the second time from the cache
                with self.subTest(text, way=way):
                    result = self.ctl(*way, "lookup", "--prefix=")
                    self.assertEqual(column(result.stdout), words.split())
                    self.assertRegex(result.stderr, rf"\A.*{pattern}.*\n\Z" if pattern else r"\A\Z")

    def test_the_cache_repeats_a_warning_under_the_name_that_the_list_has_now(self):
        for name in "one", "two":
            self.file(name, "catch 22\n")
            said = self.ctl("--words=en.txt", "--words", name, "lookup", "tea").stderr
            self.assertIn(f"{name}:1: ", said)

    def test_an_encoding_is_named_and_never_guessed(self):
        self.expect_refusal(b"caf\xe9\nface\n", "list:1: .*--encoding latin1")
        self.expect(b"caf\xe9\nface\n", ["café", "face"], "--encoding=latin1", "--fold-accents")
        self.expect("жук\nёж".encode("koi8-r"), ["жук", "ёж"], "--encoding=KOI8-R")
        self.expect("לחם".encode("cp1255"), ["לחם"], "--encoding=cp1255")
        self.expect_refusal(b"tea\ncaf\xe9\n", "list:2: .*ascii", "--encoding=ascii")
        for name in "klingon", "ascii//IGNORE":
            self.expect_refusal("tea\n", "iconv -l", "--encoding", name)
        self.refused("--encoding goes with --words", "--encoding=latin1", "score", "te/as")
        self.assertRegex(self.server.ask("upload mine encoding=latin1")[-1], "^err unknown-key")

    def test_the_options_of_a_dictionary_are_not_those_of_its_ban_list(self):
        self.file("list", b"1,x,caf\xe9\n2,y,th\xe9\n3,z,B\xe4r\n4,w,USA\n")
        self.file("ban", "thé\n")
        self.file("c.yaml", "dictionaries: {fr: {words: list, ban: ban, encoding: latin1,\n"
                            "  column: 3, skip_acronyms: true, fold_letters: ['ä:ae', 'é:e']}}")
        daemon = self.daemon("--config", "c.yaml")
        self.assertEqual(column(daemon.ctl("lookup", "--prefix=").stdout), ["bär", "café"])
        self.assertIn(" fold_letters=ä:ae,é:e", daemon.ask("dicts")[0])

    def test_acronyms_are_skipped_unless_the_list_is_all_capitals(self):
        self.expect("USA\nNATO\nParis\nUN\ntea\n", ["paris", "tea"], "--skip-acronyms")
        self.expect("USA\nParis\ntea\nsea\n", ["tea", "sea"], "--skip-acronyms",
                    "--skip-capitalized")
        self.expect("My own list\nTEA\nSEAT\n", ["tea", "seat"], "--skip-acronyms")
        self.file("more", "IRIS\nSET\n")
        self.expect("USA\ntea\n", ["tea", "iris", "set"], "--skip-acronyms", "--words=more")
        self.file("list", "USA\nNATO\ntea\nUN\nEU\n")
        for way in self.ways():
            [skip] = self.objects(*way, "--skip-acronyms", "dicts")[0]["skips"]
            self.assertEqual((skip["reason"], skip["count"], skip["examples"]),
                             ("acronym", 4, ["USA", "NATO", "UN"]))

    def test_only_a_loss_that_nobody_expects_gets_a_line(self):
        for lost, lines in ("it's x-ray o'er so-so ma'am", 0), ("b2b a+", 0), ("a1 b2 c3 d+", 1):
            self.words(f"ox yak emu gnu eel ape {lost}", "list")
            for way in self.ways() * 2:  # the second time from the cache
                with self.subTest(lost, way=way):
                    result = self.ctl(*way, "lookup", "ox")
                    self.assertEqual(result.returncode, 0)
                    self.assertEqual(len(result.stderr.splitlines()), lines)
                    self.assertEqual(result.stderr.count("list: 4 entries are skipped"), lines)

    def ways_to_ban(self):
        """Each says which of tea, teas, seat, east, set and sea are left."""
        self.words("tea teas seat east set sea", "six.txt")
        self.file("c.yaml", "dictionaries: {en: {words: six.txt, ban: list}}")
        left = "bogglectl lookup --prefix="
        return [f"{left} --words six.txt --ban list",
                f"boggled compile six.txt --ban list -o out && {left} --words out",
                *["boggled --check --config c.yaml"] * 2]

    def test_every_word_on_a_line_of_a_ban_list_is_banned(self):
        for text, left, warning in [
            ("tea,teas\n", "east sea seat set", None),
            ("foo\nbar\ntea; seat\tsea\n", "east set teas", None),
            ("foo,bar,east\nyak,tea,seat\n", "sea set teas", None),
            ("foo,bar\nyak,ox\ntea;seat\n", "east sea set teas", None),
            ("foo,1\nset,2\ntea, seat\n", "east sea teas", None),
            ('[["tea", "teas"], ["sea"]]', "east seat set", None),
            ("word,meaning\ntea,sea\nset,seat\n", "east sea seat teas",
             '"word,meaning" is taken as'),
            ("word,why\ntea,sea\nset,seat\n", "east sea seat teas", 'is read of "tea,sea"'),
            ("No.,Word,No.,Word\n1,tea,3,sea\n2,set,4,east\n", "seat teas", "as a header"),
            ("rank,word\n#1,tea\n#2,sea\n3,seat\n", "east set teas", "as a header"),
            ("#1 tea\n#2 sea\nset\n", "east seat teas", None),
            ("tea,term,seat\n", "east sea set teas", None),
            ("tea: teas, seat\nset: sea\n", "east sea seat teas", 'read of "tea: teas, seat"'),
            ('{"words": ["tea"], "extra": ["seat"]}', "east sea seat set teas", '"extra"'),
            ('{"words": ["tea"], "version": 2}', "east sea seat set teas", None),
            ('[{"word": "tea"}, {"word": "set", "or": "sea"}]', "east sea seat teas", "only one"),
            ("seat east\n", "sea set tea teas", "list:1: 1 line holds several words"),
            ("tea,teas\nseat east\n", "sea set", "list:2: 1 line holds several words"),
            ("tea,sea\nset,sea\nfoo,sea\n", "east sea seat teas", "list:1: only one word"),
            ("tea,teas seat\n", "east sea seat set teas", "list:1: only one word"),
            ('["tea", "sea salt", "set"]', "east sea seat teas", "entry 2: 1 entry is not used"),
            ("foo\n\nit's\ntea\nb2\nox\n", "east sea seat set teas", "list:3: 2 entries are not"),
        ]:
            self.file("list", text)
            for command in self.ways_to_ban():
                with self.subTest(text, command=command):
                    result = self.run_program("sh", "-c", command)
                    self.assertEqual(result.returncode, 0, result.stderr)
                    if "lookup" in command:
                        self.assertEqual(column(result.stdout), left.split())
                    said = [line for line in result.stderr.splitlines() if "list:" in line]
                    self.assertEqual([warning in line for line in said], [True] if warning else [])

    def test_a_line_of_bans_that_could_be_a_phrase_or_words_is_refused(self):
        self.file("list", "tea\nset\nseat east\n")
        for command in [*self.ways_to_ban(), "bogglectl roll --avoid list"]:
            with self.subTest(command):
                result = self.run_program("sh", "-c", command)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertRegex(result.stderr, 'list:3: "seat east" .*commas')

    def test_a_list_that_takes_no_column_is_refused_with_advice_that_works(self):
        for text, pattern in [
            ("term,hint,tea\nseat,east,set\n", 'list:1: .*header or words.*"word"'),
            ("banned,reason\ntea,rude\n", "list:1: .*header or words"),
            ('{"mild": ["tea"], "strong": ["seat"]}', "one array"),
            ("word,reason\n,tea\n,sea\n", "empty cells"),
            ("tea2\nsea2\n", "one bare word"), ('["sea salt", "hot dog"]', "hold a space"),
        ]:
            self.file("list", text)
            for command in self.ways_to_ban():
                with self.subTest(text, command=command):
                    result = self.run_program("sh", "-c", command)
                    self.assertEqual(result.returncode, 2)
                    self.assertRegex(result.stderr, pattern)
                    self.assertNotIn("--column", result.stderr)

    def test_a_list_in_two_halves_is_not_read_by_half(self):
        for options in [], ["--column=word"]:
            self.expect_refusal("No.,Word,No.,Word\n1,cat,3,dog\n2,pig,4,hen\n", "2 columns",
                                *options)

    def test_dicts_shows_what_was_left_out_as_it_was_written(self):
        self.file("list", "word,count\ntea,9\nsea,3\nset,2\nsea salt,1\nhot dog,1\n")
        text = self.output("--words=list", "dicts", "--format=text")
        said = self.run_program("boggled", "compile", "list", "-o", "out").stderr
        for example in "word,count", "tea,9", "sea salt, hot dog":
            self.assertIn(f"such as {example}\n", text)
            self.assertIn(f"such as {example}\n", said)

    def test_many_phrases_to_ban_or_avoid_get_one_line_with_their_number(self):
        words = ["zz" + "".join(letters) for letters in itertools.product("klmnopq", repeat=3)]
        self.file("list", "\n".join(["tea", *words, *(f"sea {word}" for word in words[:93])]))
        for command in "roll --seed 1 --avoid list", "lookup sea --ban list":
            result = self.ctl(*command.split())
            self.assertEqual((result.returncode, result.stderr),
                             (0, "bogglectl: list:345: 93 entries are not used, since no tiles "
                                 "can spell them\n"))

    def test_an_empty_ban_list_gets_a_warning(self):
        self.file("c.yaml", "dictionaries: {en: {words: en.txt, ban: list}}")
        for text in "", "# nothing yet\n\n", "[]":
            self.file("list", text)
            for command in ("bogglectl score te/as --ban list", "bogglectl roll --avoid list",
                            "boggled compile en.txt --ban list -o out",
                            *["boggled --check --config c.yaml"] * 2):
                with self.subTest(text, command=command):
                    result = self.run_program(*command.split())
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.assertEqual(result.stderr.count("list: the list is empty"), 1)

    def test_bans_and_players_are_read_from_every_form(self):
        draw = random.Random(1)
        for name, text in forms_of(["tea", "seat", "set", "sea"], draw):
            with self.subTest(name, text=text):
                self.file("list", text)
                self.assertEqual(self.output("score", "te/as", "--ban=list"), "1\t1\tteas\n")
                # From a player, these are more words.
                if "thing" not in text and name not in ("spellings", "foreign header"):
                    self.assertEqual(column(self.output("check", "te/as", "list"), 1),
                                     ["tea", "seat", "set", "sea"])

    def test_no_word_of_a_player_is_taken_for_a_note(self):
        for text in ("word, tea\nseat, set\n", "word\ntea seat, set\n",
                     "word 1\ntea 1\nseat, set\n", "| word | tea |\n| seat | set |\n"):
            with self.subTest(text):
                self.file("list", text)
                self.assertEqual(column(self.output("check", "te/as", "list"), 1),
                                 ["word", "tea", "seat", "set"])

    def test_each_word_of_a_player_gets_a_verdict_or_a_line_names_what_was_left_out(self):
        for text, words, pattern in [
            ("term, hint, seat\n", "term hint seat", None), ("", "", None),
            ("term,hint\ntea,sea\n", "term hint tea sea", None),
            ("#1 tea\n#2 sea\n", "tea sea", None),
            ("word,score\ntea,1\n", "tea", '"word,score" is taken as a header'),
            ("word,hint\ntea,a drink\n", "tea", '"word,hint" .*header.*"tea,a drink"'),
            ('{"words": ["tea"], "late": ["sea"]}', "tea", '"late"'),
            ('[{"word": "tea", "or": "a sea"}]', "tea", "only one word"),
        ]:
            with self.subTest(text):
                self.file("list", text)
                result = self.ctl("check", "te/as", "list")
                self.assertEqual(column(result.stdout, 1), words.split())
                self.assertRegex(result.stderr, rf"\A.*{pattern}.*\n\Z" if pattern else r"\A\Z")


TABLE = "Drinks,\nword,count\ntea,5\nit's,4\nsea,3\ntea,2\n"


def losses(reply):
    """From the lines of `dicts`, the count and the examples for each tag and reason."""
    return {(line.split()[0], fields(line)["reason"]): (int(fields(line)["count"]),
                                                        fields(line)["examples"])
            for line in reply if " reason=" in line}


class Accounts(ServiceTest):
    EXPECTED = {("skipped", "apostrophe"): (1, "it's"), ("omitted", "title"): (1, "Drinks%2C"),
                ("omitted", "header"): (1, "word%2Ccount"), ("omitted", "note"): (4, "tea%2C5")}

    def test_dicts_counts_what_a_list_left_out_however_it_was_loaded(self):
        self.file("list", TABLE)
        self.words("seat", "more")
        self.run_program("boggled", "compile", "list", "-o", "list.trie")
        for number, files in enumerate([["list"], ["list"], ["list.trie"], ["list.trie", "more"]]):
            with self.subTest(files):
                daemon = self.daemon(*(f"--dict=mine={name}" for name in files),
                                     path=self.directory / f"socket-{number}")
                reply = daemon.ask("dicts")
                self.assertEqual(losses(reply), self.EXPECTED)
                self.assertEqual(fields(reply[0])["skipped"], "1")

    def test_an_upload_is_counted_as_the_same_list_in_a_private_daemon_is(self):
        self.file("list", TABLE + "sea salt,1\n")
        for way in [], ["--socket", self.daemon("--no-dict").path]:
            report = json.loads(self.ctl(*way, "--words=list", "dicts", "--format=json").stdout)
            self.assertEqual({each["reason"]: each["count"]
                              for each in report["skips"] + report["omissions"]},
                             {"apostrophe": 1, "space": 1, "title": 1, "header": 1, "note": 5})

    def test_a_commit_takes_the_counts_of_what_its_client_left_out(self):
        connection = self.daemon("--no-dict").connect()
        for request in "upload mine", "append tea sea set sea%20salt t%65a":
            connection.ask(request)
        self.assertRegex(connection.ask("commit omitted=note:2,header:1,note:3")[-1], "^ok words=3")
        self.assertEqual(losses(connection.ask("dicts")),
                         {("skipped", "space"): (1, "sea%20salt"),
                          ("skipped", "symbol"): (1, "t%2565a"),
                          ("omitted", "header"): (1, ""), ("omitted", "note"): (5, "")})
        for counts in "space:1", "note", "note:x":
            connection.ask("upload mine")
            self.assert_refused(connection.ask(f"commit omitted={counts}"), "bad-value", "omitted")

    @needs_root
    def test_another_user_sees_counts_but_no_text_of_a_list(self):
        self.file("list", TABLE)
        self.file("c.yaml", "socket_mode: 0666\ndictionaries: {mine: {words: list}}")
        daemon = self.daemon_of(OWNER, "--config", "c.yaml")
        for user in 0, OWNER:
            with acting_as(user):
                self.assertEqual(losses(daemon.ask("dicts")), self.EXPECTED)
        with acting_as(STRANGER):
            connection = daemon.connect()
        self.assertEqual(losses(connection.ask("dicts")),
                         {key: (count, "") for key, (count, _) in self.EXPECTED.items()})
        for request in "upload mine", "append tea sea x-ray", "commit":
            connection.ask(request)
        self.assertEqual(losses(connection.ask("dicts")), {("skipped", "hyphen"): (1, "x-ray")})

    @measures_memory
    def test_json_that_memory_cannot_hold_fails_and_is_not_cached(self):
        words = ["".join(letters) for letters in itertools.product("abcdefghij", repeat=5)]
        self.file("list", json.dumps([{"word": word, "n": [[], [], [], []]} for word in words]))
        self.file("c.yaml", "cache_dir: kept\ndictionaries: {mine: {words: list}}")
        said = ""
        for mebibytes in range(64, 400, 24):
            result = self.run_program(
                "sh", "-c", f"ulimit -v {mebibytes * 1024} && exec boggled --check --config c.yaml")
            said += result.stderr
            if result.returncode == 0:
                break
            self.assertEqual(result.returncode, 3, result.stderr)
            self.assertEqual(list(self.directory.glob("kept/*.trie")), [])
        self.assertIn("list: the system has too little memory", said)
        self.assertIn("mine: 100000 words", result.stderr)
        self.assertEqual(len(list(self.directory.glob("kept/*.trie"))), 1)
