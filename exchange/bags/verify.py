"""Checks a bag with no archive at hand: its manifests, its events against a seal, and the rest against its events."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

from archive.integrity.verify import Fault, Verdict
from archive.storage.envelope import Head, is_intact
from domain import streams
from domain.errors import Refusal
from domain.privacy.vault_values import SALT_BYTES, reference
from domain.publishing.proofs import Subtree, seal_from
from domain.publishing.seals import Seal, leaf_hash
from domain.values import Words, words_in
from exchange.bags.editions import EDITIONS, Edition
from exchange.bags.local_days import shifted_day
from exchange.bags.media import BagMedia
from exchange.bags.readable_files import EVENTS, EVIDENCE, PARTICULARS, PROOF, WORDING, readable_files
from exchange.bags.reader import BagFiles
from exchange.bags.writer import DECLARATION, MANIFEST, TAG_FILES, TAG_MANIFEST, Particulars, bag_info
from exchange.event_lines import read_event_line
from exchange.files.strict_json import without_repeats
from exchange.files.zip_writer import chunks_of
from exchange.research.phrases import read_phrases
from exchange.research.statement import Material, Statement
from projections.export.scope import Files
from projections.export.visible_events import Disclosed

MOST_FAULTS = 100
LONGEST = 200_000_000
"""In bytes: of a line of events, and of each file that is read whole."""
_REPACKED = ("Payload-Oxum", "Bagging-Date", "Bag-Software-Agent")
"""The labels of `bag-info.txt` that a tool writes anew with the manifests."""
_BEYOND_EDITION = f"It holds something that no bag with this data/{WORDING} can hold."
_UNREADABLE = (Refusal, ValueError, LookupError, TypeError, AttributeError, RecursionError, ArithmeticError)


class BagVerdict(Verdict):
    sealed: bool
    """Whether it was checked against a seal. If not, `ok` says only that the bag agrees with itself."""
    seal: str | None
    """The one that the bag states."""
    disclosed: int
    withheld: int
    """How many names, texts and files its events refer to, and it does not disclose."""
    format: str | None
    copies: int
    """How many of its media are copies or clips. No seal covers what those hold."""


def verify_bag(files: BagFiles, seal: Seal | None, progress: Callable[[int], None] = lambda size: None) -> BagVerdict:
    """`progress` is told the bytes of each file as it is hashed."""
    return _Check(files, seal, progress).verdict()


def _digest(chunks: Iterable[bytes]) -> str:
    digest = sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def _labelled(info: str) -> dict[str, list[str]]:
    """Without spaces, since tools fold a long line wherever they like."""
    found: dict[str, list[str]] = {}
    for line in re.split(r"\n(?![ \t])", info.strip()):
        label, _, text = "".join(line.split()).partition(":")
        found.setdefault(label, []).append(text)
    return found


class _Check:
    def __init__(self, files: BagFiles, seal: Seal | None, progress: Callable[[int], None]) -> None:
        self._files = files
        self._seal = seal
        self._faults: list[Fault] = []
        self._leaves: list[Subtree] = []
        self._referred: set[Words] = set()
        self._disclosed: set[Words] = set()
        self._hashes: dict[str, str] = {}
        for name, size in files.sizes.items():
            with files.open(name) as file:
                self._hashes[name] = _digest(chunks_of(file))
            progress(size)
        self._payload = {name for name in self._hashes if name.startswith("data/")}

    def verdict(self) -> BagVerdict:
        particulars = None
        for name in (*TAG_FILES, TAG_MANIFEST, *(f"data/{each}" for each in EVIDENCE)):
            if name not in self._hashes:
                self._fault("It is missing.", name)
        if not self._faults:
            self._check_manifests()
            # First, since a newer bag may also hold events that this release does not know.
            if (edition := EDITIONS.get(self._hashes[name := f"data/{WORDING}"])) is None:
                self._fault("It has been changed, or a newer Custode wrote it: check with the newest.", name)
            before = len(self._faults)
            self._check_events()
            if (particulars := self._particulars()) and len(self._faults) == before:
                self._check_proof(particulars)
            if edition and particulars and len(self._faults) == before:
                self._check_files(particulars, edition)
        return BagVerdict(
            ok=not self._faults,
            events=len(self._leaves),
            faults=self._faults[:MOST_FAULTS],
            sealed=self._seal is not None,
            seal=particulars.seal if particulars else None,
            disclosed=len(self._disclosed),
            withheld=len(self._referred - self._disclosed),
            format=particulars.format if particulars else None,
            copies=len(particulars.files.copies) if particulars and particulars.files else 0,
        )

    def _fault(self, what: str, *where: str) -> None:
        self._faults.append(Fault(what=what, where=[each.encode(errors="replace").decode() for each in where]))

    def _read(self, name: str) -> bytes:
        with self._files.open(name) as file:
            return file.read(LONGEST)

    def _check_manifests(self) -> None:
        if self._read("bagit.txt").split()[:1] != DECLARATION.encode().split()[:1]:
            self._fault("It does not declare a BagIt bag.", "bagit.txt")
        for manifest, due in ((MANIFEST, self._payload), (TAG_MANIFEST, set(TAG_FILES))):
            lines = re.findall(r"^(\w+)[ \t]+\*?(.+?)\r?$", self._read(manifest).decode(errors="replace"), re.MULTILINE)
            for digest, name in lines:
                if name not in self._hashes:
                    self._fault("It is missing.", name)
                elif self._hashes[name] != digest.lower():
                    self._fault(f"It differs from what {manifest} says.", name)
            for name in sorted(due - {name for _, name in lines}):
                self._fault(f"It is not in {manifest}.", name)
        for name in sorted(self._hashes.keys() - self._payload - set(TAG_FILES)):
            if not re.fullmatch(r"(tag)?manifest-\w+\.txt", name):
                self._fault("It does not belong to the bag.", name)

    def _lines(self) -> Iterator[bytes]:
        with self._files.open(f"data/{EVENTS}") as file:
            while line := file.readline(LONGEST):
                yield line

    def _check_events(self) -> None:
        head, seen = Head(""), set[str]()
        for number, written in enumerate(self._lines(), start=1):
            where = [f"data/{EVENTS}", f"line {number}"]
            try:
                (recorded, values), leaf = read_event_line(written)
                referred, previous = set(words_in(recorded.event)), recorded.envelope["previous"]
                where.append(recorded.stream.replace("-", " ", 1))
            except _UNREADABLE:
                self._fault("It is not an event as Custode writes one.", *where)
                if len(self._faults) >= MOST_FAULTS:
                    return
                continue
            if recorded.stream != head.stream:
                head = Head(recorded.stream)
                if head.stream in seen:
                    self._fault("Its stream's events do not stand together.", *where)
                seen.add(head.stream)
            follows = recorded.position == head.position + 1
            may_skip = streams.kind_of(head.stream) in ("entry", "person") and recorded.position > head.position
            if not is_intact(recorded.stored):
                self._fault(f"Event {recorded.position} has been changed.", *where)
            elif previous != head.digest if follows else not may_skip:
                self._fault(f"Event {recorded.position} does not follow from the one before it.", *where)
            for kept in values:
                if len(kept.salt) != SALT_BYTES or reference(kept.salt, kept.value) != kept.words:
                    self._fault(f"A text has been changed, {kept.words}.", *where)
                elif kept.words not in referred:
                    self._fault(f"It gives a text that its event does not refer to, {kept.words}.", *where)
                self._disclosed.add(kept.words)
            head = recorded.head
            self._referred |= referred
            self._leaves.append(Subtree(leaf, leaf + 1, leaf_hash(recorded.stored)))

    def _particulars(self) -> Particulars | None:
        with suppress(*_UNREADABLE):
            particulars = Particulars.model_validate_json(written := self._read(f"data/{PARTICULARS}"))
            given = json.loads(written, object_pairs_hook=without_repeats)
            if given == particulars.model_dump(mode="json", exclude_unset=True):
                return particulars
        self._fault(
            "It is not as `custode-bag/1` or `custode-bag/2` has it. A newer Custode may read it.",
            f"data/{PARTICULARS}",
        )
        return None

    def _check_proof(self, particulars: Particulars) -> None:
        try:
            proof = json.loads(self._read(f"data/{PROOF}"), object_pairs_hook=without_repeats)
            stated = Seal.read(proof.pop("seal"))
            beside = [Subtree(start, end, bytes.fromhex(root)) for start, end, root in proof.pop("subtrees")]
            found = seal_from([*self._leaves, *beside], stated.size)
            if proof:
                raise ValueError("it holds more than a proof")
        except _UNREADABLE:
            return self._fault("It is not a proof as Custode writes one.", f"data/{PROOF}")
        if found != stated or particulars.seal != str(stated) or any(len(each.root) != 32 for each in beside):
            self._fault("The events and the proof do not give the seal that the bag states.", f"data/{PROOF}")
        elif self._seal and self._seal.size != stated.size:
            self._fault(
                f"The bag was made when the archive had {stated.size:,} events, and this seal is of "
                f"{self._seal.size:,}. Ask the archive for the seal that it had at the export."
            )
        elif self._seal and self._seal != stated:
            self._fault("The events are not among those that were sealed, or the seal is miscopied.")
        return None

    def _check_info(self, statement: Statement, edition: Edition) -> None:
        """A repository may add labels of its own."""
        found = _labelled(self._read("bag-info.txt").decode(errors="replace"))
        for label, texts in _labelled(bag_info(statement, edition, 0, 0)).items():
            if label not in _REPACKED and found.get(label) != texts:
                self._fault(f"Its {label} is not what data/{PARTICULARS} gives.", "bag-info.txt")

    def _evidence(self, edition: Edition) -> Iterator[Disclosed]:
        for number, written in enumerate(self._lines(), start=1):
            line, _ = read_event_line(written)
            if not edition.can_show(line.recorded):
                self._fault(_BEYOND_EDITION, f"data/{EVENTS}", f"line {number}")
            yield line

    def _check_files(self, particulars: Particulars, edition: Edition) -> None:
        if edition.cut("export", given := particulars.model_dump(mode="json", exclude_unset=True)) != given:
            self._fault(_BEYOND_EDITION, f"data/{PARTICULARS}")
        stated = {field: getattr(particulars, field) for field in Statement.model_fields}
        phrases = read_phrases(self._read(f"data/{WORDING}"))
        own = {"phrases": phrases, "layout": edition, "files": particulars.files or Files()}
        statement = Statement.model_validate(stated | own)
        self._check_info(statement, edition)
        day_of = partial(shifted_day, particulars.day_shifts)
        corpus = statement.corpus(self._evidence(edition), particulars.contents, day_of=day_of)
        media = BagMedia(statement, edition, lambda file: ())
        material = Material(statement, corpus, lambda people: particulars.licences)
        due = {f"data/{each}" for each in EVIDENCE}
        differs = "It is not what the bag's events give."
        try:
            for member in readable_files(material, edition, media):
                due.add(name := f"data/{member.name}")
                found = self._hashes.get(name), self._files.sizes.get(name)
                if found != (member.digest or _digest(member.chunks), member.size):
                    self._fault(differs if name in self._hashes else "It is missing.", name)
        # Events that agree with a made-up seal can still be nonsense.
        except (*_UNREADABLE, AssertionError, StopIteration, RuntimeError):
            return self._fault("Its events do not make up games, entries and recordings.", f"data/{EVENTS}")
        for fault in media.faults():
            self._fault(fault, f"data/{PARTICULARS}")
        if particulars.format != media.format:
            self._fault(f"It says {particulars.format}, but its media make it {media.format}.", f"data/{PARTICULARS}")
        for name in sorted(self._payload - due):
            self._fault("It does not belong to the bag's events.", name)
        return None
