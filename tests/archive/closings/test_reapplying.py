"""Back up, close, restore. The consent state machine plays the orders; these are the cases that it lacks."""

import json
import re
from datetime import timedelta
from typing import get_args

import pytest

from archive.accounts.credentials import Credentials
from archive.accounts.passwords import Door
from archive.accounts.roles import change_account, find_account
from archive.accounts.tokens_and_links import Keys
from archive.closed_values import record
from archive.closings import reapplying
from archive.games.table_device import TableDevice
from archive.integrity.verify import seal, verify
from archive.narrators.answers import Answers, Confirming
from archive.narrators.commands import ask
from archive.narrators.links import issue_link, link_holder, revoke_links
from archive.narrators.stories import Story, close_story, reopen_story
from archive.people.commands import People
from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch
from archive.recordings.transcribers import assign, dismiss
from archive.register.entries import Entries
from archive.state.items import find_recording
from domain.errors import Forbidden, NotFound, Unauthenticated
from domain.media.cues import DraftsReleased, SpeakersDoubted, edit_between
from domain.media.description_fields import RecordingChanges
from domain.privacy.closing_acts import CuesRetimed, Doubted, History
from domain.privacy.levels import OPERATOR, Role, Viewer
from domain.privacy.requests import RequestForm, StoryPlace
from domain.register.entries import EntryChanges
from exchange.backups.erasure_list import FILE_NAME, Lists, erasure_list, lists_in, written
from projections.engine.paging import Page as Paging
from projections.views.narrator_requests import list_requests
from projections.views.recordings import recording_view
from tests.association import MEMBER, PUBLIC, ocanto_record, registers, tale_record, tells
from tests.curator import evening, promote, reword
from tests.editing import Page, member
from tests.exchange.backups.test_zip_backup import back_up, is_empty, restore_into
from tests.jobs import without_children
from tests.media import make_media
from tests.postgres import on_sqlite

PASSWORD = "il pane di segale"
VTT = "WEBVTT\n\n00:00.000 --> 00:01.000\nLa fontana\n\n00:01.000 --> 00:02.000\nIl mulino\n"


@pytest.fixture(autouse=True)
def _in_one_process():
    with without_children():
        yield


class Stick:
    def __init__(self, folder, open_archive):
        self.folder, self._open = folder, open_archive

    def save(self, association, name="old"):
        return back_up(association, self.folder / f"{name}.zip")

    def restore(self, last_used, name="old", **wiring):
        last_used.custode.lists.catch_up(patience=60)
        self.outcome = restore_into(restored := self._open(**wiring), self.folder / f"{name}.zip")
        assert verify(restored.archive).faults == []
        return restored

    def acts(self):
        return [act for each in lists_in(self.folder).histories for act in each.acts]


@pytest.fixture
def stick(tmp_path, open_archive):
    return Stick(tmp_path / "stick", open_archive)


def public_entry(ours, title, keeper="Rosa", **fields):
    entry = ours.enter(title, level="public", keepers=ours.people().get(keeper, [keeper]), **fields)
    ours.consent(keeper, "public", named=True)
    return entry


def public_tape(ours):
    public_entry(ours, "La voce")
    return ours.attach(make_media("wav"), VTT, level="public", speakers=[ours.person("Rosa")])


def correct(ours, entry, **changes):
    Entries(ours.archive, OPERATOR).correct(entry, EntryChanges.model_validate(changes))


def edit(ours, tape, change):
    """As the editor stores it. `change` gives the events, from the recording and a way to keep a text."""
    deposit, (recording, head) = ours.archive.deposit(OPERATOR), find_recording(ours.archive.log, tape)
    events = change(recording, lambda text: deposit.keep(text, "words", head.stream, None, recording.speakers))
    record(commit := ours.archive.commit(OPERATOR, deposit), deposit.gate, head, recording, events)
    ours.archive.log.store(commit)


def first_cue(text=None, **changes):
    def change(recording, keep):
        first, *rest = recording.cues
        return [edit_between(recording.cues, [first.but(**changes, text=keep(text) if text else first.text), *rest])]

    return change


def passages(association, viewer=PUBLIC):
    return [word for word in ("fontana", "mulino") if association.search(word, viewer)]


def test_nothing_that_was_withdrawn_closed_or_revoked_comes_back(ours, stick):
    keys, door = Keys(ours.archive, OPERATOR), Door(ours.archive)
    door.use_link(keys.setup().token, "Lia", PASSWORD)
    sessions = {
        name: door.use_link(keys.invitation("archivist").token, name, PASSWORD) for name in ("Ugo", "Eva", "Teo")
    }
    kept, token, invitation, spent = (
        *(keys.token_for_role("member") for _ in "12"),
        *map(keys.invitation, ["admin"] * 2),
    )
    withdrawn, game = public_entry(ours, "Il pane"), ours.add(ocanto_record(*tells("Il falò")), level="public")
    for title, keeper in (("Il vino", "Nina"), ("Il sale", "Pia"), ("Il miele", "Rosa")):
        public_entry(ours, title, keeper)
    ours.consent("Anna", "public")
    link, seat = issue_link(ours.archive, OPERATOR, ours.person("Rosa")), keys.seat(game, "Anna")
    sealed = stick.save(ours).seal

    ours.consent("Nina", "archivists")
    Entries(ours.archive, OPERATOR).withdraw(withdrawn)
    ours.set_level(game, "archivists")
    ours.erasure(ours.person("Pia")).carry_out()
    for each in (token, invitation, seat):
        keys.revoke(each.id)
    revoke_links(ours.archive, OPERATOR, ours.person("Rosa"))
    door.use_link(spent.token, "Ada", PASSWORD)
    change_account(ours.archive, OPERATOR, "Ugo", disabled=True)
    change_account(ours.archive, OPERATOR, "Eva", role="researcher")
    door.use_link(keys.reset("Teo").token, None, "una parola nuova")
    restored = stick.restore(ours)

    assert [restored.search(viewer=each) for each in (PUBLIC, MEMBER)] == [ours.search(viewer=MEMBER)] * 2
    assert (restored.titles(viewer=PUBLIC), sorted(restored.titles())) == (["Il miele"], ["Il miele", "Il vino"])
    holds = Credentials(restored.archive)
    assert holds.find(kept.token, "token")
    gone = (token, invitation, spent, seat, *sessions.values(), link)
    assert [holds.find(each.token, "token", "invitation", "seat", "session", "narrator") for each in gone] == [None] * 8
    assert find_account(restored.archive, "Eva").role == "researcher"
    for name in ("Ugo", "Teo"):
        with pytest.raises(Unauthenticated):
            Door(restored.archive).sign_in(name, PASSWORD, "here")
    assert Door(restored.archive).sign_in("Lia", PASSWORD, "here")
    assert (stick.outcome.without_password, stick.outcome.known_until) == (["Teo"], ours.archive.clock().date())
    assert verify(restored.archive, sealed).ok
    assert re.findall("Rosa|Nina|Ugo|pane|argon|custode_", (stick.folder / FILE_NAME).read_text()) == []


@on_sqlite
def test_a_restore_opens_nothing_and_applies_nothing_that_its_backup_already_had(ours, stick):
    shut, reopened, earlier = ours.enter("Chiusa"), public_entry(ours, "Riaperta"), public_entry(ours, "Prima")
    account = Credentials(ours.archive).viewer(ours.bearer("member")["Authorization"][7:], "token").account
    for level in ("archivists", "public"):
        ours.set_level(earlier, level)
    stick.save(ours)
    for entry, level in ((shut, "public"), (reopened, "members"), (reopened, "public")):
        ours.set_level(entry, level)
    change_account(ours.archive, OPERATOR, account, role="archivist")

    restored = stick.restore(ours)

    assert (restored.titles(viewer=PUBLIC), find_account(restored.archive, account).role) == (["Prima"], "member")
    assert get_args(Role) == ("researcher", "member", "archivist", "admin"), "a restore takes them as rising"


def test_a_restored_archive_passes_on_the_acts_that_found_nothing_to_close(ours, stick, open_archive, tmp_path):
    first = public_entry(ours, "Prima")
    stick.save(ours, "oldest")
    second, token = public_entry(ours, "Seconda"), Keys(ours.archive, OPERATOR).token_for_role("admin")
    public_entry(ours, "Terza", "Pia")
    back_up(ours, elsewhere := tmp_path / "drawer" / "newer.zip")
    for entry in (first, second):
        Entries(ours.archive, OPERATOR).withdraw(entry)
    ours.erasure(ours.person("Pia")).carry_out()
    Keys(ours.archive, OPERATOR).revoke(token.id)
    restored = stick.restore(ours, "oldest")

    elsewhere.with_name(FILE_NAME).write_bytes(erasure_list(restored.archive))
    restore_into(again := open_archive(), elsewhere)
    Entries(restored.archive, OPERATOR).restore(first)
    stick.save(restored, "latest")

    assert (again.titles(), Credentials(again.archive).find(token.token, "token")) == ([], None)
    assert stick.restore(restored, "latest").titles() == ["Prima"]


@on_sqlite
def test_what_a_restored_archive_erases_is_closed_in_a_newer_backup_of_its_past(ours, stick):
    entry = public_entry(ours, "Prima")
    stick.save(ours)
    correct(ours, entry, title="Seconda")
    stick.save(ours, "newer")
    restored = stick.restore(ours)
    restored.erasure(entry, person=False).carry_out()

    assert stick.restore(restored, "newer").titles(viewer=MEMBER) == []


def test_a_restore_that_fails_while_it_closes_commits_nothing(ours, stick, open_archive, monkeypatch):
    entry = public_entry(ours, "Il pane")
    ours.attach(make_media("wav"), entry=entry)
    stick.save(ours)
    Entries(ours.archive, OPERATOR).withdraw(entry)
    ours.custode.lists.catch_up(patience=60)
    empty, seen = open_archive(), []

    def fail(restored):
        seen.append((restored.log.size(), empty.archive.log.size()))
        raise KeyboardInterrupt

    monkeypatch.setattr(reapplying, "_STEPS", (*reapplying._STEPS, fail))
    with pytest.raises(KeyboardInterrupt):
        restore_into(empty, stick.folder / "old.zip")

    assert (seen, is_empty(empty)) == ([(ours.archive.log.size(), 0)], True)


@on_sqlite
def test_a_keeper_whom_the_backup_lacks_comes_back_nameless_with_their_consent(ours, stick):
    entry = public_entry(ours, "Il pane")
    link = issue_link(ours.archive, OPERATOR, ours.person("Rosa"))
    stick.save(ours)
    correct(ours, entry, keepers=["Tardiva"])
    ours.consent(late := ours.person("Tardiva"), "archivists")

    restored = stick.restore(ours)

    assert (restored.titles(viewer=MEMBER), link_holder(restored.archive, link.token)) == ([], None)
    People(restored.archive, OPERATOR).correct_name(late, "Tardiva")
    restored.consent("Tardiva", "public")
    assert restored.titles(viewer=PUBLIC) == ["Il pane"]


@on_sqlite
def test_a_name_or_a_wording_that_was_corrected_away_stays_away(ours, stick):
    entry = public_entry(ours, "Il pane", text="Lo rubò Gedeone", place="Fornace")
    stick.save(ours)
    correct(ours, entry, text="Lo rubò un tale", hide_earlier=True)
    People(ours.archive, OPERATOR).correct_name(ours.person("Rosa"), "R.")

    restored = stick.restore(ours)

    shown = restored.item(entry, PUBLIC).model_dump_json() + str(restored.search("gedeone", MEMBER))
    assert [word for word in ("Gedeone", "Rosa", "Fornace") if word in shown] == ["Fornace"]
    assert "Gedeone" in restored.item(entry, version=1).model_dump_json()


@on_sqlite
def test_a_recording_closes_with_an_entry_that_the_backup_lacks(ours, stick):
    first, second = public_tape(ours), ours.attach(make_media("wav"), level="public")
    stick.save(ours)
    for tape, title in ((first, "Ritirata"), (second, "Aperta")):
        change = RecordingChanges.model_validate({"entry": public_entry(ours, title)})
        Recordings(ours.archive, OPERATOR).change(tape, change)
    Entries(ours.archive, OPERATOR).withdraw(ours.search("ritirata")[0]["id"])

    restored = stick.restore(ours)

    assert recording_view(restored.archive, PUBLIC, second).audible
    with pytest.raises(NotFound):
        recording_view(restored.archive, MEMBER, first)


@on_sqlite
def test_a_retraction_takes_back_what_the_backup_has_of_it(ours, stick):
    game = ours.add(ocanto_record(registers("Uno"), registers("Due")))
    stick.save(ours)
    for move in (registers("Tre"), {"move": "retract", "to": 1}, registers("Quattro"), {"move": "retract", "to": 4}):
        ours.move(game, move)

    restored = stick.restore(ours)

    assert (restored.titles(viewer=MEMBER), restored.state(game)["move"]) == (["Uno"], 3)


@on_sqlite
def test_the_device_that_lost_a_table_does_not_get_it_back(ours, stick):
    game = ours.add(tale_record())
    account = Credentials(ours.archive).viewer(ours.bearer("member")["Authorization"][7:], "token").account
    first, second = ours.archive.new_id(), ours.archive.new_id()

    def device(association, session):
        play = association.archive.plays.find(game).play
        return TableDevice(association.archive, play, Viewer("members", account=account), session)

    device(ours, first).open()
    stick.save(ours)
    device(ours, second).take_over()

    assert not device(stick.restore(ours), first).is_this


@on_sqlite
@pytest.mark.parametrize(
    ("later", "left"),
    [
        (lambda recording, keep: [SpeakersDoubted(cues=(1,))], ["fontana"]),
        (lambda recording, keep: [DraftsReleased(released=False)], ["mulino"]),
    ],
)
def test_a_doubt_and_a_draft_that_was_taken_back_stay_within_the_association(ours, stick, later, left):
    edit(ours, tape := public_tape(ours), first_cue(state="drafted"))
    edit(ours, tape, lambda recording, keep: [DraftsReleased(released=True)])
    stick.save(ours)
    edit(ours, tape, later)

    restored = stick.restore(ours)

    assert (passages(ours), passages(restored), passages(restored, MEMBER)) == (left, left, ["fontana", "mulino"])


@on_sqlite
def test_saves_in_the_editor_are_no_acts_unless_an_embargo_held_the_old_wording(ours, stick):
    ours.set_level(tape := public_tape(ours), "members")
    sealed, listed = stick.save(ours).seal, stick.acts()
    for number in range(3):
        edit(ours, tape, first_cue(f"La fonte {number}"))
    assert (seal(stick.restore(ours).archive), stick.acts()) == (sealed, listed)

    ours.set_level(tape, "public")
    ours.consent("Rosa", "public", embargo=str(ours.archive.clock().date() + timedelta(days=5)))
    stick.save(ours)
    edit(ours, tape, first_cue("Un posto"))
    then = ours.archive.clock() + timedelta(days=9)
    restored = stick.restore(ours, clock=lambda: then)

    assert (restored.search("fonte", PUBLIC), passages(restored)) == ([], ["mulino"])


@on_sqlite
@pytest.mark.parametrize("closed_first", [True, False])
def test_words_that_were_retimed_into_a_closed_stretch_stay_closed(ours, stick, closed_first):
    tape = public_tape(ours)
    stick.save(ours)
    steps = [
        lambda: close_stretch(ours.archive, OPERATOR, tape, (1000, 2000), "archivists"),
        lambda: edit(ours, tape, first_cue("La fontana vecchia", start_ms=1000, end_ms=1500)),
    ]
    for step in steps if closed_first else steps[::-1]:
        step()

    assert passages(stick.restore(ours), MEMBER) == []


@on_sqlite
def test_a_list_of_many_short_numbers_is_read_back(ours, tmp_path):
    own = {"at": "2031-01-01T12:00:00.000Z", "of": f"recording-{ours.archive.new_id()}"}
    many = (
        Doubted(id="0" * 32, **own, keys=tuple(range(900))),
        CuesRetimed(id="1" * 32, **own, cues=tuple((key, (0, 1)) for key in range(900))),
    )
    for act in many:
        lists = Lists(histories=(History(until="2031-01-01", acts=(act,)),))
        (tmp_path / FILE_NAME).write_bytes(written(lists))

        assert lists_in(tmp_path) == lists


@on_sqlite
def test_the_list_holds_no_hash_of_a_file(ours, stick):
    tape = public_tape(ours)
    stick.save(ours)
    digest = ours.archive.gate(OPERATOR).read(find_recording(ours.archive.log, tape).recording.file).value
    edit(ours, tape, lambda recording, keep: [SpeakersDoubted(cues=None)])
    ours.erasure(tape, person=False).carry_out()

    listed = erasure_list(ours.archive).decode()

    assert ("doubt" in listed, digest in listed, json.loads(listed)["format"]) == (True, False, "custode-erasures/1")


@on_sqlite
def test_a_cue_that_got_another_speaker_and_a_recording_that_was_taken_back_from_a_member_stay_so(ours, stick):
    tape, marta = public_tape(ours), member(ours.archive)
    public_entry(ours, "Un'altra voce", "Ugo")
    assign(ours.archive, OPERATOR, tape, "marta")
    page = Page(ours.archive, tape, marta)
    page.save(*(page.change(place, speaker=ours.person(name)) for place, name in enumerate(["Rosa", "Ugo"])))
    stick.save(ours)
    page.save(page.change(0, speaker="Ugo"))
    dismiss(ours.archive, OPERATOR, tape, "marta")

    restored = stick.restore(ours)

    assert (passages(ours), passages(restored)) == (["fontana", "mulino"], ["mulino"])
    with pytest.raises(Forbidden):
        Page(restored.archive, tape, marta)


def test_a_request_to_erase_or_correct_waits_again_without_its_words(ours, stick):
    held = StoryPlace(kind="entry", id=public_entry(ours, "Il pane"))
    stick.save(ours)
    later, rosa = (
        StoryPlace(kind="entry", id=public_entry(ours, "Dopo")),
        Viewer("public", narrator=ours.person("Rosa")),
    )
    for wish, story in (("erasure", None), ("correction", held), ("erasure", later), ("reopening", held)):
        ask(ours.archive, rosa, RequestForm(wish=wish, story=story and story.id, text="Vi prego"), story)

    # The second reads a list in which the first has put the same requests again.
    for restored in (first := stick.restore(ours), stick.restore(first)):
        waiting = list_requests(restored.archive, OPERATOR, Paging(10)).items
        assert [(each.wish, each.title, each.text) for each in waiting] == [
            ("erasure", None, None),
            ("correction", "Il pane", None),
        ]
    assert "prego" not in (stick.folder / FILE_NAME).read_text()


@on_sqlite
@pytest.mark.parametrize("order", ["close save correct", "save close correct", "save correct"])
def test_reopening_a_story_does_not_open_the_wording_that_a_restore_has_hidden(ours, stick, order):
    game, anna = evening(ours, "La volpe di Gino"), ours.person("Anna")
    entry, untouched = (
        ours.enter(each, text=f"{each} di Ugo", keepers=[anna], level="public") for each in ("Il pane", "Il vino")
    )
    copy, telling = promote(ours, game, "La copia"), ours.search(kind="telling")[0]["id"]
    stories = Story("telling", telling, game), Story("entry", entry), Story("entry", untouched)
    for step in order.split():
        if step == "save":
            stick.save(ours)
        elif step == "close":
            for story in stories:
                close_story(ours.archive, OPERATOR, anna, story)
        else:
            reword(ours, game, "La volpe")
            correct(ours, entry, text="Il pane di un tale", hide_earlier=True)
    restored = stick.restore(ours)

    for story in stories:
        close_story(restored.archive, OPERATOR, anna, story)
        reopen_story(restored.archive, OPERATOR, anna, story)

    shown = str(restored.events(None, PUBLIC))
    assert [each for each in ("Gino", "pane di Ugo", "vino di Ugo", "La copia") if each in shown] == [
        "vino di Ugo",
        "La copia",
    ]
    assert {each["id"] for each in restored.search(viewer=PUBLIC)} == {entry, untouched, copy}


@on_sqlite
def test_a_wish_to_reopen_does_not_wait_again_if_the_story_was_closed_anew(ours, stick):
    places = [StoryPlace(kind="entry", id=public_entry(ours, each)) for each in ("Il pane", "Il vino")]
    rosa, wishes = Viewer("public", narrator=ours.person("Rosa")), []
    for place in places:
        close_story(ours.archive, rosa, rosa.narrator, Story("entry", place.id))
        wishes.append(ask(ours.archive, rosa, RequestForm(wish="reopening", story=place.id), place))
    stick.save(ours)
    Answers(ours.archive, OPERATOR, wishes[0]).confirm(Confirming())
    close_story(ours.archive, rosa, rosa.narrator, Story("entry", places[0].id))

    waiting = list_requests(stick.restore(ours).archive, OPERATOR, Paging(10)).items

    assert [each.title for each in waiting] == ["Il vino"]
