"""Rows on small requests whose words have very many paths, or very many dead ends."""

from functools import partial
from typing import Iterator

import workloads
from report import Line, ratio
from rig import Rig, reported, wall

YARDSTICK_BOARDS = 20000

# Each has its name, its target in the yardstick's times, and its command.
REQUESTS = [
    ("best with reuse and wildcards", 0.5,
     "best (l:dw)wlie/ierln/nieo?/ire?t/rsm?r --reuse repeat"),
    ("best with reuse and swaps", 0.5,
     "best diess/ibnre/eclel/(a:dw)atic/tr(e:tl)ac --rules spellcast --swaps 3 --reuse revisit"),
    ("score with reuse and wildcards", 1,
     "score pers/l??g/s?ne/ters --rules ruzzle --reuse repeat"),
    ("solve with reuse, wildcards and marks", 1,
     "solve (p:tw)e(r:dl)s/l??(g:tl)/s?(n:dw)e/t(e:dl)rs --rules ruzzle --reuse repeat"),
    ("summary, scattered wildcards", 5, "summary ?ad?o/sk?mh/??p??/???pt/?se?e"),
    ("summary, two fields of wildcards", 5, "summary ??e??/??s??/??t??/??a??/??r??"),
    ("summary, every tile wild", 5, "summary ?????/?????/?????/?????/?????"),
]


def cliffs(rig: Rig) -> Iterator[Line]:
    with rig.daemon() as daemon:
        rig.warm(daemon)
        plain, *timed = rig.interleave(
            partial(rig.yardstick, rig.save(workloads.boards("dense4", YARDSTICK_BOARDS))),
            *(partial(rig.run, rig.client(daemon, *command.split())) for _, _, command in REQUESTS),
            most=3)
    for (name, target, _), runs in zip(REQUESTS, timed):
        yield ratio(name, wall(runs), reported(plain),
                    f"boggled {{}}, yardstick {{}} for {YARDSTICK_BOARDS:,} dense4 boards",
                    at_most=target)
