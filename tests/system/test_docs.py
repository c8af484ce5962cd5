"""Runs the `console` blocks of README.md and docs/*.md, and follows their links.

In a block, "$ " starts a command and "> " continues it. The lines after it are its output, stdout
and stderr together. A line `…` stands for any lines, and `…` within a line for any text. One shell
runs a whole page, in a scratch directory that holds a copy of docs/examples.
"""
import contextlib
import os
import re
import shutil
import signal
import subprocess
from dataclasses import dataclass, field

from harness import PATIENCE, ROOT, Test

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SEPARATOR = "\x1e"
# It marks the end of a command's output, and keeps $? for the next.
AFTER_EACH = f"\nlast_status=$?; printf '{SEPARATOR}'; (exit $last_status)\n"


@dataclass
class Example:
    line: int
    command: str
    output: list = field(default_factory=list)


def examples_in(text):
    examples = []
    for block in FENCED.finditer(text):
        if block[1] != "console":
            continue
        if not block[2].startswith("$ "):
            raise ValueError(f"a console block starts with no command: {block[2]}")
        first = text.count("\n", 0, block.start()) + 2
        for number, line in enumerate(block[2].splitlines(), first):
            if line.startswith("$ "):
                examples.append(Example(number, line[2:]))
            elif line.startswith("> ") and not examples[-1].output:
                examples[-1].command += "\n" + line[2:]
            else:
                examples[-1].output.append(line)
    return examples


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in expected)
    return re.fullmatch(pattern, output) is not None


def links_in(text):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text))
    links = re.findall(r"\]\(([^)\s]+)\)", prose) + re.findall(r'src="([^"]+)"', prose)
    return [link for link in links if "://" not in link]


def anchors_in(text):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(Test):
    def outputs_of(self, examples):
        shutil.copytree(ROOT / "docs/examples", self.directory / "docs/examples")
        script = "".join(example.command + AFTER_EACH for example in examples)
        with open(self.directory / ".transcript", "w+", encoding="utf-8") as transcript:
            shell = subprocess.Popen(
                ["bash", "-c", script], stdin=subprocess.DEVNULL, stdout=transcript,
                stderr=transcript, cwd=self.directory, start_new_session=True,
                env=self.environment | {"LC_ALL": "C.UTF-8"})
            try:
                shell.wait(PATIENCE)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)  # with any daemon that the page left
                shell.wait()
            transcript.seek(0)
            *outputs, rest = transcript.read().split(SEPARATOR)
        self.assertEqual(len(outputs), len(examples), f"the shell ended early: {rest}")
        return outputs

    def check_examples(self, page):
        examples = examples_in(page.read_text(encoding="utf-8"))
        for example, output in zip(examples, self.outputs_of(examples)):
            with self.subTest(f"{page.name}:{example.line}: {example.command}"):
                if not matches(example.output, output):
                    self.assertEqual("".join(line + "\n" for line in example.output), output)

    def test_relative_links_lead_to_a_file_and_heading(self):
        for page in [*PAGES, ROOT / "protocol.md"]:
            for link in links_in(page.read_text(encoding="utf-8")):
                with self.subTest(f"{page.name}: {link}"):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target.read_text(encoding="utf-8")))

    def test_the_picture_is_what_the_client_draws(self):
        result = self.ctl("--words", self.words("plastering"), "solve", "pers/latg/sine/ters",
                          "--show", "plastering", "--svg", "path.svg")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual((self.directory / "path.svg").read_text(encoding="utf-8"),
                         (ROOT / "docs/images/path.svg").read_text(encoding="utf-8"))

    def test_output_must_match_but_for_an_ellipsis(self):
        for expected, output, is_match in [
            (["a"], "a\n", True),
            (["a"], "a\nb\n", False),
            ([], "a\n", False),
            (["a."], "ab\n", False),
            (["a", "…", "d"], "a\nb\nc\nd\n", True),
            (["a", "…", "d"], "a\nb\n", False),
            (["a…d"], "abcd\n", True),
            (["a…d"], "ab\ncd\n", False),
        ]:
            with self.subTest(expected=expected, output=output):
                self.assertEqual(matches(expected, output), is_match)


def add_test(page):
    name = f"test_{page.stem.lower()}_shows_what_its_commands_print"
    setattr(Pages, name, lambda test: test.check_examples(page))


for each in PAGES:
    if "```console\n" in each.read_text(encoding="utf-8"):
        add_test(each)
