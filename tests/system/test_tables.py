"""protocol.md keeps up with the tables of verbs, keys and fields."""
import re

from harness import ROOT, Test

PROTOCOL = (ROOT / "protocol.md").read_text(encoding="utf-8")


def section(heading):
    """The text under the first heading that starts so, or nothing."""
    found = re.search(rf"^{heading}\b.*?(?=^#+ |\Z)", PROTOCOL, re.MULTILINE | re.DOTALL)
    return found[0] if found else ""


def keys_in(text):
    """The names in the first column of its tables of keys."""
    tables = re.findall(r"^\| Key \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    cells = re.findall(r"^\|([^|]*)\|", "".join(tables), re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


class Tables(Test):
    def setUp(self):
        super().setUp()
        self.server = self.daemon("--no-dict")

    def names(self, request, tag):
        lines = [line.split(" ") for line in self.server.ask(request)]
        return {line[1] for line in lines if line[0] == tag}

    def test_each_verb_has_a_row_for_every_key_and_for_no_other(self):
        shared = keys_in(section("## Keys that many verbs take"))
        taken = set()
        for verb in self.names("help", "verb"):
            with self.subTest(verb):
                keys = self.names(f"help {verb}", "key")
                self.assertEqual(keys_in(section(f"### {verb}")) - shared, keys - shared)
                self.assertRegex(PROTOCOL, rf"(?m)^(### |\| `){verb}\b")
                taken |= keys
        self.assertLess(shared, taken)

    def test_every_field_is_described(self):
        table = (ROOT / "common/protocol/fields.def").read_text(encoding="utf-8")
        sent = table.partition("Only bogglectl prints these")[0]
        names = set(re.findall(r"^FIELD\(\w+, (\w+),", sent, re.MULTILINE))
        self.assertLess({"score", "path"}, names)
        self.assertEqual(names - set(re.findall(r"(\w+)=", PROTOCOL)), set())
