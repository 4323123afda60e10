"""The machine's steps. Each gives one command to Custode, and tells the model of it.

A step first picks what it needs. Where there is nothing to pick, the machine tries another step.
"""

from datetime import date, timedelta

from archive.narrators.stories import Story, close_story, reopen_story
from archive.people.commands import People
from archive.recordings.commands import Recordings
from archive.register import curation, tellings
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from domain.privacy.levels import OPERATOR, Viewer
from exchange.transcripts import read_transcript
from projections.views.recordings import recording_view
from tests import curator
from tests.association import ocanto_record, registers, tale_record, tells
from tests.consent.model import ARCHIVISTS, LEVELS, MEMBERS, Entry, File, Game, Person, Telling, among
from tests.consent.planting import SECONDS

DECK = []
"""The machine plays every step that it can, as often as it stands here, before it starts again."""


def step(times=1):
    def declared(command):
        DECK.extend([command] * times)
        return command

    return declared


def ids(people):
    return [each.id for each in people]


def fields(texts):
    """As a form takes them."""
    return {name: {"Scaffale": text} if name == "extra" else text for name, text in texts.items()}


# People


@step()
def add_person(run):
    name = run.word()
    run.model.people.append(person := Person(People(run.ours.archive, OPERATOR).add(name), name))
    return person


def consent(run, person, words, voice, *, named=True, embargo=None, described=False):
    terms = {"voice": LEVELS[voice], "named": named, "embargo": embargo and str(embargo), "described": described}
    run.ours.consent(person.id, LEVELS[words], **terms)
    person.described = described
    person.words, person.voice, person.named, person.embargo = words, voice, named, embargo or date.min


@step(3)
def record_consent(run):
    embargo = run.pick([None, None, run.model.today + timedelta(days=1)])
    consent(run, run.pick(run.model.living()), run.level(), run.level(), named=run.maybe(), embargo=embargo)


@step()
def let_a_day_pass(run):
    run.model.today += timedelta(days=1)


@step()
def merge_people(run):
    survivor, other = run.several(run.model.living(), 2)
    People(run.ours.archive, OPERATOR).merge(survivor.id, [other.id])
    run.model.merge_people(survivor, other)


# Games


def seated(people):
    return [{"name": each.name, "person": each.id} for each in people]


def add_game(run, record, players, world=None):
    level, moves = run.level(), len(record["moves"])
    # Or it would repeat an earlier game of these players whose words are all erased.
    record = record | {"played_on": str(date(2030, 1, 1) + timedelta(len(run.model.games)))}
    run.model.games.append(game := Game(run.ours.add(record, level=LEVELS[level]), level, players, moves, moves, world))
    return game


def add_telling(run, game, move, speakers, **texts):
    play = run.ours.archive.plays.find(game.id).play
    run.model.tellings.append(telling := Telling(play.steps[move].telling.id(game.id, move), game, move, speakers))
    run.model.say(telling, **texts)


@step()
def play_ocanto(run):
    """Each tells, the second perhaps with help, and then the first registers an entry."""
    players = first, second = run.several(run.model.living(), 2)
    one, two, title, text = (run.word() for _ in range(4))
    helper = {"helper": first.name} if run.maybe() else {}
    moves = [*tells(one, first.name), *tells(two, second.name, **helper), registers(title, first.name, text=text)]
    game = add_game(run, ocanto_record(*moves, players=seated(players)), players)
    add_telling(run, game, 2, [first], told=one)
    add_telling(run, game, 4, players if helper else [second], told=two)
    add_entry(run, {"title": title, "text": text}, game.level, [first], game=game, move=5)


@step()
def play_quella_volta(run):
    """A Lost Story that brings an element in, and a sentence that is blunted."""
    players = first, second, *_ = run.several(run.model.living(), 4)
    story, element, sentence, blunted = (run.word() for _ in range(4))
    record = tale_record(
        {"move": "story", "player": first.name, "text": story, "elements": [{"name": element, "kind": "place"}]},
        {"move": "act", "player": first.name, "action": "plan", "text": sentence},
        {"move": "blunt", "player": second.name, "text": blunted},
        world=f"Mondo{len(run.model.games)}",
    )
    record["players"] = [hero | person for hero, person in zip(record["players"], seated(players), strict=True)]
    game = add_game(run, record, players, record["world"])
    add_telling(run, game, 1, [first], told=story, element=element)
    add_telling(run, game, 2, [first], told=sentence)
    add_telling(run, game, 3, [first, second], told=blunted)


def go_back(run, game, move):
    run.ours.move(game.id, {"move": "retract", "to": move})
    game.stands_to = move


@step()
def retract(run):
    game = run.pick(run.model.games)
    go_back(run, game, run.pick([game.moves - 1, game.moves - 2, game.moves, 0]))


@step()
def reinstate(run):
    item = run.pick([each for each in (*run.model.tellings, *run.model.entries) if each.game and each.taken_back])
    run.require(item.game.retracts(item.move))
    curation.reinstate(run.ours.archive, item.game.id, item.move, OPERATOR)
    item.game.reinstated.add(item.move)


@step(2)
def reword(run):
    copied = [each.source for each in run.model.standing(run.model.entries)]
    telling, word = run.rather(copied, run.model.standing(run.model.tellings)), run.word()
    tellings.reword(run.ours.archive, OPERATOR, telling.game.id, telling.move, word)
    run.model.reword(telling, word)


# Entries


def add_entry(run, texts, level, keepers, identifier=None, **origin):
    identifier = identifier or run.ours.search(f'"{texts["title"]}"')[0]["id"]
    run.model.entries.append(entry := Entry(identifier, level, list(keepers), **origin))
    run.model.say(entry, **texts)


@step(2)
def write_entry(run):
    texts, level, keepers = {each: run.word() for each in ("title", "place", "extra")}, run.level(), run.some_people()
    add_entry(run, texts, level, keepers, run.ours.enter(**fields(texts), keepers=ids(keepers), level=LEVELS[level]))


@step()
def import_sheet(run):
    title, text, level, keepers = run.word(), run.word(), run.level(), run.some_people()
    sheet = f"titolo,testo,custode\n{title},{text},{'|'.join(each.name for each in keepers)}\n"
    batch, *_ = run.ours.import_sheet(sheet, level=LEVELS[level], people={each.name: each.id for each in keepers})
    add_entry(run, {"title": title, "text": text}, level, keepers, batch=batch)


@step()
def withdraw_sheet(run):
    entry = run.pick([each for each in run.model.entries if each.batch and not each.import_withdrawn])
    withdraw_import(run.ours.archive, OPERATOR, entry.batch)
    entry.import_withdrawn = True


@step(2)
def promote(run):
    telling = run.pick([each for each in run.model.standing(run.model.tellings) if not each.taken_back])
    run.require(not telling.closures)
    texts = {"title": run.word(), "text": run.model.texts(telling, "told", current=True)[0].word}
    entry = tellings.promote(run.ours.archive, OPERATOR, telling.game.id, telling.move, texts["title"])
    add_entry(run, texts, telling.level, telling.speakers, entry, source=telling)


def unmerged(run):
    return [each for each in run.model.standing(run.model.entries) if not run.model.survivor(each)]


@step(3)
def correct_entry(run):
    entry, name = run.pick(unmerged(run)), run.pick(["title", "text", "place", "extra"])
    texts = {name: run.word() if name == "title" or run.pick([True, True, False]) else None}
    curator.correct(run.ours, entry.id, **fields(texts))
    run.model.correct(entry, texts)


@step()
def bring_a_wording_back(run):
    old = run.pick([old for each in unmerged(run) for old in run.model.texts(each, current=False)])
    curator.correct(run.ours, old.owner.id, **fields({old.field: old.word}))
    run.model.correct(old.owner, {old.field: old})


@step(3)
def correct_keepers(run):
    following = [each.place for each in run.model.standing(run.model.files) if each.inherited is not None]
    entry, keepers = run.rather(following, unmerged(run)), run.some_people()
    texts, stay = {"title": run.word()} if run.maybe() else {}, run.pick([False, False, True])
    curator.correct(run.ours, entry.id, keepers=ids(keepers), files_stay=stay, **texts)
    run.model.correct(entry, texts, keepers, files_stay=stay)


@step()
def hide_earlier(run):
    entry = run.pick([each for each in unmerged(run) if run.model.texts(each, current=False)])
    curator.correct(run.ours, entry.id, hide_earlier=True)
    run.model.correct(entry, {}, hide=True)


@step(2)
def merge_entries(run):
    survivor = run.rather([each for each in run.model.entries if each.closures], unmerged(run))
    duplicate = run.pick([each for each in unmerged(run) if each is not survivor])
    run.require(not (survivor.withdrawn or survivor.import_withdrawn))
    Entries(run.ours.archive, OPERATOR).merge(survivor.id, [duplicate.id])
    run.model.merge_entries(survivor, duplicate)


@step()
def withdraw_entry(run):
    entry = run.pick(run.model.standing(run.model.entries))
    Entries(run.ours.archive, OPERATOR).withdraw(entry.id)
    entry.withdrawn = True


@step()
def restore_entry(run, entry=None):
    entry = entry or run.pick([each for each in run.model.entries if each.withdrawn and not each.import_withdrawn])
    Entries(run.ours.archive, OPERATOR).restore(entry.id)
    run.model.restore(entry)


def set_level(run, whole, level, *, parts):
    run.ours.set_level(whole.id, LEVELS[level], parts=parts)
    run.model.set_level(whole, level, parts=parts)


@step(3)
def change_level(run):
    things = run.pick([run.model.games, run.model.entries, run.model.entries, run.model.files])
    set_level(run, run.pick(things), run.level(), parts=run.maybe())


# Files


def attach(run, place, **target):
    is_sound = not isinstance(place, Entry) or run.pick([True, True, False])
    (word, saved), named = run.planter.file(is_sound=is_sound), run.some_people() if run.maybe() else []
    cues, level = some_cues(run) if is_sound and run.maybe() else [], run.pick([0, 0, None, 1])
    options = {"speakers": ids(named), "level": None if level is None else LEVELS[level], "people": labelled(cues)}
    identifier = run.ours.attach(saved, cues and web_vtt(cues), **target, **options)
    level = max(MEMBERS, place.level) if level is None else level
    run.model.transcribe(run.model.add_file(identifier, word, place, named, level, is_sound=is_sound), cues)


def some_cues(run):
    return [(run.word(), run.pick(run.model.living()) if run.maybe() else None) for _ in range(SECONDS - 1)]


def web_vtt(cues):
    return curator.cues(*(f"<v {speaker.name}>{word}" if speaker else word for word, speaker in cues))


def labelled(cues):
    return {speaker.name: speaker.id for _, speaker in cues if speaker}


def sounds(run):
    return [each for each in run.model.standing(run.model.files) if each.is_sound]


def cues_of(run):
    return [cue for file in run.model.files for cue in run.model.texts(file, "cue", current=True)]


@step(3)
def attach_to_entry(run):
    entry = run.pick(run.model.standing(run.model.entries))
    attach(run, entry, entry=entry.id)


@step()
def attach_to_telling(run):
    telling = run.pick(run.model.standing(run.model.tellings))
    attach(run, telling, game=telling.game.id, move=telling.move)


@step()
def attach_to_game(run):
    game = run.pick(run.model.games)
    attach(run, game, game=game.id)


@step(2)
def transcribe(run):
    marked = [each for each in run.model.files if each.closures or each.erased_seconds]
    file, cues = run.rather(marked, sounds(run)), some_cues(run)
    transcript = read_transcript(web_vtt(cues).encode())
    Recordings(run.ours.archive, OPERATOR).set_transcript(file.id, transcript, labelled(cues))
    run.model.transcribe(file, cues)


@step()
def correct_cue(run):
    cue, word = run.pick([each for each in cues_of(run) if not any(one.now.erased for one in each.whose)]), run.word()
    Recordings(run.ours.archive, OPERATOR).correct_cue(cue.owner.id, cue.second + 1, word)
    run.model.correct_cue(cue, word)


@step(2)
def set_speakers(run):
    file = run.pick(run.model.standing(run.model.files))
    people = None if file.place in run.model.standing(run.model.entries) and run.maybe() else run.some_people()
    warnings = Recordings(run.ours.archive, OPERATOR).set_speakers(file.id, people and ids(people)).warnings
    assert run.model.set_speakers(file, people) == any("A telling is heard" in each.en for each in warnings)


@step(2)
def point_at_a_stretch(run):
    telling, file = run.pick(run.model.standing(run.model.tellings)), run.pick(sounds(run))
    seconds = range(start := run.pick([0, 1, 2]), start + run.pick([1, 2]))
    recordings = Recordings(run.ours.archive, OPERATOR)
    recordings.point(telling.game.id, telling.move, file.id, seconds.start * 1000, seconds.stop * 1000)
    run.model.point(telling, file, seconds)


# Narrators


def story_of(thing):
    kind = {Telling: "telling", Entry: "entry", File: "recording"}[type(thing)]
    return Story(kind, thing.id, thing.game.id if kind == "telling" else None)


def closed_stories(run):
    stories = (*run.model.tellings, *run.model.entries, *run.model.files)
    closed = [(one, each.narrator.now) for one in stories for each in one.closures if each.story == one.id]
    return [(story, narrator) for story, narrator in closed if not narrator.erased]


@step(3)
def close(run):
    story = run.pick(run.model.standing(run.pick([run.model.tellings, run.model.entries, run.model.files])))
    narrator = run.pick([each for each in run.model.living() if among(each, story.speakers)])
    close_story(run.ours.archive, Viewer("public", narrator=narrator.id), narrator.id, story_of(story))
    run.model.close(story, narrator)


@step()
def reopen(run, closed=None):
    story, narrator = closed or run.pick(closed_stories(run))
    reopen_story(run.ours.archive, OPERATOR, narrator.id, story_of(story))
    run.model.reopen(story, narrator)


# Erasure


def spare(run, things):
    """The last two are left for the other steps."""
    run.require(len(standing := run.model.standing(things)) > 2)
    return standing


@step()
def erase_person(run, person=None):
    run.require(person or (len(run.model.living()) > 4 and spare(run, run.model.files)))
    person = person or run.pick(run.model.living())
    run.erase(person.id, run.model.erase_person(person), person=True)


@step()
def erase_entry(run):
    entry = run.pick(spare(run, run.model.entries))
    run.erase(entry.id, run.model.erase_whole(entry))


@step()
def erase_telling(run):
    telling = run.rather([each for each in run.model.tellings if each.stretches], spare(run, run.model.tellings))
    run.erase(telling.id, run.model.erase_whole(telling))


@step()
def erase_file(run):
    file = run.pick(spare(run, run.model.files))
    run.erase(file.id, run.model.erase_whole(file))


@step()
def erase_passage(run):
    cue = run.pick(cues_of(run))
    passage = recording_view(run.ours.archive, OPERATOR, cue.owner.id).cues[cue.second]
    run.erase(passage.id, run.model.erase_passage(cue))


@step()
def erase_wording(run):
    """By the reference that an earlier version of its entry gives."""
    standing = run.model.standing(run.model.entries)
    old = run.pick([old for each in standing for old in run.model.texts(each, "title", "text", "place", current=False)])
    versions = (run.ours.item(old.owner.id, version=each + 1) for each in range(old.owner.versions))
    reference = next(each.references[old.field] for each in versions if getattr(each, old.field) == old.word)
    run.erase(reference, run.model.erase_wording(old))


# Upkeep


@step()
def rebuild(run):
    run.ours.custode.projector.rebuild()


@step()
def back_up_and_restore(run):
    run.move_house()


# Whatever was wrongly filed, but happened to be closed, shows once everything is open.


def open_everything(run):
    for person in run.model.living():
        consent(run, person, 0, 0)
    for game in run.model.games:
        go_back(run, game, game.moves)
    for each in (*run.model.games, *run.model.entries, *run.model.files):
        set_level(run, each, 0, parts=False)
    for entry in (each for each in run.model.entries if each.withdrawn and not each.import_withdrawn):
        restore_entry(run, entry)


def reopen_everything(run):
    while closed := closed_stories(run):
        reopen(run, closed[0])


def withdraw_consent(run, person):
    consent(run, person, ARCHIVISTS, ARCHIVISTS, named=False)
