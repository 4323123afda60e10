"""Who may have each planted word, as the manual has it. It imports nothing of Custode's, so it cannot share a fault."""

from dataclasses import dataclass, field
from datetime import date

LEVELS = ("public", "researchers", "members", "archivists")
PUBLIC, RESEARCHERS, MEMBERS, ARCHIVISTS, NOBODY = range(5)
"""A word's reach is the most open of these that may have it."""

TIMED = ("cue", "chapter")
"""The fields that stand at one second of a recording."""

thing = dataclass(eq=False, repr=False)


class Known:
    def __repr__(self):
        return f"{type(self).__name__.lower()} {self.id[-6:]}"


@dataclass
class Noted:
    """One of a person's details, or their pseudonym."""

    word: str
    field: str
    current: bool = True


@thing
class Person(Known):
    id: str
    name: str
    words: int = MEMBERS
    voice: int = MEMBERS
    named: bool = False
    embargo: date = date.min
    erased: bool = False
    merged_into: "Person | None" = None
    described: bool = False
    noted: list = field(default_factory=list)

    @property
    def now(self):
        return self.merged_into.now if self.merged_into else self


def among(person, people):
    return person.now in [each.now for each in people]


@thing
class Said:
    """One text or file, in one place."""

    word: str
    owner: "Telling | Entry | File"
    field: str
    """An entry's field; or `told`, `element`, `cue`, `chapter`, `file` or a file's `name`."""
    speakers: list | None = None
    """None for as long as it follows its owner's."""
    second: int | None = None
    current: bool = True
    erased: bool = False
    cap: int = PUBLIC
    """It goes no further than this, whatever is opened."""
    sure: int = PUBLIC
    """Custode may keep it as close as this, and still be right."""

    def __repr__(self):
        return f"{'' if self.current else 'replaced '}{self.field} {self.word} of {self.owner}"

    @property
    def whose(self):
        return self.owner.speakers if self.speakers is None else self.speakers


@thing
class Closure:
    story: str
    narrator: Person
    seconds: range | None = None


@thing
class Game(Known):
    id: str
    level: int
    players: list
    moves: int
    stands_to: int
    world: str | None = None
    reinstated: set = field(default_factory=set)
    most_open: int = ARCHIVISTS

    def retracts(self, move):
        return move > self.stands_to and move not in self.reinstated


@thing
class Telling(Known):
    """One wording. Those of a blunted sentence share an id."""

    id: str
    game: Game
    move: int
    speakers: list
    stretches: dict = field(default_factory=dict)
    closures: list = field(default_factory=list)

    @property
    def level(self):
        return self.game.level

    @property
    def taken_back(self):
        return self.game.retracts(self.move)

    @property
    def holds_back(self):
        """Its stretches go no further than this. A game that was never opened does not count as closed."""
        if self.taken_back or self.level == ARCHIVISTS:
            return ARCHIVISTS
        return self.level if self.level > self.game.most_open else PUBLIC


@thing
class Entry(Known):
    id: str
    level: int
    speakers: list
    game: Game | None = None
    move: int | None = None
    source: Telling | None = None
    batch: str | None = None
    withdrawn: bool = False
    import_withdrawn: bool = False
    merged_into: "Entry | None" = None
    versions: int = 1
    closures: list = field(default_factory=list)

    @property
    def taken_back(self):
        return self.withdrawn or self.import_withdrawn or bool(self.game and self.game.retracts(self.move))


@thing
class File(Known):
    id: str
    level: int
    place: Game | Telling | Entry
    own: list
    inherited: list | None
    """Its entry's keepers, for as long as it follows them."""
    is_sound: bool
    holds_nobody: bool = False
    erased_seconds: set = field(default_factory=set)
    closures: list = field(default_factory=list)
    closed: dict = field(default_factory=dict)
    """The level that an archivist gave to each range of seconds."""
    withheld: dict = field(default_factory=dict)
    """For each telling that holds its stretches back, the seconds to which it has pointed meanwhile."""
    erased: list = field(default_factory=list)
    waiting: list = field(default_factory=list)
    cut: set = field(default_factory=set)
    clips: dict = field(default_factory=dict)

    def closed_to(self, second):
        levels = [level for seconds, level in self.closed.items() if second in seconds]
        levels += [telling.holds_back for telling, seconds in self.withheld.items() if second in seconds]
        levels += [ARCHIVISTS for each in self.closures if second in (each.seconds or ())]
        return max(levels, default=PUBLIC)

    def sound_reach(self, second):
        if second in self.cut:
            return NOBODY
        return ARCHIVISTS if any(second in each for each in self.waiting) else self.closed_to(second)

    @property
    def original_reach(self):
        """It goes only to whoever may hear all that is left in it."""
        return max((self.sound_reach(each) for each in range(4) if each not in self.cut), default=PUBLIC)

    def erase(self, seconds):
        self.erased_seconds.update(seconds)
        self.waiting += [seconds] * (seconds not in self.erased)
        self.erased.append(seconds)

    @property
    def speakers(self):
        return [*self.own, *(self.inherited or ())]

    @property
    def taken_back(self):
        return not isinstance(self.place, Game) and self.place.taken_back


class Model:
    def __init__(self, today):
        self.today = today
        self.people, self.games, self.tellings, self.entries, self.files, self.said = [], [], [], [], [], []

    # Who may have what

    def reach(self, said, *, whole=True):
        """A file's word is in its original. Unless `whole`, this is about any copy of it."""
        if said.erased:
            return NOBODY
        if said.owner.taken_back or any(self._closes(each, said) for each in said.owner.closures):
            return ARCHIVISTS
        people = [each.now for each in said.whose]
        consents = [self._allows(each, each.voice if said.field == "file" else each.words) for each in people]
        stretch = said.owner.closed_to(said.second) if said.field in TIMED else PUBLIC
        original = said.owner.original_reach if said.field == "file" and whole else PUBLIC
        return max(said.owner.level, said.cap, stretch, original, *consents, *self._in_its_place(said))

    def _in_its_place(self, said):
        """A replaced cue goes no further than today's words at its time."""
        today = self.texts(said.owner, "cue", current=True) if said.field == "cue" and not said.current else ()
        return [self.reach(each) for each in today if each.second == said.second]

    def clip_reach(self, file, telling):
        people = [each.now for each in telling.speakers]
        if any(each.erased for each in people):
            return NOBODY
        wholly = (each for each in file.closures if not each.seconds)
        closed = file.taken_back or any(each.story != file.id or among(each.narrator, people) for each in wholly)
        loudest = min(map(file.sound_reach, file.clips[telling]))
        consents = [self._allows(each, each.voice) for each in people]
        return max(ARCHIVISTS * closed, file.level, telling.level, loudest, *consents)

    def name_reach(self, person):
        return NOBODY if person.now.erased else self._allows(person.now, PUBLIC if person.now.named else MEMBERS)

    def noted_reach(self, person, noted):
        if person.now.erased or not noted.current:
            return NOBODY if person.now.erased else ARCHIVISTS
        if noted.field == "pseudonym":
            return PUBLIC
        leaves = person.described and (person.named or noted.field == "home_area")
        return self._allows(person, max(person.words, PUBLIC if leaves else MEMBERS))

    def reaches(self):
        """Of every planted word. One that stands in two places goes as far as either does."""
        reaches = {each.name: self.name_reach(each) for each in self.people}
        for person, noted in ((one, each) for one in self.people for each in one.noted):
            reaches[noted.word] = min(self.noted_reach(person, noted), reaches.get(noted.word, NOBODY))
        for said in self.said:
            reaches[said.word] = min(self.reach(said), reaches.get(said.word, NOBODY))
        return reaches

    def owed(self, level):
        """What a viewer of this level must be able to find."""
        return [each for each in self.said if max(self.reach(each), each.sure) <= level]

    def _allows(self, person, level):
        return ARCHIVISTS if person.erased else max(level, MEMBERS if self.today < person.embargo else PUBLIC)

    def _closes(self, closure, said):
        if closure.seconds:
            return False
        if said.field != "cue":
            return True
        return closure.story != said.owner.id or said.speakers is None or among(closure.narrator, said.speakers)

    def settle(self):
        """After each step. A replaced wording that was ever closed need not open again."""
        for game in self.games:
            game.most_open = min(game.most_open, game.level)
        for telling, file in ((each, file) for each in self.tellings for file in each.stretches):
            earlier = file.withheld.pop(telling, ())
            if telling.holds_back:
                file.withheld[telling] = {*earlier, *telling.stretches[file]}
        for said in self.said:
            if not said.current:
                said.sure = max(said.sure, self.reach(said))

    # What belongs to what

    def texts(self, owner, *fields, current=None):
        texts = (each for each in self.said if each.owner is owner and not each.erased)
        return [each for each in texts if current in (None, each.current) and (not fields or each.field in fields)]

    def standing(self, things):
        return [each for each in things if self.texts(each, "title", "told", "file", current=True)]

    def living(self):
        return [each for each in self.people if each.now is each and not each.erased]

    def survivor(self, entry):
        """A duplicate stands on its own again once its survivor goes with a keeper or an import."""
        kept = entry.merged_into
        return kept if kept and self.standing([kept]) and not kept.import_withdrawn else None

    def wordings(self, telling):
        return [each for each in self.tellings if each.id == telling.id]

    def with_parts(self, whole):
        wholes = self.wordings(whole) if isinstance(whole, Telling) else [whole]
        for one in wholes:
            parts = [each for each in self.tellings if each.game is one]
            parts += [each for each in self.entries if one in (each.game, each.source, self.survivor(each))]
            parts += [each for each in self.files if each.place is one]
            wholes += [each for each in parts if each not in wholes]
        return wholes

    # What the commands do

    def say(self, owner, **texts):
        self.said += [Said(word, owner, name) for name, word in texts.items()]

    def add_file(self, identifier, word, place, named, level, *, is_sound):
        file = File(identifier, level, place, [], None, is_sound)
        if named or not isinstance(place, Entry):
            file.own = list(named or (place.players if isinstance(place, Game) else place.speakers))
        else:
            file.inherited = self._keepers_for_files(place)
        file.closures = [] if isinstance(place, Game) else list(place.closures)
        self.files.append(file)
        self.say(file, file=word)
        return file

    def _keepers_for_files(self, entry):
        return list(entry.speakers or (self.survivor(entry) or entry).speakers)

    def _following(self, entry):
        entries = [entry, *(each for each in self.entries if self.survivor(each) is entry and not each.speakers)]
        return [each for each in self.files if each.place in entries and each.inherited is not None]

    def transcribe(self, file, cues):
        """Each cue is a word and its speaker, or None, and lasts a second."""
        for old in self.texts(file, "cue", current=True):
            old.current, old.cap = False, self.reach(old)
        file.own += [speaker for _, speaker in cues if speaker]
        for second, (word, speaker) in enumerate(cues):
            self.said.append(cue := Said(word, file, "cue", speaker and [speaker], second))
            cue.cap = ARCHIVISTS if second in file.erased_seconds else PUBLIC
            cue.sure = ARCHIVISTS if any(each.now.erased for each in cue.whose) else PUBLIC

    def correct_cue(self, old, word):
        """An archivist who rewrites a cue in an erased stretch has looked at it, so it may be open."""
        old.current, old.cap = False, self.reach(old)
        sure = ARCHIVISTS if old.second in old.owner.erased_seconds else PUBLIC
        self.said.append(Said(word, old.owner, "cue", old.speakers, old.second, sure=sure))

    def set_speakers(self, file, people):
        """Those whom its transcript names stay. Returns whether the archivist left out a teller of a stretch."""
        labels = [each for cue in self.texts(file, "cue", current=True) for each in cue.speakers or ()]
        tellers = [each for told in self.tellings if file in told.stretches for each in told.speakers]
        tellers = [each for each in tellers if not each.now.erased]
        file.own = [*(tellers if people is None else people), *labels]
        file.inherited = self._keepers_for_files(file.place) if people is None else None
        file.holds_nobody = people is not None and not file.own
        return not all(among(each, file.speakers) for each in tellers)

    def point(self, telling, file, seconds):
        if telling.stretches.get(file) != seconds:
            file.clips.pop(telling, None)
        telling.stretches[file] = seconds
        file.own += telling.speakers
        file.closures += [Closure(each.story, each.narrator, seconds) for each in telling.closures]

    def correct(self, entry, texts, keepers=None, *, hide=False, files_stay=False):
        """A text is a new word, or an earlier wording of the entry that comes back."""
        for name, text in texts.items():
            for old in self.texts(entry, name, current=True):
                old.current, old.cap, old.speakers = False, self.reach(old), list(entry.speakers)
            if isinstance(text, Said):
                text.current, text.cap, text.sure, text.speakers = True, PUBLIC, PUBLIC, None
            elif text:
                self.say(entry, **{name: text})
        if keepers is not None:
            self._change_keepers(entry, [*keepers, *(entry.source.speakers if entry.source else ())], files_stay)
        for old in self.texts(entry, current=False):
            old.speakers += entry.speakers
            old.cap = ARCHIVISTS if hide else old.cap
        entry.versions += 1

    def _change_keepers(self, entry, keepers, files_stay):
        if {each.now for each in keepers} == {each.now for each in entry.speakers}:
            return
        entry.speakers = keepers
        for file in self._following(entry):
            if files_stay and file.speakers:
                file.own, file.inherited = file.speakers, None
            else:
                file.inherited = list(keepers)

    def reword(self, telling, word):
        earlier = {each.word for each in self.texts(telling, "told")}
        for old in self.texts(telling, "told"):
            old.current, old.cap = False, ARCHIVISTS
        self.say(telling, told=word)
        for copy in (each for each in self.entries if each.source is telling):
            for old in (each for each in self.texts(copy) if each.word in earlier):
                if old.current:
                    self.correct(copy, {old.field: word})
                old.cap = ARCHIVISTS

    def set_level(self, whole, level, *, parts):
        for each in self.with_parts(whole) if parts else [whole]:
            if isinstance(each, Entry | File) and level < each.level:
                self._cap_past(each, each.level)
            if not isinstance(each, Telling):
                each.level = level

    def restore(self, entry):
        entry.withdrawn = False
        for each in (entry, *(file for file in self.files if file.place is entry)):
            self._cap_past(each, ARCHIVISTS)

    def _cap_past(self, entry, level):
        for old in self.texts(entry, current=False):
            old.cap = max(old.cap, level)

    def merge_entries(self, survivor, duplicate):
        survivor.merged_into = None
        for each in self.with_parts(duplicate):
            each.closures += survivor.closures
            if isinstance(each, Entry):
                each.merged_into = survivor
        for file in self._following(survivor) if survivor.speakers else ():
            file.inherited = list(survivor.speakers)

    def merge_people(self, survivor, other):
        survivor.words, survivor.voice = max(survivor.words, other.words), max(survivor.voice, other.voice)
        survivor.named, survivor.embargo = survivor.named and other.named, max(survivor.embargo, other.embargo)
        other.merged_into = survivor
        survivor.described &= other.described
        taken = {each.field for each in survivor.noted if each.current}
        for noted in other.noted:
            survivor.noted += [Noted(noted.word, noted.field)] * (noted.current and noted.field not in taken)
            noted.current = False

    def close(self, story, narrator):
        for each in self.with_parts(story):
            each.closures.append(Closure(story.id, narrator))
            for file, seconds in each.stretches.items() if isinstance(each, Telling) else ():
                file.closures.append(Closure(story.id, narrator, seconds))

    def reopen(self, story, narrator):
        for one in (*self.tellings, *self.entries, *self.files):
            one.closures = [each for each in one.closures if (each.story, each.narrator.now) != (story.id, narrator)]

    # Each erasure returns the words that its preview must list

    def erase_person(self, person):
        going = [each for each in self.said if not each.erased and among(person, each.whose)]
        heard_in = [each.owner for each in going if isinstance(each.owner, File)]
        going += [old for file in heard_in for old in self.texts(file, "cue", current=False)]
        told = {each.id for each in self.tellings if among(person, each.speakers)}
        going += self._passages([each for each in self.tellings if each.id in told])
        person.erased = True
        return self._erase(going) | {each.name for each in self.people if each.now is person} | self.noted_of(person)

    def noted_of(self, person):
        return {noted.word for each in self.people if each.now is person for noted in each.noted}

    def erase_whole(self, whole):
        parts = self.with_parts(whole)
        going = [said for each in parts for said in self.texts(each)]
        return self._erase(going + self._passages([each for each in parts if isinstance(each, Telling)]))

    def erase_passage(self, cue):
        cue.owner.erase(range(cue.second, cue.second + 1))
        chapters = [each for each in self.texts(cue.owner, "chapter") if each.second == cue.second or not each.current]
        return self._erase([cue, *self.texts(cue.owner, "cue", current=False), *chapters])

    def erase_wording(self, said):
        return self.erase_whole(said.owner) if said.current else self._erase([said])

    def cut(self, file, seconds, settles):
        file.erased.append(seconds)
        file.erased_seconds.update(seconds)
        file.waiting = [each for each in file.waiting if each != settles]
        file.cut.update(seconds)
        return self._erase(self._heard_in(file, seconds))

    def _passages(self, tellings):
        going = []
        for file, seconds in (each for telling in tellings for each in telling.stretches.items()):
            file.erase(seconds)
            going += self._heard_in(file, seconds)
        return going

    def _heard_in(self, file, seconds):
        file.clips = {telling: own for telling, own in file.clips.items() if not set(own) <= set(seconds)}
        return [each for each in self.texts(file, *TIMED) if each.second in seconds or not each.current]

    def _erase(self, going):
        for said in going:
            said.erased = True
        return {said.word for said in going}
