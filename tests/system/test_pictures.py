"""What people see: a terminal's text, paths and SVG files."""
import contextlib
import os
import re
import subprocess
from xml.etree import ElementTree

from client_test import ServedTest
from harness import BUILD


class Pictures(ServedTest):
    def on_terminal(self, *arguments, **environment):
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        shown = b""
        with subprocess.Popen([BUILD / "bogglectl", *arguments], stdout=theirs,
                              env=self.environment | {"TERM": "xterm"} | environment) as client:
            os.close(theirs)
            with contextlib.suppress(OSError):  # a terminal ends with EIO
                while data := os.read(ours, 4096):
                    shown += data
        self.assertEqual(client.returncode, 0)
        return shown.decode().replace("\r\n", "\n")

    def test_a_terminal_gets_text_in_colour_unless_it_declines(self):
        command = ["solve", "te/as", "--show", "sea"]
        plain = self.output(*command, "--format=text")
        coloured = self.on_terminal(*command)
        self.assertIn("\x1b[", coloured)
        self.assertEqual(re.sub(r"\x1b\[[\d;]*m", "", coloured), plain)
        self.assertEqual(self.on_terminal(*command, NO_COLOR="1"), plain)
        self.assertEqual(self.on_terminal(*command, TERM="dumb"), plain)
        self.assertEqual(self.on_terminal("score", "cat/", "--format=tsv"), "1\t1\tcat\n")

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
                self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")
                self.assertLessEqual(set(tiles.split()), set(root.itertext()))

    def test_an_svg_that_cannot_be_written_is_an_error(self):
        result = self.ctl("solve", "te/as", "--svg", "absent/board.svg")
        self.assertEqual(result.returncode, 2)
        self.assertIn("absent/board.svg", result.stderr)
