"""A real server on this archive, and Chromium's pages on it."""

import shutil
import socket
import threading
from contextlib import contextmanager

import uvicorn
from axe_playwright_python.sync_playwright import Axe

from api.http.authentication import COOKIE
from archive.accounts.credentials import Credentials
from archive.accounts.roles import insert_account
from tests.application import application

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
INSECURE_HOST = "hall.test"
"""Chromium finds the server under this name too, and takes it for a machine on the hall's network."""
FLAGS = [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--autoplay-policy=no-user-gesture-required",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    # A machine with no graphics card would else imitate one, slowly.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def chromium_path():
    """The shell comes first: it is the same engine, and does not draw a browser's own toolbars for every context."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(custode):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        config = uvicorn.Config(application(custode), lifespan="off", log_config=None, timeout_graceful_shutdown=0)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Site:
    def __init__(self, chromium, ours, address):
        self.chromium, self.ours, self.address = chromium, ours, address
        self.contexts = []
        self.faults = []
        """Errors of scripts, breaches of the content policy, 500s, and requests to any other host."""

    def open(self, path, role=None, *, size=LAPTOP, language="en", address=None, **options):
        """A browser of its own, signed in with this role."""
        address = address or self.address
        options = {"reduced_motion": "reduce"} | options
        context = self.chromium.new_context(base_url=address, viewport=size, locale=language, **options)
        context.set_default_timeout(30_000)
        self.contexts.append(context)
        if role:
            context.add_cookies([{"name": COOKIE, "value": self.session(role), "url": address}])
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        context.on("request", lambda sent: sent.url.startswith((address, "data:")) or self.faults.append(sent.url))
        context.on("response", lambda answer: answer.status == 500 and self.faults.append(f"500 {answer.url}"))
        page = context.new_page()
        page.goto(path)
        return page

    def session(self, role):
        archive = self.ours.archive
        account = archive.new_id()
        with archive.database.writing() as session:
            insert_account(session, account, f"{role}{len(self.contexts)}", role, None)
            return Credentials(archive).issue(session, "session", account, account=account).token

    def close(self):
        for context in self.contexts:
            context.close()


def barriers(page):
    """What axe-core finds against WCAG 2.2 AA, and whether the page is wider than a phone. Folds are opened first."""
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.name = '', fold.open = true")
    options = {"runOnly": WCAG, "resultTypes": ["violations"]}
    violations = Axe().run(page, options=options).response["violations"]
    found = [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in violations]
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        found.append(("wider than a phone", width))
    page.set_viewport_size(size)
    return found
