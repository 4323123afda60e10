"""Who sees what is worked out as events arrive. Whatever happens, it must agree with a rebuild and with the gate."""

import random
from contextlib import suppress

import pytest

from archive.erasure import commands as erasure
from archive.erasure import scope
from archive.people.commands import People
from archive.recordings.commands import Recordings
from archive.register import curation, tellings
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from archive.state.items import find_entry, find_recording
from archive.storage import log
from domain.errors import Refusal
from domain.media.description_fields import RecordingChanges
from domain.play.lens import Lens
from domain.privacy import access_rule
from domain.privacy.consent import Audience, ConsentForm
from domain.privacy.levels import LEVELS, OPERATOR
from domain.register.entries import EntryChanges
from domain.register.heritage import Description
from domain.values import VAULT, WITHHELD
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.register.oai_entries import Harvest, offers
from tests import players
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER
from tests.cue_edits import splice
from tests.media import make_media

VIEWERS = [PUBLIC, RESEARCHER, MEMBER, ARCHIVIST]
OPEN = ["public"] * 6 + list(LEVELS)


class Life:
    """Every kind of thing that an association does to its archive. It never reads the projections."""

    def __init__(self, ours, chance):
        self.ours, self.archive, self.chance, self.pick = ours, ours.archive, chance, chance.choice
        self.games = [ours.add(players.set_up(game, chance), level="public") for game in ("ocanto", "quella_volta")]
        self.sound, self.entries = make_media("wav", seconds=0.1), Entries(ours.archive, OPERATOR)
        for person in self.all("person"):
            self.consent(person)
        for step in (self.play, self.play, self.play, self.sheet, self.enter, self.attach):
            with suppress(Refusal):
                step()

    def all(self, kind):
        rows = self.ours.sql("SELECT DISTINCT originator_id FROM stored_events ORDER BY 1")
        return [stream[len(kind) + 1 :] for (stream,) in rows if stream.startswith(kind) and len(stream) > 36]

    def some(self, kind, count=1):
        return [self.pick(self.all(kind) or ["none"]) for _ in range(count)]

    def told(self):
        play = self.archive.plays.find(game := self.pick(self.games)).play
        return game, self.pick([step.move for step in play.steps if step.telling] or [0])

    def text(self):
        return players.sentence(self.chance, 3)

    def cues(self):
        voices = self.chance.choices(["", "", "<v Ida>"], k=self.chance.randint(1, 3))
        return "WEBVTT\n\n" + "".join(f"00:00.000 --> 00:00.050\n{voice}{self.text()}\n\n" for voice in voices)

    def play(self):
        state = self.ours.state(game := self.pick(self.games))
        for _ in range(6):
            if state["status"] == "playing":
                state = self.ours.move(game, players.next_move(state, self.chance, mishaps=0.15))

    def retract(self):
        game = self.pick(self.games)
        self.ours.move(game, {"move": "retract", "to": self.chance.randint(0, self.ours.state(game)["move"])})

    def reinstate(self):
        play = self.archive.plays.find(game := self.pick(self.games)).play
        moves = [step.move for step in play.steps if step.telling] + [move for move, _ in play.entries]
        curation.reinstate(self.archive, game, self.pick([m for m in moves if not play.stands(m)] or [0]), OPERATOR)

    def reword(self):
        tellings.reword(self.archive, OPERATOR, *self.told(), self.text())

    def enter(self):
        self.ours.enter(self.text(), keepers=self.some("person", self.pick([0, 1, 2])), level=self.pick(OPEN))

    def sheet(self):
        def progress(_):
            self.ours.custode.projector.catch_up()
            if self.chance.random() < 0.3:
                raise Refusal("It is broken off.")

        rows = f"titolo;custode\n{self.text()};Rosa\n{self.text()};\n"
        self.ours.import_sheet(rows, level="public", progress=progress)

    def withdraw_sheet(self):
        withdraw_import(self.archive, OPERATOR, *self.some("import"))

    def correct(self):
        changes = [{"keepers": self.some("person")}, {"nature": "invented"}, {"nature": "memory", "text": self.text()}]
        self.entries.correct(*self.some("entry"), EntryChanges.model_validate(self.pick(changes)))

    def withdraw(self):
        self.pick([self.entries.withdraw, self.entries.restore])(*self.some("entry"))

    def merge_entries(self):
        self.entries.merge(*self.some("entry"), self.some("entry"))

    def merge_people(self):
        People(self.archive, OPERATOR).merge(*self.some("person"), self.some("person"))

    def consent(self, person=None):
        terms = {"words": self.pick(OPEN), "voice": self.pick(OPEN), "embargo": self.pick([None] * 5 + ["2999-01-01"])}
        People(self.archive, OPERATOR).record_consent(person or self.some("person")[0], ConsentForm(**terms))

    def level(self):
        (owner,) = self.some(self.pick(["game", "entry", "recording"]))
        self.ours.set_level(owner, self.pick(OPEN), parts=self.pick([False, True]))

    def attach(self):
        game, move = self.told()
        place = self.pick([{"game": game}, {"game": game, "move": move}, {}, *[{"entry": self.some("entry")[0]}] * 2])
        name = self.pick([None, self.text()])
        self.ours.attach(self.sound, self.cues(), level=self.pick(OPEN), file_name=name, **place)

    def describe(self):
        changes = [{"title": self.text()}, {"title": None}, {"place": self.text()}, {"entry": self.some("entry")[0]}]
        changes += [{"title": self.text(), "date": "1950"}, {"speakers": self.some("person")}]
        Recordings(self.archive, OPERATOR).change(*self.some("recording"), RecordingChanges(**self.pick(changes)))

    def transcribe(self):
        Recordings(self.archive, OPERATOR).set_transcript(
            *self.some("recording"), read_transcript(self.cues().encode())
        )

    def correct_cue(self):
        Recordings(self.archive, OPERATOR).correct_cue(*self.some("recording"), 1, self.text())

    def edit_cues(self):
        (recording,), start = self.some("recording"), self.chance.randint(0, 2)
        texts = [self.text() for _ in range(self.chance.randint(0, 3))]
        how = self.pick([{}, {"rewrite": True}, {"state": "drafted"}, {"translation": self.text()}, {"timed": False}])
        splice(self.archive, recording, start, start + self.chance.randint(0, 2), *texts, **how)

    def erase(self):
        kind = self.pick(["person", "entry", "recording", "text", "text"])
        digests = self.ours.sql("SELECT digest FROM vault WHERE kind = 'words' ORDER BY 1") or [("",)]
        target = VAULT + self.pick(digests)[0] if kind == "text" else self.some(kind)[0]
        erasure.erase(self.archive, OPERATOR, lambda: getattr(scope, f"with_{kind}")(self.archive, target))

    def go_on(self):
        names = """play play play retract reinstate reinstate reword enter sheet withdraw_sheet correct correct withdraw
            merge_entries merge_people consent consent consent level attach attach transcribe correct_cue erase
            describe describe describe edit_cues edit_cues edit_cues edit_cues"""
        with suppress(Refusal):
            getattr(self, self.pick(names.split()))()


def tables_of(ours):
    with ours.custode.projector.reading() as tables:
        selects = ("#shown", "#tallies WHERE items != 0", "#speakers", "#facets", "#offers", "#passages")
        seams = sorted(tables.run(f"SELECT {tables.database.text_index.key} FROM #seams"))
        return [*(sorted(tables.run(f"SELECT * FROM {each}"), key=str) for each in selects), seams]


def readable(ours, viewer):
    """The items that the gate and the games' own histories let a viewer read."""
    with ours.custode.projector.reading() as tables:
        select = "SELECT id, kind, game, description FROM #items JOIN #descriptions ON item = key"
        rows = tables.run(f"{select} WHERE kind != 'recording'")
    gate, found = ours.archive.gate(viewer), set()
    for item, kind, game, description in rows:
        read = Lens(ours.archive.plays.find(game).play, gate).read if game and kind != "passage" else gate.read
        if any(map(read, Description.model_validate_json(description).texts())):
            found.add(item)
    return found | {each.id for each in recordings(ours) if gate.read(each.description.title or WITHHELD)}


def recordings(ours):
    with ours.custode.projector.reading() as tables:
        return [
            find_recording(ours.archive.log, each).recording for (each,) in tables.run("SELECT id FROM #recordings")
        ]


def check_against_the_gate(ours):
    harvested = {offer.id for offer in offers(ours.custode.projector, Harvest(), 10_000) if offer.fields}
    assert harvested == {hit["id"] for hit in ours.search("", PUBLIC, "entry")}
    for viewer in VIEWERS:
        listed, withdrawn = ours.search("", viewer), ours.results("", viewer, withdrawn=True)
        hits = {hit["id"] for hit in listed} | {hit.id for hit in withdrawn.items}
        allowed = readable(ours, viewer)
        assert (len(hits), hits - allowed) == (len(listed) + withdrawn.total, set())
        assert all(find_entry(ours.archive.log, each).entry.merged_into for each in allowed - hits)
        assert ours.results("-introvabile", viewer, Page(0)).total == len(listed)
        gate = ours.archive.gate(viewer)
        files = [*ours.search("", viewer, "recording"), *ours.search("", viewer, "recording", withdrawn=True)]
        assert {hit["id"] for hit in files} == {
            each.id for each in recordings(ours) if any(map(gate.read, [each.file, *each.said]))
        }
        assert ours.search("", viewer, "passage", nature="invented") == [
            hit for hit in listed if (hit["kind"], hit["nature"]) == ("passage", "invented")
        ]


@pytest.mark.parametrize("new_settings", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)], indirect=True)
@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 30))])
def test_whatever_happens_search_agrees_with_the_gate_and_with_a_rebuild(ours, monkeypatch, seed):
    life = Life(ours, chance := random.Random(seed))
    for _ in range(3):
        for _ in range(30):
            life.go_on()
            if chance.random() < 0.4:
                ours.custode.projector.catch_up()
        check_against_the_gate(ours)
    live = tables_of(ours)

    monkeypatch.setattr(log, "BATCH", chance.choice([40, 1000]))
    ours.custode.projector.rebuild()

    assert tables_of(ours) == live
    assert all(live)


def test_a_change_to_the_one_rule_reaches_the_gate_the_search_and_the_harvest(ours, monkeypatch):
    def open_to_all(facts):
        return Audience("public")

    monkeypatch.setattr(access_rule.audience, "__code__", open_to_all.__code__)
    entry = ours.enter("Il lavatoio", keepers=["Rosa"], level="public")

    assert ours.titles("lavatoio", PUBLIC) == ["Il lavatoio"]
    assert ours.sql("SELECT opens FROM p1_offers WHERE id = ?", entry) == [("",)]
