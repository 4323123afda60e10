"""Schemathesis on every operation that the running server lists at /openapi.json, pages included."""

import random
from collections import Counter
from urllib.parse import quote

import hypothesis
import pytest
import requests
import schemathesis
from hypothesis import strategies as st
from schemathesis import GenerationMode

from archive.accounts.credentials import Credentials
from archive.accounts.tokens_and_links import Keys
from archive.integrity.verify import verify
from archive.recordings.uploads import Upload
from domain.games import GAMES
from domain.privacy.levels import OPERATOR
from exchange.exports.formats import FORMATS
from exchange.game_records import moves_of
from projections.views.imports import list_imports
from tests import players
from tests.archives import fill
from tests.association import ALL
from tests.processes import Server

KINDS = {*GAMES, *(move for game in GAMES for move in moves_of(game))}


class Known:
    """Names of real things. Without them, nearly every request would end at its first look-up."""

    def __init__(self, ours):
        fill(ours)
        games = [ours.add(players.set_up(game, random.Random(1), "Altrove")) for game in sorted(GAMES)]
        games[:0] = [game["id"] for game in ours.games()]
        items = [hit["id"] for hit in ours.search()]
        people = [each for ids in ours.people().values() for each in ids]
        recordings = [each.id for item in items for each in ours.item(item).recordings]
        ours.bearer("member")
        (account,) = ours.sql("SELECT id FROM accounts")[0]
        self.admin, keys = ours.bearer("admin"), Keys(ours.archive, OPERATOR)
        self.seat = keys.seat(games[-1], "Zenobia").token
        admin = Credentials(ours.archive).viewer(self.admin["Authorization"][7:], "token")
        self.under = {
            "games": games,
            "register": items,
            "people": people,
            "recordings": recordings,
            "accounts": [account],
            "uploads": [Upload.begin(ours.archive, admin, 10).id],
            "imports": [line.id for line in list_imports(ours.custode.projector, OPERATOR, ALL).items],
            "rulebooks": list(GAMES),
            "seat": [self.seat],
            "link": [keys.invitation("member").token],
            "exports": list(FORMATS),
        }
        worlds = [line.name for line in ours.worlds().all().items]
        self.called = {
            **dict.fromkeys(("move", "number", "at", "version", "to"), (0, 1, 2, 6)),
            **dict.fromkeys(("world", "name"), worlds),
            "element": [each.name for world in worlds for each in ours.worlds().world(world).elements],
            "game": games,
            "entry": items,
            "entries": [[each] for each in items],
            "people": [[each] for each in people],
            "recording": recordings,
            "upload": self.under["uploads"],
            "player": players.NAMES[:2],
            "deck": ["words", "lost_stories"],
            "verb": ["Identify", "ListRecords", "ListSets"],
            "format": ["json", "html", *FORMATS],
        }

    def mixed_into(self, case, chance):
        segments = case.path.split("/")
        for name in case.path_parameters or ():
            before = segments[segments.index(f"{{{name}}}") - 1] if f"{{{name}}}" in segments else ""
            real = self.under.get(before) or self.called.get(name) or self.under["games"]
            if chance.random() < 0.85:
                case.path_parameters[name] = quote(str(chance.choice(real)))
        for fields in (case.query, case.body):
            for name in fields if isinstance(fields, dict) else ():
                # In a record or a move, these two say which kind it is.
                if name in self.called and str(fields[name]) not in KINDS and chance.random() < 0.7:
                    fields[name] = chance.choice(self.called[name])


def harm(operation):
    """What takes things away goes last, so that the others find them."""
    return operation.method != "get", operation.method == "delete" or "erasure" in operation.path


def fuzz(operation, known, session, address, long, statuses):
    """Returns a request that failed, if any did. None is sent again, since each may have changed the archive."""
    failures = []
    # Schemathesis is slow to prepare its invalid requests.
    modes = list(GenerationMode) if long else [GenerationMode.POSITIVE]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

    @hypothesis.settings(max_examples=100 if long else 2, phases=[hypothesis.Phase.generate])
    @hypothesis.given(cases)
    def answers(case):
        chance = random.Random(f"{operation.label} {statuses.total()}")
        known.mixed_into(case, chance)
        caller = chance.choice([known.admin] * 6 + [{}, {"Authorization": f"Bearer {known.seat}"}])
        language = {"Accept-Language": chance.choice(["it", "en"]), "Accept": chance.choice(["*/*", "text/html"])}
        session.cookies.clear()
        answer = case.call(address, session, caller | language, timeout=60, allow_redirects=False)
        statuses[answer.status_code] += 1
        if answer.status_code >= 500:
            failures.append(case.as_curl_command())

    answers()
    return failures[:1]


@pytest.mark.parametrize("new_settings", [pytest.param("sqlite", marks=pytest.mark.long), "postgresql"], indirect=True)
def test_no_request_gets_a_500_a_traceback_or_no_answer(ours, settings, tmp_path, long, report):
    known, statuses, failures = Known(ours), Counter(), []

    with Server(settings, tmp_path) as server, requests.Session() as session:
        session.trust_env = False
        schema = schemathesis.openapi.from_dict(server.client().get("/openapi.json").json())
        operations = sorted((each.ok() for each in schema.get_all_operations()), key=harm)
        for operation in operations:
            failures += fuzz(operation, known, session, server.address, long, statuses)

    assert (failures, "ERROR" in server.log) == ([], False), server.log[server.log.find("ERROR") :][:3000]
    assert statuses[200] > len(operations) / 4
    assert verify(ours.archive).faults == []
    report(f"{len(operations)} operations, {statuses.total():,} requests: {dict(sorted(statuses.items()))}")
