"""The site in a thread of the tests' own process, so that both see one database."""

import threading
from contextlib import contextmanager

from django.core.management import call_command
from django.test import override_settings
from django.test.testcases import LiveServerThread


class Site:
    def __init__(self, static_root):
        self.collected = override_settings(STATIC_ROOT=static_root)
        self.open, self.requests, self.changed = False, 0, threading.Condition()
        self.thread = LiveServerThread("127.0.0.1", self.behind_door)
        self.thread.daemon = True
        with self.collected:
            call_command("collectstatic", interactive=False, verbosity=0)
            self.thread.start()
            self.thread.is_ready.wait()
        if self.thread.error:
            raise self.thread.error

    def behind_door(self, application):
        def door(environ, start_response):
            with self.changed:
                if not self.open:
                    start_response("503 Between tests", [])
                    return []
                self.requests += 1
            try:
                return application(environ, start_response)
            finally:
                with self.changed:
                    self.requests -= 1
                    self.changed.notify()

        return door

    @contextmanager
    def serving(self):
        """Afterwards, the last polls have ended and the database can be emptied."""
        with self.collected:
            self.open = True
            yield self.thread.port
            with self.changed:
                self.open = False
                assert self.changed.wait_for(lambda: not self.requests, timeout=30)

    def stop(self):
        self.thread.terminate()
