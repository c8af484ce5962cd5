"""Within one release, a seed gives the same boards on every machine."""
from client_test import ClientTest
from runner import KERNELS, can_run

# These fit on a small board only if they share their tiles closely.
CROWDED = "bin bint fetch hefty hint ibex itch myth nib nth oft they thin yet".split()
WORDS = " ".join(CROWDED) + " act bee cat quit sea seat set tea"
CONTAINS = "contains=" + ",".join(CROWDED)

REQUESTS = [
    "fit happy birthday maria",
    "fit happy birthday maria first=1",
    "fit class grass pass title size=12x12",
    "fit clean=false " + " ".join(CROWDED),
    "fit otter heron newt quail size=9x9 avoid=tee,ten,hit,the",
    "fit otter heron newt shape=donut avoid=tee,ten,hit,the",
    "fit abcd efab size=2x2 swaps=2",
    "fit otter heron span=kingfisher size=5x5",
    "fit apple cherry plum quince peach lime fig cover=true",
    "fit almond fig kiwi cover=true span=orchard",
    f"roll {CONTAINS} size=3x5",
    f"roll {CONTAINS} dice=new4",
    "roll size=3x3 contains=quit min_words=6 no_dead_tiles=true",
    "roll dice=new4 clean=true count=50",
    "roll size=20x20 clean=true contains=thin",
    "optimize size=3x3 clean=true contains=hint boards=500",
]


class SeededBoards(ClientTest):
    def test_they_are_the_same_with_every_kernel_and_any_workers(self):
        replies = {}
        for workers, kernel in [(1, "portable"), *enumerate(filter(can_run, KERNELS), 2)]:
            self.serve(f"--workers={workers}", f"--kernel={kernel}", words=WORDS)
            for request in REQUESTS:
                with self.subTest(request, kernel=kernel):
                    reply = self.server.ask(request + " seed=same")
                    self.assertEqual(reply[0].split()[0], "board", reply)
                    self.assertEqual(reply, replies.setdefault(request, reply))
