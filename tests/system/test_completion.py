"""The completions, manuals and configuration page keep up with the programs."""
import re
import shutil
import unittest

from harness import BUILD, ROOT, Test

COMPLETIONS = BUILD / "completions"
FLAG = r"(?<![\w-])--[a-z][a-z-]*"


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


class Names(Test):
    def help(self, program, *arguments):
        result = self.run_program(BUILD / program, *arguments, "--help")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def commands(self):
        listed = self.help("bogglectl", "help", "commands").split("\n\n")[0]
        commands = set(re.findall(r"^  ([a-z]+) ", listed, re.MULTILINE))
        self.assertLess({"solve", "ping"}, commands)
        return commands

    def client_flags(self, *commands):
        """The options that any of these commands takes, or with none those of every command."""
        helps = [self.help("bogglectl", "help", topic) for topic in ("commands", "lists", "rules")]
        shared = set(re.findall(rf"^  ({FLAG})", "".join(helps), re.MULTILINE))
        switches = set(re.findall(rf"^  ({FLAG})  ", "".join(helps), re.MULTILINE))
        takes = {flag for flag in shared for name in commands or ["ping"]
                 if "is not for" not in self.ctl(name, "--no-spawn", "--socket=absent",
                                                 flag if flag in switches else f"{flag}=none",
                                                 "--format=tsv").stderr}
        own = "".join(self.help("bogglectl", name) for name in commands)
        return takes | set(re.findall(rf"^  ({FLAG})(?: [A-Z]\S*)?  ", own, re.MULTILINE))

    def daemon_flags(self):
        return set(re.findall(FLAG, self.help("boggled"))) | {"--output"}  # its help says -o

    def complete(self, line):
        """What bash offers at the end of the line."""
        words = line.split(" ")
        result = self.run_program(
            "bash", "-c",
            'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
            '"_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"',
            COMPLETIONS / f"{words[0]}.bash", *words)
        self.assertEqual(result.stderr, "")
        return set(result.stdout.split())


class Bash(Names):
    def test_it_offers_every_command(self):
        self.assertEqual(self.complete("bogglectl "), self.commands())

    def test_it_offers_just_the_flags_of_each_command(self):
        for command in self.commands():
            with self.subTest(command):
                self.assertEqual(self.complete(f"bogglectl {command} --"),
                                 self.client_flags(command))

    def test_it_offers_every_flag_of_the_daemon(self):
        self.assertEqual(self.complete("boggled --") | self.complete("boggled compile --"),
                         self.daemon_flags())

    def test_it_offers_every_preset(self):
        names = self.daemon("--no-dict").ask("rules")[-1].split("names=")[1].split(" ")[0]
        self.assertEqual(self.complete("bogglectl solve --rules "), set(names.split(",")))

    def test_it_tells_commands_from_values(self):
        for line, offers in [
            ("bogglectl --format ", "text tsv json"),
            ("bogglectl --format = j", "json"),
            ("bogglectl --dict score ro", "roll"),
            ("bogglectl --dict = score ro", "roll"),
            ("bogglectl --no-spawn stats --pr", "--prometheus"),
            ("bogglectl --wrap so", "solve"),
            ("bogglectl judge ", "boj9202 algospot"),
            ("bogglectl solve --words ", ""),
            ("boggled --kernel p", "portable"),
            ("boggled comp", "compile"),
        ]:
            with self.subTest(line):
                self.assertEqual(self.complete(line), set(offers.split()))


class Zsh(Names):
    def test_it_names_every_command(self):
        named = re.findall(r"^    '([a-z]+):", text_of(COMPLETIONS / "bogglectl.zsh"), re.MULTILINE)
        self.assertEqual(set(named), self.commands())

    def test_it_names_every_flag_and_no_other(self):
        for program, flags in [("bogglectl", self.client_flags(*self.commands())),
                               ("boggled", self.daemon_flags())]:
            with self.subTest(program):
                named = re.findall(FLAG, text_of(COMPLETIONS / f"{program}.zsh"))
                self.assertEqual(set(named), flags)

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_it_parses(self):
        for program in ("bogglectl", "boggled"):
            with self.subTest(program):
                result = self.run_program("zsh", "-n", COMPLETIONS / f"{program}.zsh")
                self.assertEqual((result.returncode, result.stderr), (0, ""))


class Manuals(Names):
    def entries(self, page):
        """The bold names on each line that heads an indented description."""
        heads = re.findall(r"^(\*.*)\n\t", text_of(f"docs/man/{page}.scd"), re.MULTILINE)
        return set(re.findall(r"\*([\w-]+)\*", " ".join(heads)))

    def limits(self):
        stats = "\n".join(self.daemon("--no-dict").ask("stats"))
        return {name: int(value)
                for value, name in re.findall(r"^stat limit value=(\d+) name=(\w+)", stats, re.M)}

    def configuration_keys(self):
        """No program prints these, so they come from the tables in the source."""
        source = text_of("daemon/config/config_file.c")
        keys = set(re.findall(r'\{"(\w+)", \.(?:set|read) = ', source))
        keys |= set(re.findall(r'find_item\(item, "(\w+)"\)', source))
        keys |= {line.split(" ")[1] for line in self.daemon("--no-dict").ask("help upload")[1:-1]}
        keys.remove("fold_like")  # it is only for the wire
        keys |= set(re.findall(r"(\w+), FOR_LIST_FILES", text_of("common/protocol/keys.def")))
        self.assertLess({"socket", "rules", "words", "fold_accents"}, keys)
        return keys | set(self.limits())

    def test_the_client_manual_describes_every_command_and_flag(self):
        names = self.commands() | self.client_flags(*self.commands())
        self.assertEqual(names - self.entries("bogglectl.1"), set())

    def test_the_daemon_manual_describes_every_flag(self):
        self.assertEqual(self.daemon_flags() - self.entries("boggled.8"), set())

    def test_the_configuration_manual_describes_every_key_and_no_other(self):
        rules = {line.split(" ")[1] for line in self.daemon("--no-dict").ask("rules")[:-1]}
        self.assertEqual(self.entries("boggled.yaml.5"),
                         self.configuration_keys() | rules | {"extends"})

    def test_the_configuration_manual_gives_the_default_of_every_limit(self):
        page = text_of("docs/man/boggled.yaml.5.scd")
        rows = re.findall(r"^\*(\w+)\*: (\d+)([KMG]?) ", page, re.MULTILINE)
        scale = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30}
        self.assertEqual({name: int(number) * scale[unit] for name, number, unit in rows},
                         self.limits())

    def test_the_daemon_manual_describes_every_statistic(self):
        stats = self.daemon("--dict", f"en={self.words('cat')}").ask("stats")[:-1]
        self.assertEqual({line.split(" ")[1] for line in stats} - self.entries("boggled.8"), set())
