"""Plays the steps in any order, and holds the ways out against the model.

After each step the public and one other viewer take the cheap ways, and one viewer takes one costly way. Every few
steps, one person opens their own page and is handed their dossier. In a thorough run, one viewer in turn takes
every way after each step, and one person their own. Now and then an earlier backup is restored beside the run.

Nobody may get more than the model allows, nor less. An erasure must take just what its preview lists, and leave none
of it in the database's rows or the data folder. A new command needs a `@step` in the file of its subject, and its
meaning in `model.py`; a new way out needs a `@way` in `ways_out.py`. A new export format is looked at by itself.
"""

import random
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, date, datetime, time
from functools import cache, partial

from fastapi.testclient import TestClient
from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from api.wiring import Custode
from archive.integrity.verify import verify
from archive.publishing.identity import set_identity
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from tests.application import application
from tests.association import Association
from tests.consent import browsing as browsing
from tests.consent import chapters as chapters
from tests.consent import collected as collected
from tests.consent import commands, descriptions, stretches
from tests.consent import concordances as concordances
from tests.consent import drafts as drafts
from tests.consent import draws as draws
from tests.consent import edits as edits
from tests.consent import excerpts as excerpts
from tests.consent import places as places
from tests.consent import portraits as portraits
from tests.consent import retellings as retellings
from tests.consent import sheet_updates as sheet_updates
from tests.consent import sites as sites
from tests.consent.model import ARCHIVISTS, LEVELS, MEMBERS, NOBODY, PUBLIC, RESEARCHERS, Model
from tests.consent.own_ways import check_dossier, check_own_page
from tests.consent.planting import Planter
from tests.consent.restores import Drills
from tests.consent.ways_out import WAYS, Visit, stored
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import without_children

OPENING = (
    commands.play_ocanto,
    commands.promote,
    commands.write_entry,
    commands.attach_to_entry,
    descriptions.add_described,
)
ROLES = {RESEARCHERS: "researcher", MEMBERS: "member", ARCHIVISTS: "archivist"}
CHEAP = [name for name, way in WAYS.items() if way.is_cheap]
OWN_EVERY = 4
DRILL_EVERY = 20
OVERTIME = 200
COSTLY = [(name, level) for level in range(len(LEVELS)) for name in WAYS if name not in CHEAP]


class NothingToPick(Exception):
    pass


class ConsentMachine(RuleBasedStateMachine):
    """It has one rule, which deals from a deck: with a rule for each step, Hypothesis would leave half of them out of
    each run. Hypothesis only seeds the choices, of which a run makes more than it can hold."""

    def __init__(self, new_settings, steps, played: Counter, *, thorough=False):
        super().__init__()
        self._new_settings, self._steps_left, self._played = new_settings, steps, played
        self._archives, self._deck, self._picked, self._is_over = ExitStack(), [], [], False
        self._played_here, self._drilled = set(), 0
        self.model, self.planter = Model(date(2031, 1, 1)), Planter()
        self.word, self._is_thorough = self.planter.word, thorough

    @initialize(seed=st.integers(0, 2**32))
    def start(self, seed):
        # Hypothesis first tries nought, whatever its own seed.
        assume(seed)
        self._chance = random.Random(seed)
        self._turn = self.pick(range(len(COSTLY)))
        self._open()
        set_identity(self.ours.archive, OPERATOR, IdentityForm(name="A", contact="a@a.example", identifier="a.example"))
        for _ in range(5):
            commands.consent(self, commands.add_person(self), self.level(), self.level(), named=self.maybe())
        for command in OPENING:
            self._play(command)
        self._drills = Drills(self, self.ours.custode.settings.data.with_suffix(".drills"))
        self._drills.back_up()

    @precondition(lambda self: not self._is_over)
    @rule()
    def step(self):
        self._deck = self._deck or list(commands.DECK)
        if command := self._play_one(self._deck):
            self._deck.remove(command)
        else:
            self._prepare_the_ground()
        self._turn += 1
        self._look(CHEAP, [PUBLIC, 1 + self._turn % ARCHIVISTS])
        if self._is_thorough:
            self._look(WAYS, [self._turn % len(LEVELS)])
        else:
            self._look_by(*COSTLY[self._turn % len(COSTLY)])
        every = 1 if self._is_thorough else OWN_EVERY
        if self._turn % every == 0 and (living := self.model.living()):
            self._look_as(living[self._turn // every % len(living)])
        self._steps_left -= 1
        if self._steps_left % (2 if self._is_thorough else DRILL_EVERY) == 0:
            self._drill()
        if not self._steps_left:
            self._play_what_never_was()
            self._finish()

    @precondition(lambda self: self._is_over)
    @rule()
    def rest(self):
        pass

    def teardown(self):
        self._archives.close()

    def _play_one(self, among):
        untried = list(among)
        while untried:
            untried.remove(command := self.pick(untried))
            if self._play(command):
                return command
        return None

    def _prepare_the_ground(self):
        """What is left of the deck waits for something that only another step can make."""
        self._play_one(commands.DECK)

    def _play_what_never_was(self):
        for _ in range(OVERTIME):
            if not (missing := [each for each in commands.DECK if each not in self._played_here]):
                return
            if self._play_one(missing):
                self._look(CHEAP, [PUBLIC, MEMBERS])
            else:
                self._prepare_the_ground()

    def _play(self, command):
        self._picked = []
        try:
            command(self)
        except NothingToPick:
            return False
        except Exception:
            note(f"failed in {command.__name__} {self._picked}")
            raise
        note(f"{command.__name__} {self._picked}")
        self._played[command.__name__] += 1
        self._played_here.add(command)
        self.model.settle()
        return True

    def _drill(self):
        note("a backup is restored, with its list")
        with Custode(self._new_settings(), clock=self.ours.archive.clock) as aside:
            self._drills.restore(Association(aside), self._drilled)
        self._drilled += 1
        self._drills.back_up()

    def _finish(self):
        """Every way out as things stand. Then all is opened, and each person in turn withdraws and is erased."""
        self._is_over = True
        self._look(WAYS)
        for person in self.model.living():
            self._look_as(person)
        assert verify(self.ours.archive).faults == []
        for command in (commands.open_everything, stretches.open_every_stretch, commands.reopen_everything):
            self._play(command)
            self._look([*CHEAP, "entries", "replays"], [PUBLIC])
        for person in self.model.living():
            note(f"{person} withdraws, and is erased")
            commands.withdraw_consent(self, person)
            self.model.settle()
            self._look(CHEAP, [MEMBERS])
            commands.erase_person(self, person)
        self._look(CHEAP, [PUBLIC, ARCHIVISTS])
        assert verify(self.ours.archive).faults == []

    # Looking

    def _look(self, ways, levels=range(NOBODY)):
        for name in ways:
            for level in levels:
                self._look_by(name, level)

    def _look_by(self, name, level):
        way, visit = WAYS[name], Visit(self.ours, self.model, level, partial(self._client, level))
        found, leaked = self.leaks(visit, list(way.look(visit)))
        assert not leaked, f"{name} gave to {LEVELS[level]}: {self.told(leaked)}"
        missed = [each for each in self.model.owed(level) if each.word not in found and way.gives(visit, each)]
        assert not missed, f"{name} kept from {LEVELS[level]}: {missed}"

    def leaks(self, visit, answers):
        """The words in these answers, and those of them that the viewer may not have."""
        found, level = self._found(answers), visit.level
        leaked = {word for word in found if visit.reaches[word] > level}
        # Whoever hears a silenced copy may know the original's hash, but not have its bytes.
        if heard := leaked & {each.word for each in self.model.said if self.model.reach(each, whole=False) <= level}:
            leaked -= heard.difference(*(self.planter.found_in(each, hashes=False) for each in answers))
        return found, leaked

    def _look_as(self, person):
        archivist, client = self._client(ARCHIVISTS), self._client(PUBLIC)
        token = archivist.post(f"/api/v1/people/{person.id}/links").json()["token"]
        self._drills.links[token] = person
        link = {"Authorization": f"Bearer {token}", "Cookie": f"custode_narrator={token}"}
        check_own_page(self.model, person, self.planter.found_in, partial(client.get, headers=link))
        for format in ("json", "html"):
            dossier = archivist.get(f"/api/v1/people/{person.id}/export", params={"format": format})
            check_dossier(self.model, person, self.planter.found_in(dossier.content))

    def _found(self, answers):
        return set().union(*map(self.planter.found_in, answers))

    def told(self, words):
        names = [f"the name of {each}" for each in self.model.people if each.name in words]
        names += [f"{each} of {person}" for person in self.model.people for each in person.noted if each.word in words]
        return names + [each for each in self.model.said if each.word in words]

    def _open(self):
        def clock():
            return datetime.combine(self.model.today, time(12), UTC)

        self._archives.enter_context(without_children())
        self.ours = ours = Association(self._archives.enter_context(Custode(self._new_settings(), clock=clock)))
        self._client = cache(
            lambda level: TestClient(application(ours.custode), headers=ours.bearer(ROLES[level]) if level else {})
        )

    # For the steps

    def pick(self, among):
        self.require(among)
        picked = self._chance.choice(among)
        self._picked += [] if isinstance(picked, list) else [picked]
        return picked

    def rather(self, likely, among):
        """Mostly one of those that are likelier to show a fault."""
        better = [each for each in among if each in likely]
        return self.pick(better if better and self.pick([True, True, False]) else among)

    def require(self, condition):
        if not condition:
            raise NothingToPick

    def several(self, among, count):
        picked = []
        for _ in range(count):
            picked.append(self.pick([each for each in among if each not in picked]))
        return picked

    def maybe(self):
        return self.pick([False, True])

    def level(self):
        """Mostly open, since what is closed twice over hides a fault."""
        return self.pick([PUBLIC, PUBLIC, PUBLIC, PUBLIC, RESEARCHERS, MEMBERS, MEMBERS, ARCHIVISTS])

    def some_people(self):
        return self.several(self.model.living(), self.pick([0, 1, 1, 2]))

    def erase(self, target, going, *, person=False):
        """The preview, the model and the result must agree."""
        erasure = self.ours.erasure(target, person=person)
        preview = erasure.preview()
        listed = self._found(each.text for each in preview.texts)
        assert listed == going, f"only in the preview: {self.told(listed - going)}; not: {self.told(going - listed)}"
        outcome = erasure.carry_out(preview.fingerprint)
        assert (outcome.erased, outcome.scrubbed) == (len(preview.texts), True)
        left, kept = self._found(stored(self.ours)), {k for k, reach in self.model.reaches().items() if reach < NOBODY}
        assert left == kept, f"still stored: {self.told(left - kept)}; lost: {self.told(kept - left)}"

    def move_house(self):
        """The run goes on in an archive that is restored from a backup."""
        backup = self.ours.custode.settings.data.with_suffix(".backups") / "backup.zip"
        backup.parent.mkdir()
        back_up(self.ours, backup)
        self._archives.close()
        self._open()
        restore_into(self.ours, backup)
