"""Who may connect, and who may reload or lift the time limit."""
import grp
import os
import shutil
import socket
import subprocess

from harness import BUILD, PATIENCE
from probes import (CAT, CAT_REPLY, ENDLESS, OWNER, STRANGER, WORDS, ServiceTest, acting_as,
                    needs_root, stat, stat_by_user)

UNMAPPED = 65534  # how every user appears who has no id in the daemon's user namespace


class Access(ServiceTest):
    def setUp(self):
        super().setUp()
        self.words(WORDS)

    def test_the_socket_has_the_configured_mode_whatever_the_umask(self):
        for settings, umask, mode in (("", 0, 0o660), ("socket_mode: 0600\n", 0, 0o600),
                                      ("socket_mode: 666\n", 0o077, 0o666)):
            with self.subTest(settings):
                daemon = self.daemon("--config", self.configure(settings), umask=umask)
                self.assertEqual(daemon.path.stat().st_mode & 0o777, mode)

    @needs_root
    def test_the_socket_admits_its_group_and_nobody_else(self):
        named = next(group for group in grp.getgrall() if group.gr_gid)
        self.directory.chmod(0o755)
        for setting, group in ((named.gr_name, named.gr_gid), (OWNER, OWNER)):
            with self.subTest(setting):
                daemon = self.daemon("--config", self.configure(f"socket_group: {setting}\n"),
                                     path=self.directory / f"socket-{group}")
                with acting_as(STRANGER, group):
                    self.assertEqual(daemon.ask(CAT), CAT_REPLY)
                with acting_as(STRANGER), self.assertRaises(PermissionError):
                    daemon.connect()

    @needs_root
    def test_only_root_and_the_owner_may_reload_or_lift_the_time_limit(self):
        daemon = self.daemon_of(OWNER, "--config", self.configure("socket_mode: 0666\n"))
        requests = ("reload", f"{CAT} timeout=31", "use timeout=31")
        with acting_as(STRANGER):
            for request in requests:
                self.assert_refused(daemon.ask(request), "denied", "only root and")
            self.assertEqual(daemon.ask(f"{CAT} timeout=30"), CAT_REPLY)
        self.assertEqual(stat(daemon, "reloads_total"), 0)
        for user in (0, OWNER):
            with self.subTest(user=user), acting_as(user):
                self.assertEqual([daemon.ask(request) for request in requests],
                                 [["ok dicts=1"], CAT_REPLY, ["ok"]])

    @needs_root
    def test_the_id_of_unmapped_users_never_counts_as_the_owner(self):
        daemon = self.daemon_of(UNMAPPED, "--config", self.configure("socket_mode: 0666\n"))
        with acting_as(UNMAPPED):
            for request in ("reload", f"{CAT} timeout=31"):
                self.assert_refused(daemon.ask(request), "denied", "only root and")
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])

    @needs_root
    def test_a_private_daemon_obeys_its_client_even_under_that_id(self):
        self.directory.chmod(0o755)
        program = shutil.copy(BUILD / "boggled", self.directory)
        os.chmod(program, 0o755)
        with acting_as(UNMAPPED):
            ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.sendall(b"use timeout=31\n")
            ours.shutdown(socket.SHUT_WR)
            subprocess.run([program, "--no-dict", "--serve-fd", "0"], stdin=theirs, user=UNMAPPED,
                           env=self.environment, timeout=PATIENCE, check=True)
            self.assertEqual(ours.recv(200), b"ok\n")

    @needs_root
    def test_only_root_and_the_owner_see_other_users_in_stats(self):
        daemon = self.daemon_of(OWNER, "--config", self.configure("socket_mode: 0666\n"))
        connections = {}
        for user in (0, OWNER, STRANGER):
            with acting_as(user):
                connections[user] = daemon.connect()
            self.assertEqual(connections[user].ask("ping"), ["ok"])
        for user in (0, OWNER):
            self.assertEqual(stat_by_user(connections[user], "user_connections"),
                             dict.fromkeys(connections, 1))
        self.assertEqual(stat_by_user(connections[STRANGER], "user_connections"), {STRANGER: 1})
        self.assertNotRegex("\n".join(connections[STRANGER].ask("stats")), f"user=(0|{OWNER})")

    @needs_root
    def test_a_lowered_time_limit_binds_a_stranger_who_asked_for_the_old_one(self):
        open_to_all = "socket_mode: 0666\n"
        configuration = self.configure(open_to_all, request_seconds=9000)
        daemon = self.daemon_of(OWNER, "--config", configuration)
        with acting_as(STRANGER):
            connection = daemon.connect()
        self.assertEqual(connection.ask("use timeout=9000"), ["ok"])
        self.configure(open_to_all, request_seconds=0.05)
        self.assertEqual(daemon.ask("reload"), ["ok dicts=1"])
        self.assert_refused(connection.ask(ENDLESS), "timeout")

    def test_the_owner_can_work_for_longer_than_the_limit(self):
        daemon = self.serve(request_seconds=0.001)
        self.assert_refused(daemon.ask("optimize boards=10000"), "timeout")
        self.assertRegex(daemon.ask("optimize boards=10000 timeout=9000")[-1], "^ok boards=10000 ")
