"""Every limit refuses by name, and the connection goes on. Long work does not hold up short."""
import contextlib

from harness import SANITIZER, fields, wait_until, wait_until_idle
from probes import (CAT, CAT_REPLY, ENDLESS, HOPELESS, MIB, ServiceTest, filler, is_answered, peak,
                    resident, square, start_work, stat)


class OneConnection(ServiceTest):
    def test_a_request_at_a_limit_is_served_and_one_past_it_is_refused(self):
        cases = [
            ("line_bytes", 100, ["lookup " + "a" * 93], ["lookup " + "a" * 94], "line-too-long"),
            ("board_cells", 12, ["score abcd/efgh/ijkl"], ["score abcdefghijklm/"], "too-large"),
            ("board_cells", 12, ["roll size=3x4"], ["roll size=4x4"], "too-large"),
            ("board_cells", 12, ["optimize size=3x4 boards=1"], ["optimize size=4x4"], "too-large"),
            ("request_bytes", MIB, ["paths aa/aa aaaa"], [f"paths {square(5, 'a')} {'a' * 12}"],
             "too-large"),
            ("request_bytes", MIB, ["roll count=10"], ["roll count=1000000"], "too-large"),
            ("request_bytes", MIB, [f"score {square(10)}"], [f"score {square(1000)}"], "too-large"),
            ("request_bytes", MIB, ["find ab/cd" + " a" * 1000], ["find ab/cd" + " a" * 100_000],
             "too-large"),
            ("extra_words", 3, ["use extra=aa,bb ban=cc"], ["use ban=cc,dd"], "too-large"),
            ("upload_words", 3, ["upload a", "append aa bb", "append cc", "commit"],
             ["upload b", "append dd"], "too-large"),
        ]
        for name, value, within, past, code in cases:
            with self.subTest(limit=name, request=past[-1][:20]):
                connection = self.serve(**{name: value}).connect()
                for request in within + past[:-1]:
                    self.assertRegex(connection.ask(request)[-1], "^ok")
                self.assert_refused(connection.ask(past[-1]), code, f"{name} ({value})")
                self.assertEqual(connection.ask(f"{CAT} dict=en")[-1][:2], "ok")

    def test_a_reply_that_can_never_fit_is_an_error_and_the_connection_goes_on(self):
        for name in "request_bytes", "total_buffer_bytes":
            with self.subTest(limit=name):
                words = filler(10_000).replace("zz", "z" * 110)
                connection = self.serve(f"cat {words}", **{name: MIB}).connect()
                connection.send("lookup prefix=z", CAT)
                reply = connection.reply()
                self.assertEqual(len(reply), 1)
                self.assert_refused(reply, "too-large", f"{name} ({MIB})")
                self.assertEqual(connection.reply(), CAT_REPLY)

    def test_an_upload_that_can_never_fit_is_too_large_and_not_busy(self):
        for name in "request_bytes", "total_request_bytes":
            with self.subTest(limit=name):
                daemon = self.serve(**{name: MIB})
                connection = daemon.connect()
                connection.send("upload mine", f"append {filler(10)}", f"append {filler(40_000)}")
                self.assertEqual([connection.reply(), connection.reply()], [["ok"]] * 2)
                self.assert_refused(connection.reply(), "too-large", f"limit {name}")
                self.assertEqual(connection.ask(f"{CAT} dict=en"), CAT_REPLY)

    def test_a_connection_holds_at_most_32_uploads(self):
        connection = self.serve().connect()
        for number in range(32):
            self.assertEqual(connection.ask(f"upload list{number}"), ["ok"])
        self.assert_refused(connection.ask("upload more"), "too-large", "32 uploads")
        self.assertEqual(connection.ask("upload list0"), ["ok"])

    def test_output_bytes_bounds_what_waits_for_a_client_and_loses_nothing(self):
        for limit in (MIB, 8 * MIB):
            with self.subTest(limit=limit):
                daemon = self.serve(filler(10_000), workers=1, output_bytes=limit)
                reply = "".join(line + "\n" for line in daemon.ask("lookup prefix=z")).encode()
                connection = daemon.connect()
                connection.send(*["lookup prefix=z"] * 120)
                wait_until(lambda: stat(daemon, "buffer_bytes") >= limit, "replies to pile up")
                wait_until_idle(daemon.process)
                self.assertLess(stat(daemon, "buffer_bytes"), limit + 2 * MIB)
                self.assertEqual(connection.reader.read(len(reply) * 120).count(reply), 120)

    def test_the_client_exits_4_at_a_limit_and_goes_on_with_a_batch(self):
        result = self.serve(board_cells=4).ctl("score", "--batch", stdin="cat/\nscats/\nsea/\n")
        self.assertEqual((result.returncode, result.stdout),
                         (4, "1\t1\tcat\n!too-large\n1\t1\tsea\n"))
        self.assertIn("board_cells (4)", result.stderr)


class AllConnections(ServiceTest):
    def test_a_client_past_the_limit_of_connections_is_told_so(self):
        daemon = self.serve(connections=3)
        held = [daemon.connect() for _ in range(3)]
        for _ in range(5):
            refused = daemon.connect()
            self.assert_refused(refused.reply(), "busy", "connections (3)")
            self.assertEqual(refused.reader.read(), b"")
        result = daemon.ctl("score", "cat/")
        self.assertEqual(result.returncode, 3)
        self.assertIn("connections (3)", result.stderr)
        self.assertIn("stat connections_refused_total value=6", held[0].ask("stats"))
        self.assertEqual(daemon.log.count("refusing clients"), 1)
        held.pop().close()
        wait_until(lambda: held[0].ask("stats")[-1].endswith(" connections=2"), "a free place")
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

    def test_uploads_together_stop_at_total_request_bytes_and_give_it_back(self):
        daemon = self.serve(total_request_bytes="4M")
        connections = [daemon.connect() for _ in range(20)]
        replies = []
        for connection in connections:
            connection.ask("upload mine")
            replies.append(connection.ask(f"append {filler(8000)}"))
        self.assertEqual(replies[:2], [["ok"]] * 2)
        self.assert_refused(replies[-1], "busy", "total_request_bytes")
        self.assertLessEqual(stat(daemon, "request_bytes"), 4 * MIB)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

        board = f"score {square(600)}"
        self.assert_refused(daemon.ask(board), "busy", "total_request_bytes")
        for connection in connections:
            connection.close()
        wait_until(lambda: stat(daemon, "request_bytes") == 0, "the memory to come back")
        self.assertEqual(daemon.ask(board), ["ok score=0 words=0 longest="])

    def test_unfinished_lines_together_stop_at_total_buffer_bytes(self):
        daemon = self.serve(total_buffer_bytes="4M")
        before = resident(daemon)
        connections = [daemon.connect() for _ in range(60)]
        for connection in connections:
            connection.socket.sendall(f"score {square(700)}".encode())
        wait_until_idle(daemon.process)
        self.assertLessEqual(stat(daemon, "buffer_bytes"), 4 * MIB + len("stats\n"))
        if not SANITIZER:
            self.assertLess(peak(daemon) - before, 12 * MIB)
        replies = [connection.ask("")[0] for connection in connections]
        served = replies.count("ok score=0 words=0 longest=")
        refused = sum(reply.startswith("err busy ") and "total_buffer_bytes" in reply
                      for reply in replies)
        self.assertEqual(served + refused, len(connections))
        self.assertIn(served, range(1, 9))
        for connection in connections:
            self.assertEqual(connection.ask(CAT), CAT_REPLY)

    def test_clients_that_do_not_read_are_dropped_near_total_buffer_bytes(self):
        daemon = self.serve(total_buffer_bytes="8M")
        before = resident(daemon)
        bystander = daemon.connect()
        for _ in range(40):
            with contextlib.suppress(ConnectionError):
                daemon.connect().send(*["help"] * 3000)
        wait_until(lambda: stat(daemon, "connections_dropped_total") > 0, "a client to be dropped")
        wait_until(lambda: stat(daemon, "buffer_bytes") <= 6 * MIB, "a quarter to be free")
        self.assertIn("total_buffer_bytes", daemon.log)
        self.assertEqual(bystander.ask(CAT), CAT_REPLY)
        if not SANITIZER:
            self.assertLess(peak(daemon) - before, 24 * MIB)

    def test_replies_held_behind_slow_requests_stop_at_total_buffer_bytes(self):
        daemon = self.serve(f"cat {filler(1000)}", total_buffer_bytes="1M")
        reply = daemon.ask("lookup prefix=z")
        for _ in range(20):  # their replies come to 10 MB
            daemon.connect().send(ENDLESS, *["lookup prefix=z"] * 40)
        wait_until(lambda: stat(daemon, "buffer_bytes") > MIB, "replies to pile up")
        reader = daemon.connect()
        reader.send(*["lookup prefix=z"] * 50)
        self.assertEqual([reader.reply() for _ in range(50)], [reply] * 50)
        self.assertLess(stat(daemon, "buffer_bytes"), 5 * MIB)
        self.assertEqual(stat(daemon, "connections_dropped_total"), 0)


class Files(ServiceTest):
    def test_yaml_past_a_limit_is_refused(self):
        cases = [
            ("#" * MIB + "\n", "limit of 1048576 bytes"),
            ("limits: " + "[" * 100_000, "limit of 16 levels"),
            ("limits: [" + "a," * 4097 + "]", "limit of 4096 entries"),
            ("a: &a [x, x]\nb: [*a, *a]\n", "aliases are not supported"),
        ]
        for text, cause in cases:
            self.file("large.yaml", text)
            for result in (self.boggled("--check", "--config", "large.yaml"),
                           self.ctl("--words", self.words("cat"), "--rules", "large.yaml", "score",
                                    "cat/")):
                with self.subTest(cause=cause, program=result.args[0].name):
                    self.assertIn(result.returncode, (2, 4))
                    self.assertRegex(result.stderr, f"large.yaml.*{cause}")


class HugeBoards(ServiceTest):
    def grid(self, rows, columns):
        """All x, but for a word in the first corner and one in the last."""
        middle = ("x" * columns + "\n") * (rows - 2)
        return self.file("board", "cat".ljust(columns, "x") + f"\n{middle}"
                         + "sea".rjust(columns, "x") + "\n")

    def test_a_4096_by_4096_board_is_solved_from_a_file_and_its_memory_given_back(self):
        daemon = self.serve()
        before = resident(daemon)
        result = daemon.ctl("solve", "-f", self.grid(4096, 4096))
        end = 4096 * 4096
        self.assertEqual((result.returncode, result.stdout),
                         (0, f"cat\t1\t0,1,2\nsea\t1\t{end - 3},{end - 2},{end - 1}\n"))
        if not SANITIZER:
            self.assertLess(peak(daemon), 12 * end)
            self.assertLess(resident(daemon) - before, 16 * MIB)

    def test_a_larger_board_is_refused(self):
        daemon = self.serve()
        result = daemon.ctl("solve", "-f", self.grid(4096, 4097))
        self.assertEqual((result.returncode, result.stdout), (4, ""))
        self.assertIn("board_cells (16777216)", result.stderr)
        self.assert_refused(daemon.ask("roll size=4096x4097"), "too-large", "board_cells")


class Time(ServiceTest):
    def test_long_work_ends_at_request_seconds(self):
        connection = self.serve(request_seconds=0.1).connect()
        for request in (ENDLESS, HOPELESS):
            with self.subTest(request=request[:8]):
                self.assert_refused(connection.ask(request), "timeout", "request_seconds")
                self.assertEqual(connection.ask("ping"), ["ok"])

    def test_a_client_can_set_a_shorter_time(self):
        daemon = self.serve()
        connection = daemon.connect()
        self.assert_refused(connection.ask(f"{HOPELESS} timeout=0.05"), "timeout")
        self.assertEqual(connection.ask("use timeout=0.05"), ["ok"])
        self.assert_refused(connection.ask(HOPELESS), "timeout")
        result = daemon.ctl("--timeout", "0.05", "--adjacency", "rook", *HOPELESS.split()[:3])
        self.assertEqual(result.returncode, 4, result.stderr)

    def test_short_requests_are_answered_while_long_work_fills_every_worker(self):
        for workers in (1, 2):
            with self.subTest(workers=workers):
                daemon = self.serve(workers=workers)
                busy = [start_work(daemon, request) for request in (ENDLESS, HOPELESS) * 2]
                connection = daemon.connect()
                self.assertEqual(connection.ask("ping"), ["ok"])
                self.assertEqual(connection.ask(CAT), CAT_REPLY)
                connection.send(*[CAT] * 200)
                self.assertEqual([connection.reply() for _ in range(200)], [CAT_REPLY] * 200)
                self.assertEqual(connection.ask("reload"), ["ok dicts=1"])
                self.assertFalse(any(map(is_answered, busy)))
                for connection in busy:
                    connection.close()

    def test_long_requests_take_turns_with_endless_ones(self):
        for workers in (1, 2):
            with self.subTest(workers=workers):
                daemon = self.serve(workers=workers)
                busy = [start_work(daemon, request) for request in (ENDLESS, HOPELESS) * 2]
                connection = daemon.connect()
                for request in ("upload mine", "append act cat", "commit",
                                "optimize size=2x2 boards=10"):
                    self.assertRegex(connection.ask(request)[-1], "^ok")
                self.assertFalse(any(map(is_answered, busy)))
                for connection in busy:
                    connection.close()

    def test_repeating_use_with_many_extra_words_holds_up_nobody(self):
        daemon = self.serve()
        greedy = daemon.connect()
        self.assertEqual(greedy.ask(f"use extra={filler(4999).replace(' ', ',')}"), ["ok"])
        # Each of these compiles the extra words again, which costs as much as many round trips.
        greedy.send(*["use ban=sea", "use ban=tea"] * 2500)
        self.assertEqual(greedy.reply(), ["ok"])
        # Had each trip waited for as few as 25 of them, half would be done by the last.
        other = daemon.connect()
        for _ in range(100):
            self.assertEqual(other.ask(CAT), CAT_REPLY)
        line, = (line for line in other.ask("stats")
                 if " requests_total " in line and fields(line)["verb"] == "use")
        self.assertLess(int(fields(line)["value"]), 2500)
        greedy.close()

    def test_a_short_reply_waits_its_turn_on_its_own_connection(self):
        connection = self.serve().connect()
        connection.send(f"{ENDLESS} timeout=0.2", CAT, "ping")
        self.assert_refused(connection.reply(), "timeout")
        self.assertEqual([connection.reply(), connection.reply()], [CAT_REPLY, ["ok"]])
