"""A roll with no constraint gives the same boards in every release. Never change these values."""
import hashlib

from client_test import ClientTest, column

# The plain deal draws from these words' letters, so they are part of what is pinned.
ENGLISH = "act at bee beef cat cats ebb fee quit quite sea seat set tea teas"
RUSSIAN = "жук щука ёж нос сон тень"


class PlainDeal(ClientTest):
    def setUp(self):
        super().setUp()
        self.serve("--dict", f"ru={self.words(RUSSIAN, 'ru.txt')}", words=ENGLISH)

    def roll(self, seed, options):
        return " ".join(column(self.output("roll", f"--seed={seed}", *options.split())))

    def test_each_source_of_letters(self):
        for options, board in [
            ("--size=4x4", "atte/ease/estb/tiee"),
            ("--size=1x1", "a/"),
            ("--size=3x7", "atteeas/eestbti/eesueea"),
            ("--size=3x3 --dict=ru", "еуу/ноа/уон"),
            ("--dice=classic4", "vpni/aret/ptgw/efaa"),
            ("--dice=new4", "tstl/anhn/toiy/oiad"),
            ("--dice=big5", "mptif/ddunt/creis/nnioc/eryke"),
            ("--dice=big5 --size=4x4", "mpti/fddu/ntcr/eisn"),
            ("--dice=master5", "mitif/ddunt/creis/nnioc/eryke"),
            ("--dice=superbig6", "ehpveo/ic(er)iwr/fminrz/hlonne/feezpe/eiiuct"),
            ("--dice=aeiou,tns,(th)(qu)r,.?e", "i./rn"),
            ("--rules=big", "mptif/ddunt/creis/nnioc/eryke"),
        ]:
            with self.subTest(options):
                self.assertEqual(self.roll(1, options), board)

    def test_a_seed_is_any_text(self):
        for seed, board in [
            ("0", "sivf/ypte/ennb/thim"),
            ("01", "pato/eaio/rmle/tcla"),
            ("-1", "lytf/ioex/vudu/ramc"),
            ("2027-01-01", "auoe/eedi/dres/oyzi"),
            ("18446744073709551616", "abnn/etfe/oeyz/mitt"),
            ("é", "wtli/(qu)ttd/ines/maaf"),
            ("ЖУК", "s(qu)eo/ltpa/vseh/owhy"),
            ("a b", "niuu/ooah/wvrv/ketr"),
            ("a=b,c", "ubsv/hgrv/ywih/mnsa"),
        ]:
            with self.subTest(seed):
                self.assertEqual(self.roll(seed, "--dice=new4"), board)

    def test_long_series_and_a_large_board(self):
        for options, digest in [
            ("--size=3x3 --count=1500", "0f2e810c745e25b0"),
            ("--dice=new4 --count=1500", "c2bc221ed27b0494"),
            ("--size=40x40", "fe86e2ad2dd8a509"),
        ]:
            with self.subTest(options):
                boards = self.roll(1, options).encode()
                self.assertEqual(hashlib.sha256(boards).hexdigest()[:16], digest)
