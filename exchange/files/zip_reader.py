"""Opens a ZIP file that somebody else made."""

import re
import struct
import zlib
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.phrases import quoted

DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, OverflowError, ValueError, LookupError, RuntimeError)
"""What `zipfile` raises for a damaged file, on opening it or on reading a member."""
_LEAVES = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.($|[/\\])")


def open_zip(file: IO[bytes]) -> ZipFile:
    """Custode never unpacks a member under its own name. A name that points outside still marks a crafted file."""
    package = ZipFile(file)
    for member in package.infolist():
        name = quoted(member.filename)
        if _LEAVES.search(member.filename):
            raise Malformed(_("The file holds a path that leads out of it, {filename}.", filename=name))
        # `zipfile` unpacks the other methods all at once, however large the result.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            why = _("The file's member {filename} is packed in a way that Custode does not read.", filename=name)
            raise Malformed(why)
    return package
