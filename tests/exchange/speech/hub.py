"""A model hub on this machine, which serves the real tiny model."""

import shutil
import threading
from contextlib import contextmanager, suppress
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from exchange.speech.models import MODELS
from tests.speech import makers_folder

TINY = MODELS["tiny"]


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.folder = makers_folder()
        self.sent = []
        self.is_open = threading.Event()
        """While it is not, the weights stall after their first megabyte."""
        self.is_open.set()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        place, _slash, name = self.path.rpartition("/")
        if place != f"/{TINY.repository}/resolve/{TINY.weights.revision}":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", (self.server.folder / name).stat().st_size)
        self.send_header("ETag", sha1(name.encode()).hexdigest())
        self.send_header("X-Repo-Commit", TINY.weights.revision)
        self.end_headers()
        return name

    def do_GET(self):
        if name := self.do_HEAD():
            with (self.server.folder / name).open("rb") as file, suppress(ConnectionError):
                self.wfile.write(file.read(1 << 20))
                self.server.sent.append(name)
                if name == "model.safetensors":
                    self.server.is_open.wait()
                shutil.copyfileobj(file, self.wfile, 1 << 20)

    def log_message(self, *said):
        pass


@contextmanager
def serving_hub(monkeypatch):
    with Hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        thread = threading.Thread(target=hub.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield hub
        finally:
            hub.is_open.set()
            hub.shutdown()
            thread.join()
