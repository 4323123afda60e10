"""Words and files that stand nowhere else, and finding them again in anything that Custode gives out."""

import io
import re
import wave
import zipfile
from hashlib import sha256

from tests.media import make_photograph

SECONDS = 4
_CONSONANTS = "bcdfghlmnprtvwxz"
_WORD_OR_DIGEST = re.compile(rb"zq[b-z]{8}k|[0-9a-f]{64}")


class Planter:
    def __init__(self):
        self._words = set()
        self.digests = {}
        """A file's SHA-256 gives it away as its bytes do."""

    def word(self):
        """It is its own stem, and several slips away from any other."""
        digest = sha256(b"%d" % (len(self._words) + 1)).digest()
        self._words.add(word := f"zq{''.join(_CONSONANTS[each % 16] for each in digest[:8])}k")
        return word

    def file(self, *, is_sound):
        """A word, and a file whose bytes hold it."""
        word, saved = self.word(), io.BytesIO()
        if is_sound:
            with wave.open(saved, "wb") as sound:
                sound.setparams((1, 1, 8000, 0, "NONE", ""))
                sound.writeframes(word.encode().ljust(8000 * SECONDS))
        else:
            saved.write(make_photograph("png") + word.encode())
        self.digests[sha256(saved.getvalue()).hexdigest()] = word
        return word, saved.getvalue()

    def found_in(self, given, *, hashes=True):
        """In bytes, in all that a zip holds, or in the text of any other value."""
        saved = given if isinstance(given, bytes) else str(given).encode()
        if saved.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(saved)) as bundle:
                members = [bundle.namelist(), *map(bundle.read, bundle.namelist())]
            return set().union(*(self.found_in(each, hashes=hashes) for each in members))
        known = self.digests if hashes else {}
        found = (each.decode() for each in _WORD_OR_DIGEST.findall(saved.lower()))
        return {known.get(each, each) for each in found if each in known or each in self._words}
