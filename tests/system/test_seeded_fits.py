"""The seeded boards of fit's search, which docs/compatibility.md promises never to change.

If one differs, mend the code and not the board.
"""
from client_test import ClientTest
from runner import KERNELS, can_run

# Random paths find no room for all of these in the rolls below.
CROWDED = "bin bint fetch hefty hint ibex itch myth nib nth oft they thin yet".split()
WORDS = " ".join(CROWDED) + " act bee cat quit sea seat set tea"
CONTAINS = "contains=" + ",".join(CROWDED)

PINNED = [
    ("fit happy birthday maria", "tram/tdie/hapb/toyp"),
    ("fit happy birthday maria first=1", "ytir/pbht/pard/myai"),
    ("fit " + " ".join(CROWDED), "xobi/mefh/hyti/tcbn"),
    ("fit otter heron newt quail size=9x9 avoid=tee,ten,hit,the",
     "ttia(qu)caba/tbtltyefu/sfyauinwt/yececabte/"
     "niiybhyab/ou(qu)ttay(qu)f/rcatebycy/ebfrttahi/ahbooahf(qu)"),
    ("fit otter heron newt shape=donut avoid=tee,ten,hit,the",
     ".tte./worah/ne.be/enctt/.est."),
    ("fit abcd efab size=2x2 swaps=2", "be/af"),
    ("fit otter heron span=kingfisher size=5x5",
     "rttft/eott(qu)/nhens/sksin/ingfa"),
    ("fit apple cherry plum quince peach lime fig cover=true",
     "eni(qu)/cule/cmpl/ehpf/rpie/ragm/hyli/caep"),
    ("fit almond fig kiwi cover=true span=orchard",
     "mlar/okoc/niih/dfwa/igrd"),
    (f"roll {CONTAINS} size=3x5", "mnbox/yicef/nthty"),
    (f"roll {CONTAINS} dice=new4", "tymo/hxfy/itet/nbch"),
]


class SeededFits(ClientTest):
    def test_the_boards_stay_the_same_with_every_kernel_and_any_workers(self):
        for workers, kernel in enumerate(filter(can_run, KERNELS), 1):
            self.serve(f"--workers={workers}", f"--kernel={kernel}", words=WORDS)
            for request, board in PINNED:
                with self.subTest(request, kernel=kernel):
                    reply = self.server.ask(request + " seed=pin")
                    self.assertEqual(reply[0].split()[:2], ["board", board], reply)
