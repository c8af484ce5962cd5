"""What people see: a terminal's text, paths and SVG files."""
import itertools
import math
import re
from xml.etree import ElementTree

from client_test import ServedTest
from terminal import on_terminal, without_colour

SVG = "{http://www.w3.org/2000/svg}"
# Of Helvetica Bold, in ems. Anything else in these tests is narrower than the default.
WIDTHS = {"W": 0.95, "M": 0.84, "=": 0.59, " ": 0.28} | dict.fromkeys("0123456789", 0.56)


def box_of(text):
    """The left, right, top and bottom of centred capitals."""
    x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
    half = size * sum(WIDTHS.get(letter, 0.78) for letter in text.text) / 2
    return x - half, x + half, y - 0.72 * size, y


def points_of(arrow):
    """Points along an arrow's middle, from its tail to its tip."""
    x, y, degrees = map(float, re.findall(r"[\d.]+", arrow.get("transform")))
    reach = int(re.match(r"M-(\d+)", arrow.get("d"))[1])
    angle = math.radians(degrees)
    return [(x + at * math.cos(angle), y + at * math.sin(angle)) for at in range(-reach, reach + 1)]


class Pictures(ServedTest):
    def test_a_terminal_gets_text_in_colour_unless_it_declines(self):
        command = ["solve", "te/as", "--show", "sea"]
        plain = self.output(*command, "--format=text")
        coloured = on_terminal(self, *command)
        self.assertIn("\x1b[", coloured)
        self.assertEqual(without_colour(coloured), plain)
        self.assertEqual(on_terminal(self, *command, NO_COLOR="1"), plain)
        self.assertEqual(on_terminal(self, *command, TERM="dumb"), plain)
        self.assertEqual(on_terminal(self, "score", "cat/", "--format=tsv"), "1\t1\tcat\n")

    def test_show_draws_a_path_from_its_start(self):
        text = self.output("solve", "te/as", "--show=SEAT", "--format=text")
        self.assertEqual([line.split() for line in text.splitlines()[:3]],
                         [["T", "E"], ["↑", "↙", "↑"], ["A", "[S]"]])
        self.assertEqual(self.ctl("solve", "te/as", "--show=cat").returncode, 1)

    def test_an_svg_is_well_formed_and_shows_the_tiles(self):
        for command, tiles in [
            ("solve qi/te --show quite", "Qu I T E"), ("solve (é:tw)?/(re-)(a|e) --heat", "É ?"),
            ("summary te/a.", "T E A"), ("roll --fixed te/a* --contains seat", "T E A S"),
            ("optimize --fixed te/a* --boards 500", "T E A S"),
        ]:
            with self.subTest(command):
                path = self.file("board.svg", "")
                self.output(*command.split(), "--svg", path)
                root = ElementTree.parse(path).getroot()
                self.assertEqual(root.tag, SVG + "svg")
                self.assertLessEqual(set(tiles.split()), set(root.itertext()))

    def test_no_arrow_runs_over_any_lettering(self):
        tile = "(w:dl:dw:gem)"
        for board in [f"{tile * 3}/", f"{tile}/{tile}/{tile}", f"{tile}../.{tile}./..{tile}"]:
            with self.subTest(board):
                self.output("solve", board, "--swaps=3", "--show=mmm", "--svg=board.svg")
                root = ElementTree.parse(self.directory / "board.svg").getroot()
                arrows, texts = root.findall(SVG + "path"), root.findall(SVG + "text")
                self.assertEqual((len(arrows), [text.text for text in texts].count("W=M")), (2, 3))
                for arrow, text in itertools.product(arrows, texts):
                    left, right, top, bottom = box_of(text)
                    self.assertFalse([(x, y) for x, y in points_of(arrow)
                                      if left <= x <= right and top <= y <= bottom], text.text)

    def test_an_svg_that_cannot_be_written_is_an_error(self):
        result = self.ctl("solve", "te/as", "--svg", "absent/board.svg")
        self.assertEqual(result.returncode, 2)
        self.assertIn("absent/board.svg", result.stderr)
