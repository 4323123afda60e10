"""The `custode` command, run as a user runs it."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.processes import Process, environment

COMMAND = [sys.executable, "-m", "api.cli"]


class Command:
    def __init__(self, settings, *, forked=True):
        """Unless `forked`, each run starts a new interpreter, which takes several times as long."""
        self.settings = settings
        self.forked = forked
        self.environment = environment(settings)

    def run(self, *arguments, status=0, typed=""):
        if self.forked:
            with (
                tempfile.TemporaryDirectory() as folder,
                Process(self.settings, Path(folder), *arguments, typed=typed, **self.environment) as process,
            ):
                done = subprocess.CompletedProcess(arguments, process.wait(None), process.printed, process.log)
        else:
            command = [*COMMAND, *map(str, arguments)]
            done = subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8", input=typed)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def lines(self, *arguments, status=0):
        return [json.loads(line) for line in self.run(*arguments, "--json", status=status).stdout.splitlines()]

    def json(self, *arguments):
        (line,) = self.lines(*arguments)
        return line

    @contextmanager
    def serving(self, log, *arguments):
        """Yields the server's address. What it prints goes to the file `log`."""
        with log.open("wb") as printed:
            command = [*COMMAND, "serve", "--port", "0", *arguments]
            server = subprocess.Popen(command, env=self.environment, stdout=printed, stderr=printed)
        try:
            while not (found := re.search(r"Custode is at (http://\S+)/", log.read_text("utf-8"))):
                assert server.poll() is None, log.read_text("utf-8")
                time.sleep(0.05)
            yield found[1]
        finally:
            server.terminate()
            server.wait()
