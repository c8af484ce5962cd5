"""What an administrator can learn: --check before a start, and stats after it."""
import json
import re

from harness import ROOT, fields
from probes import CAT, CAT_REPLY, WORDS, ServiceTest


class Check(ServiceTest):
    def test_it_passes_a_sound_configuration_and_leaves_its_daemon_alone(self):
        daemon = self.serve()
        for path in (daemon.path, self.directory / "unused"):
            result = self.boggled("--check", "--config", "boggled.yaml", "--socket", path)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("boggled.yaml is valid", result.stderr)
        self.assertFalse((self.directory / "unused").exists())
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

    def test_it_refuses_whatever_a_start_refuses(self):
        self.words("", "empty.txt")
        cases = [
            ("worker: 2", r'bad.yaml:1: unknown key "worker" \(did you mean "workers"\?\)'),
            ("workers: 0", "bad.yaml:1: workers takes a number"),
            ("workers: 1\nworkers: 2", "bad.yaml:2: .* already set on line 1"),
            ("limits:\n  line_bytes: lots", "bad.yaml:2: line_bytes takes a number"),
            ("limits:\n\tconnections: 1", "bad.yaml:2: .*not tabs"),
            ("socket_mode: 0999", "bad.yaml:1: socket_mode takes an octal mode"),
            ("socket_group: no-such-group", 'no group is called "no-such-group"'),
            ("socket: " + "x" * 200, "x{20}.*"),
            ("rules: missing.yaml", "bad.yaml:1: .*missing.yaml: cannot read"),
            ("dictionaries:\n  en:", "bad.yaml:2: dictionary en needs"),
            ("dictionaries:\n  en: {words: missing.txt}", "missing.txt: cannot read"),
            ("dictionaries:\n  en: {words: empty.txt}", "empty.txt"),
        ]
        for text, message in cases:
            socket = "" if text.startswith("socket:") else "socket: socket\n"
            self.file("bad.yaml", f"{text}\n{socket}")
            for options in (["--check"], []):
                with self.subTest(text=text[:30], options=options):
                    result = self.boggled("--config", "bad.yaml", "--no-dict", *options)
                    self.assertEqual(result.returncode, 2)
                    self.assertRegex(result.stderr, message)


class Stats(ServiceTest):
    def setUp(self):
        super().setUp()
        self.served = self.serve(line_bytes="2M", grace_seconds=1.5)
        self.connection = self.served.connect()
        for request in [CAT] * 5 + ["score abc/de", "ping", "nonsense", ""]:
            self.connection.send(request)
        for _ in range(8):
            self.connection.reply()

    def test_it_counts_requests_errors_connections_and_words(self):
        reply = self.connection.ask("stats")
        self.assertEqual(reply[-1], "ok requests=8 errors=2 connections=1")
        for line in ("requests_total value=6 verb=score", "requests_total value=1 verb=ping",
                     "requests_total value=1 verb=unknown", "requests_total value=0 verb=solve",
                     "errors_total value=1 code=bad-board",
                     "errors_total value=1 code=unknown-verb",
                     "connections_accepted_total value=1", "latency_seconds_count value=8",
                     f"dictionary_words value={len(WORDS.split())} dict=en", "workers value=2",
                     "limit value=2097152 name=line_bytes", "limit value=1.5 name=grace_seconds"):
            self.assertIn(f"stat {line}", reply)

    def test_latency_quantiles_rise(self):
        quantiles = {fields(line)["quantile"]: float(fields(line)["value"])
                     for line in self.connection.ask("stats") if "quantile=" in line}
        self.assertEqual(list(quantiles), ["0.5", "0.9", "0.99", "0.999"])
        self.assertEqual(list(quantiles.values()), sorted(quantiles.values()))
        self.assertGreater(quantiles["0.5"], 0)

    def test_bogglectl_gives_the_same_in_tsv_and_json(self):
        self.assertIn("requests_total\t6\tverb=score\n", self.served.ctl("stats").stdout)
        self.assertIn({"stat": "requests_total", "verb": "score", "value": 6},
                      json.loads(self.served.ctl("stats", "--format", "json").stdout)["stats"])

    def test_every_statistic_has_help_of_its_own(self):
        named = set(re.findall(r'"(user_\w+)"',
                               (ROOT / "daemon/verbs/handlers/stats.c").read_text()))
        named |= {line.split(" ")[1] for line in self.connection.ask("stats")[:-1]}
        helped = set(re.findall(r'\{"(\w+)", "', (ROOT / "client/commands/stats.c").read_text()))
        self.assertEqual(named - helped, {"latency_seconds_sum", "latency_seconds_count"})

    def test_the_prometheus_text_has_each_family_once_with_its_type(self):
        text = self.served.ctl("stats", "--prometheus").stdout
        types, samples, family = {}, {}, None
        self.assertEqual(re.findall(r"^# HELP (\w+) [A-Z].*\.\n# TYPE \1 ", text, re.MULTILINE),
                         re.findall(r"^# TYPE (\w+)", text, re.MULTILINE))
        for line in re.sub(r"(?m)^# HELP .*\n", "", text).splitlines():
            if header := re.fullmatch(r"# TYPE (boggled_[a-z_]+) (counter|gauge|summary)", line):
                family = header[1]
                self.assertNotIn(family, types)
                types[family] = header[2]
                continue
            ending = "(_sum|_count)?" if types[family] == "summary" else ""
            self.assertRegex(line, rf'^{family}{ending}(\{{[a-z]+="[^"\\]+"\}})? \d+(\.\d+)?$')
            series, value = line.split(" ")
            self.assertNotIn(series, samples)
            samples[series] = float(value)
        self.assertTrue(text.endswith("\n"))
        self.assertEqual(samples['boggled_requests_total{verb="score"}'], 6)
        self.assertEqual(samples["boggled_connections"], 2)
        self.assertEqual([types[f"boggled_{name}"] for name in
                          ("requests_total", "connections", "latency_seconds")],
                         ["counter", "gauge", "summary"])
