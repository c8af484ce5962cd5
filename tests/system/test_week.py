"""The week of puzzles in docs/games.md is what that page promises."""
import re

from client_test import ClientTest, column, rows
from harness import BUILD, ROOT
from test_docs import examples_in


class Week(ClientTest):
    def test_each_board_is_clean_holds_its_theme_and_has_more_words_than_the_last(self):
        page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
        recipe = page.partition("## A week of daily puzzles")[2].partition("\n## ")[0]
        script = "\n".join(example.command for example in examples_in(recipe))
        result = self.run_program("bash", "-e", "-c", script)
        self.assertEqual(result.returncode, 0, result.stderr)
        week, answers, hints, sheet = (
            (self.directory / name).read_text(encoding="utf-8")
            for name in ("week.tsv", "answers.tsv", "hints.tsv", "week.html"))
        themes = re.search("for theme in (.*?);", recipe)[1].split()
        counts = [int(count) for count in column(week, 2)]
        self.assertEqual((len(themes), counts), (7, sorted(set(counts))))
        offences = self.reference("\n".join(column(week)), "q=q",
                                  words=BUILD / "data/offensive.txt")
        self.assertEqual(column(offences, 1), ["0"] * 7)
        for theme, count, words, summary, printed in zip(
                themes, counts, answers.split("\n\n"), hints.split("\n\n"),
                sheet.split('<section class="answer')[1:], strict=True):
            with self.subTest(theme):
                self.assertIn(theme, column(words))
                self.assertEqual(column(words, 3), ["1"] * count)
                tiles = [row for row in rows(summary) if row[0] == "tile"]
                self.assertEqual(len(tiles), 16)
                for path in column(words, 2):
                    self.assertGreater(int(tiles[int(path.split(",")[0])][4]), 0)
                common = re.findall("<span>(.*?)</span>", printed.partition('class="bonus"')[0])
                self.assertCountEqual(common, column(words))
