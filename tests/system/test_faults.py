"""Clients that misbehave, and daemons that are stopped, killed or started twice."""
import contextlib
import os
import resource
import socket
import subprocess
import threading

from harness import BUILD, PATIENCE, SANITIZER, wait_until, wait_until_idle
from probes import (CAT, CAT_REPLY, ENDLESS, HOPELESS, KIB, MIB, WORDS, ServiceTest, descriptors,
                    is_answered, peak, process_status, resident, start_work, stat)


def send_until_stalled(daemon, connection, data):
    """Returns how many bytes the daemon took before it came to rest."""
    sent = 0
    connection.socket.setblocking(False)
    while True:
        before = sent
        with contextlib.suppress(BlockingIOError):
            while sent < len(data):
                sent += connection.socket.send(memoryview(data)[sent:])
        if sent == before:
            connection.socket.settimeout(PATIENCE)
            return sent
        wait_until_idle(daemon.process)


class Clients(ServiceTest):
    def test_a_100_mb_line_gets_one_error_and_is_not_kept(self):
        # Only a line with a board may be long, and the daemon holds that up to line_bytes.
        for start, most_held in (("", 3 * MIB), ("lookup ", 3 * MIB), ("score ", 40 * MIB)):
            with self.subTest(start=start):
                daemon = self.serve()
                connection = daemon.connect()
                before = resident(daemon)
                connection.socket.sendall(start.encode())
                for _ in range(100):
                    connection.socket.sendall(b"a" * MIB)
                connection.send("", CAT)
                self.assert_refused(connection.reply(), "line-too-long", "limit")
                self.assertEqual(connection.reply(), CAT_REPLY)
                if not SANITIZER:
                    self.assertLess(peak(daemon) - before, most_held)
                    self.assertLess(resident(daemon) - before, 2 * MIB)

    def test_a_million_unread_requests_stall_their_sender_and_nobody_else(self):
        daemon = self.serve()
        request = b"solve te/as sort=alphabet\n"
        reply = "".join(line + "\n" for line in daemon.ask(request.strip())).encode()
        before = resident(daemon)
        connection = daemon.connect()
        count = send_until_stalled(daemon, connection, request * 1_000_000) // len(request)
        self.assertLess(count, 100_000)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)
        if not SANITIZER:
            self.assertLess(peak(daemon) - before, 8 * MIB)
        self.assertEqual(connection.reader.read(len(reply) * count).count(reply), count)

    def test_a_half_closed_client_gets_all_100000_replies_in_order(self):
        connection = self.serve().connect()
        requests = [CAT, "score sea/", "ping", "score tea/", "score xxx/"] * 20_000
        replies = {request: connection.ask(request)[0] for request in set(requests)}

        def send():
            connection.send(*requests)
            connection.socket.shutdown(socket.SHUT_WR)

        sender = threading.Thread(target=send)
        sender.start()
        lines = connection.reader.read().decode().splitlines()
        sender.join()
        self.assertEqual(len(lines), len(requests))
        self.assertTrue(lines == [replies[request] for request in requests])

    def test_5000_idle_connections_take_at_most_2_kib_each(self):
        count = 5000
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard < count + 100:
            self.skipTest("needs more descriptors")
        daemon = self.serve()
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        self.addCleanup(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        daemon.ask(CAT)
        before = resident(daemon)
        for _ in range(count):
            self.assertEqual(daemon.connect().ask(CAT), CAT_REPLY)
        self.assertEqual(stat(daemon, "connections"), count + 1)
        if not SANITIZER:
            self.assertLessEqual((resident(daemon) - before) / count, 2 * KIB)

    def test_out_of_descriptors_it_sleeps_warns_once_and_recovers(self):
        daemon = self.serve()
        room = descriptors(daemon) + 5
        resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (room, room))
        first, *others, last = [daemon.connect() for _ in range(30)]
        last.send(CAT)
        wait_until(lambda: "cannot accept" in daemon.log, "a warning")
        # A loop that spins never gives up the processor of its own accord.
        sleeps = process_status(daemon, "voluntary_ctxt_switches")
        wait_until(lambda: process_status(daemon, "voluntary_ctxt_switches") > sleeps + 4, "sleep")
        self.assertEqual(daemon.log.count("cannot accept"), 1)
        self.assertEqual(first.ask(CAT), CAT_REPLY)
        self.assertFalse(is_answered(last))
        for connection in others:
            connection.close()
        self.assertEqual(last.reply(), CAT_REPLY)

    def test_work_stops_when_its_client_leaves(self):
        daemon = self.serve(workers=1)
        for request in (ENDLESS, HOPELESS):
            with self.subTest(request=request[:8]):
                start_work(daemon, request).close()
                wait_until(lambda: stat(daemon, "connections") == 1, "the connection to go")
                wait_until_idle(daemon.process)
                self.assertEqual(stat(daemon, "request_bytes"), 0)
                self.assertRegex(daemon.ask("optimize boards=10")[-1], "^ok ")

    def test_work_goes_on_when_its_client_only_half_closes(self):
        connection = start_work(self.serve(), f"{ENDLESS} timeout=0.3")
        connection.socket.shutdown(socket.SHUT_WR)
        self.assert_refused(connection.reply(), "timeout")


class Starting(ServiceTest):
    def start_on(self, path):
        return self.boggled("--socket", path, "--dict", f"en={self.words(WORDS)}")

    def test_a_second_daemon_leaves_a_live_socket_alone(self):
        daemon = self.serve()
        connection = daemon.connect()
        result = self.start_on(daemon.path)
        self.assertEqual(result.returncode, 3)
        self.assertIn("another daemon is listening", result.stderr)
        self.assertEqual(connection.ask(CAT), CAT_REPLY)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)

    def test_of_daemons_that_start_together_one_serves(self):
        arguments = ("--dict", f"en={self.words(WORDS)}")
        daemons = [self.daemon(*arguments, path=self.directory / "socket", ready=False)
                   for _ in range(4)]
        wait_until(lambda: all("listening on" in daemon.log or daemon.process.poll() is not None
                               for daemon in daemons), "the starts")
        self.assertCountEqual([daemon.process.poll() for daemon in daemons], [None, 3, 3, 3])
        self.assertEqual(daemons[0].ask(CAT), CAT_REPLY)

    def test_a_socket_path_that_is_something_else_is_left_alone(self):
        notes = self.file("notes", "keep me")
        link = self.directory / "link"
        link.symlink_to(notes)
        for path in (notes, link, self.directory):
            with self.subTest(path=path.name):
                result = self.start_on(path)
                self.assertEqual(result.returncode, 2)
                self.assertIn("is not a socket", result.stderr)
                self.assertEqual(link.read_text(), "keep me")

    def test_the_next_start_replaces_the_socket_of_a_killed_daemon(self):
        killed = self.serve()
        killed.process.kill()
        killed.process.wait()
        self.assertTrue(killed.path.is_socket())
        self.assertEqual(killed.ctl("ping").returncode, 3)
        daemon = self.daemon("--dict", "en=words.txt", path=killed.path)
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)


class Stopping(ServiceTest):
    def test_sigterm_under_load_answers_every_request_already_sent(self):
        daemon = self.serve(grace_seconds=PATIENCE)
        connections = [daemon.connect() for _ in range(6)]
        for connection in connections:
            connection.send("optimize boards=5000", *[CAT] * 3000)
        daemon.process.terminate()
        for connection in connections:
            self.assertRegex(connection.reply()[-1], "^ok boards=5000 ")
            self.assertEqual(connection.reader.read(), f"{CAT_REPLY[0]}\n".encode() * 3000)
        self.assertEqual(daemon.process.wait(PATIENCE), 0, daemon.log)
        self.assertFalse(daemon.path.exists())

    def test_work_that_outlasts_the_grace_time_is_told_to_try_again(self):
        daemon = self.serve(grace_seconds=0.1)
        connection = start_work(daemon, ENDLESS)
        daemon.process.terminate()
        self.assert_refused(connection.reply(), "busy", "stopping")
        self.assertEqual(daemon.process.wait(PATIENCE), 0, daemon.log)

    def test_a_second_signal_ends_the_grace_time(self):
        daemon = self.serve(grace_seconds=86400)
        connection = start_work(daemon, ENDLESS)
        daemon.process.terminate()
        wait_until(lambda: not daemon.path.exists(), "the socket to go")
        self.assertFalse(is_answered(connection))
        daemon.process.terminate()
        self.assert_refused(connection.reply(), "busy", "stopping")
        self.assertEqual(daemon.process.wait(PATIENCE), 0, daemon.log)

    def test_a_client_that_never_reads_cannot_hold_up_a_stop(self):
        daemon = self.serve(grace_seconds=0.1)
        send_until_stalled(daemon, daemon.connect(), b"help\n" * 200_000)
        daemon.process.terminate()
        self.assertEqual(daemon.process.wait(PATIENCE), 0, daemon.log)

    def test_a_line_cut_short_by_a_stop_is_not_taken_for_a_request(self):
        daemon = self.serve()
        connection = daemon.connect()
        connection.socket.sendall(b"ping\nscore cats")
        daemon.process.terminate()
        self.assertEqual(connection.reader.read(), b"ok\n")
        self.assertEqual(daemon.process.wait(PATIENCE), 0, daemon.log)


class Batches(ServiceTest):
    def test_the_client_exits_3_when_the_daemon_dies_during_a_batch(self):
        daemon = self.serve()
        with subprocess.Popen([BUILD / "bogglectl", "--socket", daemon.path, "score", "--batch"],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              bufsize=0, env=self.environment) as client:
            client.stdin.write(b"cat/\n")
            self.assertEqual(client.stdout.readline(), b"1\t1\tcat\n")
            daemon.process.kill()
            daemon.process.wait()
            output, errors = client.communicate(b"sea/\n" * 10, PATIENCE)
        self.assertEqual((client.returncode, output), (3, b""))
        self.assertRegex(errors.decode(), r"\Abogglectl: .*daemon.*\n\Z")

    def test_a_batch_piped_to_head_ends_quietly(self):
        daemon = self.serve()
        for options in (f"--socket {daemon.path}", "--words words.txt"):
            with self.subTest(options=options):
                result = self.run_program(
                    "sh", "-c", f"yes cat/ | bogglectl {options} score --batch | head -1")
                self.assertEqual((result.stdout, result.stderr), ("1\t1\tcat\n", ""))
        self.assertEqual(daemon.ask(CAT), CAT_REPLY)


class Text(ServiceTest):
    def test_control_characters_never_reach_a_reply(self):
        connection = self.serve().connect()
        for nasty in (b"\x1b[2J", b"\0", b"\r", b"\x7f", "\x9b".encode(), b"\xff", b"\xc3"):
            for request in (b"%sx", b"score a%sb/", b"lookup a%sb", b"use dict=a%sb"):
                with self.subTest(request=request % nasty):
                    reply, = connection.ask(request % nasty)
                    self.assert_refused([reply], "bad-encoding")
                    self.assertTrue(reply.isprintable(), repr(reply))

    def test_control_characters_never_reach_the_log(self):
        name = os.fsdecode(b"list\x1b[2J\n\xff")
        self.file(name, "cat\nsea\ntea\nbell\a\x1b[31m\x9b\n")
        daemon = self.daemon("--config", self.file("boggled.yaml", ""), "--dict", f"en={name}")
        self.assertTrue(all(line.isprintable() for line in daemon.ask("dicts")))
        (self.directory / name).unlink()
        self.assert_refused(daemon.ask("reload"), "reload-failed", r"list\x1b[2J\x0a\xff")
        self.file("boggled.yaml", '"\\e]0;title\\a\\nboggled: forged": 1\n')
        self.assert_refused(daemon.ask("reload"), "reload-failed", r"\x1b]0;title\x07\x0a")
        log = daemon.log_path.read_bytes().decode()
        self.assertRegex(log, r"(?s)skipped 1 .*reload failed.*list.*reload failed.*title")
        for line in log.removesuffix("\n").split("\n"):
            self.assertTrue(line.isprintable(), repr(line))
            self.assertRegex(line, "^boggled: (?!forged)")

    def test_no_argument_can_carry_a_second_request(self):
        daemon = self.serve()
        extra = "\nreload\n"
        for arguments in (["score", f"cat/{extra}"], ["find", "cat/", f"cat{extra}"],
                          ["lookup", f"cat{extra}"], ["lookup", "--prefix", f"c{extra}"],
                          ["paths", "cat/", f"cat{extra}"], ["rules", f"big{extra}"],
                          ["roll", "--seed", f"1{extra}"], ["roll", "--contains", f"cat{extra}"],
                          *(["score", "cat/", option, f"1{extra}"] for option in
                            ("--dict", "--fingerprint", "--extra-words", "--timeout", "--swaps"))):
            with self.subTest(arguments=arguments):
                result = daemon.ctl(*arguments)
                self.assertIn(result.returncode, (0, 1, 2))
                self.assertNotIn("unknown option", result.stderr)
                self.assertEqual(stat(daemon, "reloads_total"), 0)
