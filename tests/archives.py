"""An archive with something of everything in it, all that it answers, and ways to damage it."""

import json
from hashlib import sha256

from archive.register import tellings
from archive.register.aliases import add_alias
from domain.privacy.levels import OPERATOR
from projections.views.recordings import recording_view
from tests.association import MEMBER, PUBLIC, example
from tests.jobs import media_file
from tests.media import make_media

CUES = "WEBVTT\n\n00:00.000 --> 00:00.500\n<v Rosa>una ninnananna\n\n00:00.500 --> 00:01.000\n<v Ines>un ritornello\n"


def fill(association):
    games = [association.add(example(name), level="public") for name in ("ocanto-first", "quella-volta-1", "mandarin")]
    association.consent("Pimpinella", "public", named=True, guardian="La zia")
    association.import_sheet("titolo;luogo;Scaffale\nIl lavatoio;Città;A1\nLa meridiana;;\n", level="public")
    association.attach(make_media("ogg", seconds=1), CUES, game=games[0], speakers=["Rosa"])
    association.attach(make_media("png"), entry=association.search("lavatoio")[0]["id"], level="public")
    tellings.reword(association.archive, OPERATOR, games[0], 6, "Si diceva «sbrisolo».\x00\n🍞")
    add_alias(association.archive, OPERATOR, ["sbrisolo", "briciola"])
    association.erasure(association.person("Tarassaco")).carry_out()
    return games


def answers(association):
    """Everything that is read from the archive, at three levels, as JSON."""
    archive, found = association.archive, {}
    for viewer in (PUBLIC, MEMBER, OPERATOR):
        games, results = association.games(viewer), association.results("", viewer, counts=True)
        items = [association.item(hit.id, viewer) for hit in results.items]
        recordings = dict.fromkeys(each.id for item in items for each in item.recordings)
        found[viewer.level] = {
            "games": [
                (game, association.steps(game["id"], viewer), association.record(game["id"], viewer)) for game in games
            ],
            "search": [results, association.results("briciola", viewer), *items],
            "worlds": [association.worlds(viewer).world(line.name) for line in association.worlds(viewer).all().items],
            "recordings": [recording_view(archive, viewer, each) for each in recordings],
            "media": [sha256(media_file(archive, viewer, each).path.read_bytes()).hexdigest() for each in recordings],
            "events": association.events(None, viewer),
        }
    return json.loads(
        json.dumps(found | {"people": association.people()}, default=lambda view: view.model_dump(mode="json"))
    )


def unguard(association):
    """As whoever owns the database can."""
    if association.archive.database.name == "postgresql":
        association.sql("ALTER TABLE stored_events DISABLE TRIGGER USER")
    else:
        for (trigger,) in association.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            association.sql(f"DROP TRIGGER {trigger}")


def _spoilt(saved, chance):
    at = chance.randrange(len(saved))
    flipped = saved[:at] + bytes([saved[at] ^ 1 << chance.randrange(8)]) + saved[at + 1 :]
    return chance.choice([flipped, flipped, saved[:at] + saved[at + 1 :], saved[:at] + b" " + saved[at:], saved[:at]])


def damage(association, chance):
    """Changes one event, text or file. Returns the id that a fault must name, and a function that undoes it."""
    sql, target = association.sql, chance.choice(["event", "event", "text", "text", "filing", "loss", "file"])
    if target == "file":
        ((digest, owner),) = chance.sample(sql("SELECT value, owner FROM vault WHERE kind = 'file' ORDER BY digest"), 1)
        file = association.archive.media.path(digest.decode())
        saved = file.read_bytes()
        file.unlink() if chance.random() < 0.2 else file.write_bytes(_spoilt(saved, chance))
        return owner[-36:], lambda: file.write_bytes(saved)
    if target in ("text", "loss"):
        row = chance.choice(sql("SELECT * FROM vault ORDER BY digest"))
        sql("DELETE FROM vault WHERE digest = ?", row[0])
        if target == "text":
            column = chance.choice([1, 2, 2])
            sql(
                "INSERT INTO vault VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *row[:column],
                _spoilt(row[column], chance),
                *row[column + 1 :],
            )

        def put_back():
            sql("DELETE FROM vault WHERE digest = ?", row[0])
            sql("INSERT INTO vault VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

        return row[4][-36:].replace("import-", ""), put_back
    events = sql("SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY 1, 2")
    stream, position, topic, state = chance.choice(events)
    update = "UPDATE stored_events SET topic = ?, state = ? WHERE originator_id = ? AND originator_version = ?"
    other_topic = chance.choice(sorted({each[2] for each in events} - {topic}))
    sql(update, *((other_topic, state) if target == "filing" else (topic, _spoilt(state, chance))), stream, position)
    return stream[-36:], lambda: sql(update, topic, state, stream, position)
