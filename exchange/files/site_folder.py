"""A folder that holds a site beside its owner's own files, and is brought up to date file by file.

The site lists its files. That list grows before any file appears and shrinks last, so a kill loses track of none.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, StringConstraints, ValidationError

from archive.storage.durability import sync_folder
from archive.storage.work_files import WorkFiles, others_at_work
from domain.errors import Conflict, FileFault
from domain.text.messages import _
from exchange.files.disk import LastCheck, new_file
from exchange.files.zip_writer import Member

LIST = "custode-site.json"
_OF_HOSTS = ("cname", "readme", "readme.md", "license", "license.md", "robots.txt", "_headers", "_redirects")
_OF_SYSTEMS = ("thumbs.db", "desktop.ini", "system volume information", "$recycle.bin", "lost+found")
_LEFT_TO_ITS_OWNER = ".nojekyll"
_NAME = r"[A-Za-z0-9][A-Za-z0-9 ._@-]*"


class _Listing(BaseModel):
    format: Literal["custode-site/1"]
    files: list[Annotated[str, StringConstraints(pattern=rf"^({_NAME}(/{_NAME})*|\.nojekyll)$")]]
    addresses: list[str]
    """All that it has ever had, of those that hold no words."""


def _listing(files: Iterable[str], addresses: Iterable[str]) -> str:
    return _Listing(format="custode-site/1", files=sorted(files), addresses=sorted(addresses)).model_dump_json(indent=0)


def _read_listing(path: Path) -> _Listing:
    try:
        return _Listing.model_validate_json(path.read_bytes())
    except ValidationError as error:
        said = _("{path} is damaged, so the site’s files are not known. Choose a new or an empty folder.")
        formats = (str(each["input"]) for each in error.errors() if each["loc"] == ("format",))
        if any(each.startswith("custode-site/") for each in formats):
            said = _("{path} was written by a newer Custode. Upgrade this one to publish there.")
        raise FileFault(said.filled(path=str(path))) from None


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()


def with_list(members: Iterable[Member], addresses: Iterable[str]) -> Iterator[Member]:
    names = []
    for member in members:
        names.append(member.name)
        yield member
    yield Member.of(LIST, _listing(names, addresses))


class SiteFolder:
    def __init__(self, path: Path, aside: Path) -> None:
        self._path, self._aside = path, aside
        self._files: set[str] = set()
        self.addresses: list[str] = []
        if (path / LIST).exists():
            listing = _read_listing(path / LIST)
            self._files, self.addresses = set(listing.files), listing.addresses
        elif any(
            each.name[0] != "." and each.name.lower() not in (*_OF_HOSTS, *_OF_SYSTEMS) for each in path.iterdir()
        ):
            raise FileFault(
                _("{path} holds other files than a site’s. Choose a new or an empty folder.", path=str(path))
            )

    @classmethod
    @contextmanager
    def opened(cls, path: Path, work: WorkFiles) -> Iterator[Self]:
        """The work lies inside, since the folder may be a whole stick."""
        target = Path(os.path.realpath(path))
        is_new = not target.exists()
        try:
            if not (is_new or target.is_dir()):
                raise FileFault(_("{path} is a file. A site is a folder or a .zip.", path=str(path)))
            target.mkdir(parents=True, exist_ok=True)
            with work.outside(target) as aside:
                if others_at_work(aside):
                    raise Conflict(
                        _("A site is already being written into {path}. Wait until it is done.", path=str(path))
                    )
                yield cls(target, aside)
        except OSError as error:
            raise FileFault(_("{folder} cannot be written: {cause}.", folder=str(path), cause=error.strerror)) from None
        finally:
            if is_new:
                with suppress(OSError):
                    target.rmdir()

    def update(self, members: Iterable[Member], check: LastCheck, last_check: LastCheck) -> None:
        """The members end with their list. Nothing of the folder changes before `last_check`."""
        names, changed = set[str](), dict[str, Path]()
        for member in members:
            check()
            names.add(member.name)
            if staged := self._staged(member, self._aside / str(len(names))):
                changed[member.name] = staged
        gone, listed = self._files - names, changed.pop(LIST, None)
        own = {each.lower() for each in self._files}
        for name in (*changed, *gone):
            self._refuse_if_foreign(name, is_own=name.lower() in own)
        last_check()
        if listed:
            addresses = _Listing.model_validate_json(listed.read_bytes()).addresses
            self._list(_listing(self._files | names - {LIST}, addresses).encode())
        # What went goes first: a name may come back in another case.
        for name in gone:
            self._remove(name)
        for name, staged in sorted(changed.items(), key=lambda each: each[0].endswith(".html")):
            (self._path / name).parent.mkdir(parents=True, exist_ok=True)
            staged.replace(self._path / name)
        if listed:
            self._list(listed.read_bytes())

    def _staged(self, member: Member, staged: Path) -> Path | None:
        """None if the folder has it already."""
        path = self._path / member.name
        if member.name == _LEFT_TO_ITS_OWNER and path.exists():
            return None
        with staged.open("wb") as file:
            file.writelines(member.chunks)
        is_known = member.name == LIST or member.name in self._files
        if is_known and path.is_file() and _digest(staged) == _digest(path):
            staged.unlink()
            return None
        return staged

    def _refuse_if_foreign(self, name: str, *, is_own: bool) -> None:
        path = self._path / name
        above = [self._path / each for each in Path(name).parents[:-1]]
        is_taken = path.is_dir() or (os.path.lexists(path) and not is_own)
        if is_taken or any(each.is_symlink() or each.is_file() for each in above):
            raise FileFault(
                _("{path} is in the way of the site, and is not one of its files. Move it away.", path=str(path))
            )

    def _list(self, content: bytes) -> None:
        (staged := self._aside / LIST).touch()
        with new_file(staged) as file:
            file.write(content)
        staged.replace(self._path / LIST)
        with suppress(OSError):
            sync_folder(self._path)

    def _remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):
                (self._path / folder).rmdir()
