"""The site's search index, which Pagefind makes from a bare text of each page."""

import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path

from api.pages.site.subjects import Section, Subject
from domain.errors import Unavailable
from exchange.files.zip_writer import Member

_ELISION = re.compile(r"(?<=\w)(['’‘ʼ`´])(?=\w)")
_PARTED = "\\1\u2060 "
"""So that *l’acqua* is two words. `search.js` knows the mark, and joins them again."""
_NEEDED = ("pagefind.js", "pagefind-entry.json", "*.pf_meta", "wasm.it.pagefind", "*/*.pf_*")


class SearchIndex:
    def __init__(self, work: Path) -> None:
        self._texts, self._bundle = work / "texts", work / "pagefind"

    def add(self, folder: str, title: str, subject: Subject) -> None:
        own = [Section("about", subject.text or ""), *subject.sections]
        own += [Section("people", ", ".join(subject.people)), Section("details", " · ".join(subject.details))]
        filters = [f"kind:{subject.kind}", *["nature:invented"] * subject.is_fiction]
        marks = "".join(f'<meta data-pagefind-filter="{each}">' for each in filters)
        body = "".join(f'<p id="{each.anchor}">{_parted(each.text)}</p>' for each in own if each.text)
        (self._texts / folder).mkdir(parents=True, exist_ok=True)
        # A telling's title is its prompt, which many share.
        heading = f'<h1 data-pagefind-weight="{0.3 if subject.kind == "telling" else 3}">{_parted(title)}</h1>'
        page = f"<html><head>{marks}</head><body>{heading}{body}</body></html>"
        (self._texts / folder / "index.html").write_bytes(page.encode())

    def members(self, check: Callable[[], None]) -> Iterator[Member]:
        """`check` is made while Pagefind works. Its stems are Italian, as the Register's are."""
        if self._texts.exists():
            self._make(check)
        for path in sorted(path for each in _NEEDED for path in self._bundle.glob(each)):
            content = path.read_bytes()
            yield Member(f"pagefind/{path.relative_to(self._bundle).as_posix()}", [content], len(content))

    def _make(self, check: Callable[[], None]) -> None:
        from pagefind_bin import get_executable  # type: ignore[import-untyped]

        options = ["--site", self._texts.name, "--output-path", self._bundle.name, "--force-language", "it", "--silent"]
        try:
            command = [get_executable(), *options]
            child = subprocess.Popen(
                command, cwd=self._texts.parent, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            raise Unavailable(f"Pagefind, which makes the site's search, cannot be started: {error}") from None
        try:
            while child.poll() is None:
                check()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(1)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            raise Unavailable(
                f"Pagefind could not make the site's search (status {child.returncode}). Is the disk full?"
            )


def _parted(text: str) -> str:
    return escape(_ELISION.sub(_PARTED, " ".join(text.split())), quote=False)
