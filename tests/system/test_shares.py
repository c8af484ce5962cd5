"""One user cannot take the service from the others."""
import contextlib
import resource
import time

from harness import fields, wait_until, wait_until_idle
from probes import (CAT, CAT_REPLY, ENDLESS, MIB, OWNER, WORDS, ServiceTest, acting_as, filler,
                    is_answered, needs_root, square, stat_by_user)

HOG, OTHER = 64002, 64003
LONG_WORDS = filler(1000).replace("zz", "z" * 30)  # a reply that lists them needs room
BANS = "use ban=cat," + filler(3000).replace(" ", ",")
GAVE_WAY = "another user needs room within the limit "


@needs_root
class Shares(ServiceTest):
    def start(self, workers=2, preexec_fn=None, **limits):
        self.began = time.monotonic()
        self.words(f"{WORDS} {LONG_WORDS}")
        configuration = self.configure("socket_mode: 0666\n", request_seconds=86400, **limits)
        self.server = self.daemon_of(OWNER, "--config", configuration, "--workers", str(workers),
                                     preexec_fn=preexec_fn)

    def connect(self, user):
        with acting_as(user):
            return self.server.connect()

    def held(self, name, user=HOG):
        with contextlib.closing(self.connect(0)) as connection:
            return stat_by_user(connection, f"user_{name}").get(user, 0)

    def assert_others_are_served(self):
        """Each request succeeds at its first try."""
        other = self.connect(OTHER)
        for request, words in (("solve cat/", "1"), ("solve tex/ swaps=1", "2"),
                               (f"solve {square(600)}", "0"),
                               (BANS, None), ("solve cat/", "0"), ("lookup prefix=z", None),
                               ("upload mine", None), (f"append {filler(9000)}", None),
                               ("commit count=9000", "9000"), ("optimize boards=10", None)):
            last = other.ask(request)[-1]
            self.assertRegex(last, "^ok", request[:30])
            self.assertEqual(fields(last).get("words"), words)
        self.assertEqual(self.connect(0).ask("reload"), ["ok dicts=1"])
        self.assertEqual(self.held("refused_total", OTHER), 0)

    def assert_gave_way(self, reply, limit):
        self.assert_refused(reply, "busy", GAVE_WAY + limit)
        self.assertGreater(self.held("reclaimed_total"), 0)
        lines = self.server.log.count(f"user {HOG}")
        self.assertIn(lines, range(1, 2 + int(time.monotonic() - self.began) // 10))

    def test_idle_connections_give_way_starting_with_the_idlest(self):
        self.start(connections=200)
        held = [self.connect(HOG) for _ in range(200)]
        for _ in range(3):
            self.assert_refused(self.connect(HOG).reply(), "busy", "connections (200)")
        self.assertEqual(held[0].ask(CAT), CAT_REPLY)
        self.assert_others_are_served()
        self.assert_gave_way(held[1].reply(), "connections")
        self.assertEqual(held[1].reader.read(), b"")
        self.assertEqual(held[0].ask(CAT), CAT_REPLY)
        self.assertEqual(self.held("refused_total"), 3)
        self.assertIn(self.held("connections"), range(190, 199))

    def test_busy_connections_give_way_if_there_are_no_others(self):
        self.start(workers=1, connections=40)
        held = [self.connect(HOG) for _ in range(40)]
        for connection in held:
            connection.send("use", ENDLESS)
            connection.reply()
        self.assert_others_are_served()
        self.assert_gave_way(held[0].reply(), "connections")

    def test_root_and_the_owner_get_in_where_another_user_does_not(self):
        self.start(connections=1)
        for user in (0, OWNER):
            hog = wait_until(lambda: self.admitted(HOG), "the place to be free")
            self.assert_refused(self.connect(OTHER).reply(), "busy", "connections (1)")
            with contextlib.closing(self.connect(user)) as connection:
                self.assertEqual(connection.ask("reload"), ["ok dicts=1"])
            self.assert_refused(hog.reply(), "busy", GAVE_WAY)

    def admitted(self, user):
        connection = self.connect(user)
        with contextlib.suppress(ConnectionError):
            return connection.ask("ping") == ["ok"] and connection

    def test_a_user_cannot_take_the_last_descriptors(self):
        self.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (90, 90)))
        held = [self.connect(HOG) for _ in range(200)]
        self.assert_refused(held[-1].reply(), "busy", "file descriptors")
        self.assert_others_are_served()
        self.assert_gave_way(held[0].reply(), "connections")

    def fill_with_uploads(self, *ending):
        """Uploads ever smaller lists, until not even one word fits."""
        held = []
        for count in (30_000, 3000, 300, 30, 1):
            while True:
                connection = self.connect(HOG)
                requests = ("upload mine", f"append {filler(count)}", *ending)
                connection.send(*requests)
                if any([connection.reply()[-1].startswith("err busy ") for _ in requests]):
                    break
                held.append(connection)
        return held

    def test_uploads_that_are_never_committed_give_way(self):
        self.start(total_request_bytes="16M")
        held = self.fill_with_uploads()
        self.assertGreater(self.held("request_bytes"), 16 * MIB - 100)
        self.assert_others_are_served()
        self.assert_gave_way(held[0].ask("append cat"), "total_request_bytes")
        self.assert_refused(held[0].ask("commit"), "upload-failed", GAVE_WAY)
        self.assert_refused(held[0].ask(CAT), "upload-failed", GAVE_WAY)
        self.assertEqual(held[0].ask(f"{CAT} dict=en"), CAT_REPLY)

    def test_committed_uploads_give_way_and_never_fall_back(self):
        self.start(total_request_bytes="8M")
        held = self.fill_with_uploads("commit", "use dict=mine")
        self.assert_others_are_served()
        self.assert_gave_way(held[0].ask(CAT), "total_request_bytes")
        self.assert_refused(held[0].ask(CAT), "upload-failed", GAVE_WAY)

    def test_a_connection_whose_bans_give_way_never_goes_on_without_them(self):
        self.start(total_request_bytes="1M")
        held = []
        while (connection := self.connect(HOG)).ask(BANS) == ["ok"]:
            held.append(connection)
        other = self.connect(OTHER)
        self.assertEqual([other.ask("upload mine"), other.ask(f"append {filler(5000)}")],
                         [["ok"]] * 2)
        self.assertGreater(self.held("reclaimed_total"), 0)
        for connection in held:
            self.assertRegex(connection.ask(CAT)[-1], "^(ok score=0|err busy) ")

    def test_running_requests_give_way(self):
        self.start(workers=1, total_request_bytes="16M")
        held = []
        while not any(map(is_answered, held)):
            before = self.held("request_bytes")
            held.append(self.connect(HOG))
            held[-1].send(f"{ENDLESS} size=30x30 top=1000")
            wait_until(lambda: self.held("request_bytes") > before + MIB or
                       any(map(is_answered, held)), "its start")
        running = [connection for connection in held if not is_answered(connection)]
        self.assertRegex(self.connect(OTHER).ask(f"score {square(1200)}")[-1], "^ok ")
        self.assert_others_are_served()
        halted = wait_until(lambda: next(filter(is_answered, running), None), "a halt")
        self.assert_gave_way(halted.reply(), "total_request_bytes")
        self.assertEqual(halted.ask(CAT), CAT_REPLY)

    def test_unfinished_lines_give_way(self):
        self.start(total_buffer_bytes="8M")
        held = [self.connect(HOG) for _ in range(8)]
        for connection in held:
            connection.socket.sendall(b"score ".ljust(MIB - 100, b"x"))
        wait_until(lambda: self.held("buffer_bytes") == 8 * (MIB - 100), "the lines to be read")
        self.assertRegex(self.connect(OTHER).ask("lookup prefix=z")[-1], "^ok found=1000")
        self.assertEqual(self.held("reclaimed_total"), 1)
        self.assertRegex(self.connect(OTHER).ask(f"score {square(1500)}")[-1], "^ok ")
        self.assert_others_are_served()
        self.assert_gave_way(held[0].ask(""), "total_buffer_bytes")
        self.assertEqual(held[0].ask(CAT), CAT_REPLY)

    def test_long_lines_that_wait_for_a_thread_give_way(self):
        self.start(workers=1, total_buffer_bytes="4M")
        for _ in range(33):
            self.connect(HOG).send(ENDLESS)
        wait_until(lambda: self.held("long_requests") == 33, "the lane to fill")
        held = [self.connect(HOG) for _ in range(4)]
        for connection in held:
            connection.send(f"score {square(1000)}")
        wait_until(lambda: self.held("long_requests") == 37, "the lines to be read")
        self.assert_others_are_served()
        self.assert_gave_way(held[0].reply(), "total_buffer_bytes")

    def test_unread_replies_give_way(self):
        self.start(total_buffer_bytes="2M")
        for _ in range(20):
            self.connect(HOG).send(*["help"] * 3000)
        wait_until_idle(self.server.process)
        self.assert_others_are_served()

    def test_slow_requests_hold_up_nobody_else(self):
        for workers in (1, 2):
            with self.subTest(workers=workers):
                self.start(workers)
                held = [self.connect(HOG) for _ in range(50)]
                for connection in held:
                    connection.send(ENDLESS)
                wait_until(lambda: self.held("long_requests") == 50, "the lane to fill")
                self.assert_others_are_served()
                self.assert_refused(self.connect(OTHER).ask(f"{ENDLESS} timeout=0.05"), "timeout")
                self.assertFalse(any(map(is_answered, held)))
                for connection in held:
                    connection.close()
                wait_until(lambda: self.held("connections") == 0, "the work to stop")
                self.server.stop()

    def test_stats_name_the_ten_largest_users_in_order(self):
        self.start()
        for count in range(1, 13):
            for _ in range(count):
                self.connect(65000 + count)
        self.assertEqual(list(stat_by_user(self.connect(0), "user_connections").items()),
                         [(65000 + n, n) for n in range(12, 2, -1)])
