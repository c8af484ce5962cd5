"""A rules file that `bogglectl rules` printed, and a user kept, still sets each of its keys."""
from client_test import ServedTest
from harness import ROOT

PRINTED = ROOT / "tests/formats/rules-1-printed.yaml"


class StoredRules(ServedTest):
    def test_every_line_is_printed_again(self):
        stored = {line for line in PRINTED.read_text().splitlines() if not line.startswith("#")}
        self.assertIn("min_length: 2", stored)
        self.assertEqual(stored - set(self.output("rules", "--rules", PRINTED).splitlines()), set())
