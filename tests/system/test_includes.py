"""scripts/check-includes, on small made-up trees."""
import tempfile
from pathlib import Path

from harness import ROOT, Test

PAGE = """| Command | What it runs |
|---|---|
| `make test` | Tests |

| Folder | Its job |
|---|---|
| `client/` | |
| `daemon/` | |
| `daemon/server/` | |
| `common/` | |

| `extra/` | A later table is not read. |
"""
# Each file, and what it includes.
SOUND = {
    "client/main.c": '"common/text.h" <stdio.h>',
    "daemon/main.c": '"daemon/main.h" "daemon/server/loop.h"',
    "daemon/main.h": "",
    "daemon/server/loop.c": '"loop.h" <event2/event.h> "common/text.h"',
    "daemon/server/loop.h": "",
    "common/text.c": '"common/text.h" "common/text.inc" "common/base.h"',
    "common/text.h": '"common/text.def"',
    "common/text.def": "",
    "common/text.inc": '"common/text.h"',
    "common/base.h": "",
    "tests/unit.h": '"daemon/main.h" <event2/event.h>',
}


class Includes(Test):
    def check(self, changes, page=PAGE):
        root = Path(tempfile.mkdtemp(dir=self.directory))
        files = {name: "".join(f"#include {target}\n" for target in targets.split())
                 for name, targets in (SOUND | changes).items()}
        for name, text in (files | {"docs/development.md": page}).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return self.run_program(ROOT / "scripts/check-includes", root)

    def test_a_sound_tree_passes(self):
        result = self.check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_fault_is_named(self):
        for changes, message in [
            ({"common/base.c": '"common/text.h"'}, "circle.*\n(.*\n)?.*common/base.c:1: includes"),
            ({"common/base.def": '"a.h"', "common/a.inc": '"text.h"', "common/a.h": ""},
             "circle.*common/a -> common/text"),
            ({"common/a.c": '<stdio.h> "daemon/server/loop.h"'},
             "common/a.c:2: .* daemon/server/ is above common/"),
            ({"daemon/server/a.c": '"../main.h"'}, "daemon/ is above daemon/server/"),
            ({"common/deep/a.c": "<daemon/main.h>"}, "daemon/ is above common/"),
            ({"client/a.c": '"daemon/server/loop.h"'}, "may not include each other"),
            ({"daemon/a.c": '"client/a.h"', "client/a.h": ""}, "may not include each other"),
            ({"daemon/a.c": "<event2/event.h>"}, "daemon/a.c:1: .*only daemon/server/"),
            ({"extra/a.c": ""}, "extra/a.c: it is in no layer"),
            ({"client/a.c": '"tests/unit.h"'}, "tests/unit.h, which is in no layer"),
        ]:
            with self.subTest(changes=changes):
                result = self.check(changes)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, message)

    def test_a_table_that_is_missing_or_out_of_date_fails(self):
        for page, message in [("No table.\n", "no table"),
                              (PAGE.replace("| `common/`", "| `gone/` | |\n| `common/`"),
                               "gone/ has no source")]:
            result = self.check({}, page)
            self.assertEqual(result.returncode, 1)
            self.assertIn(message, result.stderr)
