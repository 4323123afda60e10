"""The files of a bag that somebody hands in, as a folder or a zip. Nothing is unpacked, and no link is followed."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from domain.errors import FileFault, Malformed, TooLarge
from exchange.files import zip_reader

_RATIO, _ANY_RATIO_BYTES = 100, 5_000_000
_LITTER = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\._.+")
"""What a file manager leaves in a folder that it has shown, and a Mac beside each file on a stick."""


class BagFiles(NamedTuple):
    sizes: dict[str, int]
    """By each file's path from the bag's top."""
    open: Callable[[str], IO[bytes]]


@contextmanager
def bag_files(path: Path) -> Iterator[BagFiles]:
    try:
        if path.is_dir():
            yield _from_top(path, _sizes(path), lambda name: (path / name).open("rb"))
        elif path.exists() and not path.is_file():
            raise Malformed(f"{path} is neither a folder nor a zip file.")
        else:
            with path.open("rb") as file, zip_reader.open_zip(file) as bundle:
                members = [each for each in bundle.infolist() if not each.is_dir()]
                sizes = {each.filename: each.file_size for each in members}
                if len(sizes) < len(members):
                    raise Malformed(f"{path} holds two files of one name, so what is checked may not be what is read.")
                # Media are only hashed, a piece at a time, and silence packs a thousandfold.
                read = sum(size for name, size in sizes.items() if "data/media/" not in name)
                if read > max(_ANY_RATIO_BYTES, _RATIO * path.stat().st_size):
                    raise TooLarge(
                        f"{path} unpacks to {read:,} bytes, too much for its size. Unpack it if you trust it."
                    )
                yield _from_top(path, sizes, bundle.open)
    except OSError as error:
        raise FileFault(f"{path} cannot be read: {error.strerror or error}.") from None
    except zip_reader.DAMAGE:
        raise Malformed(f"{path} is not a bag's folder, nor a whole and open zip file.") from None


def _sizes(folder: Path) -> dict[str, int]:
    sizes = {}
    for parent, folders, files in os.walk(folder):
        for each in (Path(parent, name) for name in (*folders, *files)):
            if each.is_symlink() or not (each.is_file() or each.is_dir()):
                raise Malformed(f"{each} is a link or a device. A bag holds plain files only.")
            if each.is_file():
                sizes[each.relative_to(folder).as_posix()] = each.stat().st_size
    return sizes


def _from_top(path: Path, sizes: dict[str, int], open_file: Callable[[str], IO[bytes]]) -> BagFiles:
    """The bag may lie one folder down, as it does in its zip."""
    tops = [name.removesuffix("bagit.txt") for name in sizes if name.split("/", 1)[-1] == "bagit.txt"]
    if "" not in tops and len(tops) != 1:
        raise Malformed(f"{path} is not one bag: it must have a bagit.txt at its top.")
    top = min(tops, key=len)
    inside = {
        name.removeprefix(top): size
        for name, size in sizes.items()
        if name.startswith(top) and not _LITTER.fullmatch(name.rpartition("/")[2])
    }
    return BagFiles(inside, lambda name: open_file(top + name))
