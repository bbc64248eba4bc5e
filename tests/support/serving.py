"""A real server, in a process of its own, on a port of its own."""

import os
import re
import signal
import subprocess
import sys

from tests.support.processes import ROOT

WITH_TOYS = """
import sys
from abstract_games import web
from tests.support.clickable import Frogs
from tests.support.toys import Heap
class Greedy:
    def __init__(self, seed): pass
    def choose(self, game, state): return game.parse_move('3')
web.serve(port=int(sys.argv[1]), open_browser=False, games=[Frogs(), Heap()],
          agents={'Greedy': Greedy})
"""


class Server:
    def __init__(self, *arguments):
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=ROOT,
            env=os.environ | {"BROWSER": "false"},
        )
        line = self.next_line()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
        assert found, line + self.stop()[1]
        self.address, self.port = found[0], int(found[1])

    @classmethod
    def with_toys(cls, port=0):
        return cls("-c", WITH_TOYS, str(port))

    def next_line(self):
        return self._process.stdout.readline()

    def stop(self):
        """Presses Ctrl-C, and gives the exit code and the rest of the output."""
        self._process.send_signal(signal.SIGINT)
        try:
            output, _ = self._process.communicate(timeout=60)
        finally:
            self._process.kill()
        return self._process.returncode, output
