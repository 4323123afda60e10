"""The `custode` command, run as a user runs it."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "api.cli"]


def environment(settings):
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    given = {f"CUSTODE_{name.upper()}": str(value) for name, value in settings.model_dump(exclude_none=True).items()}
    return os.environ | given | {"CUSTODE_DATABASE_URL": url, "COLUMNS": "120"}


class Command:
    def __init__(self, settings):
        self.environment = environment(settings)

    def run(self, *arguments, status=0, typed=""):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)], env=self.environment, capture_output=True, encoding="utf-8", input=typed
        )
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
