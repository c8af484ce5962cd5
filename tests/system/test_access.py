"""Who may connect, and who may reload or lift the time limit."""
import grp

from probes import (CAT, CAT_REPLY, ENDLESS, OWNER, STRANGER, WORDS, ServiceTest, acting_as,
                    needs_root, stat)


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
