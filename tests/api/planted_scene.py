"""An archive with a secret planted in every kind of place, and a client for every kind of viewer."""

import itertools
from urllib.parse import quote

from api.pages.narrator import LINK_COOKIE
from archive.accounts.tokens_and_links import Keys
from archive.games.cards import add_card
from archive.narrators.links import issue_link
from archive.people.commands import People
from archive.recordings.chapters import add_chapter, change_chapter
from archive.recordings.commands import Recordings
from archive.register.aliases import add_alias
from archive.register.collections import Collections
from archive.register.entries import Entries
from domain.games import GAMES
from domain.media.chapter_fields import ChapterChange, ChapterFields
from domain.privacy.levels import OPERATOR
from domain.register.collections import CollectionChanges
from exchange.transcripts import read_transcript
from projections.register.retellings.links import Links
from tests.archive.recordings.described import change, interview
from tests.association import ocanto_record, registers, saved, tale_record, tells
from tests.curator import cues as web_vtt
from tests.media import make_media
from tests.portraits import choose, describe
from tests.projections.collections.shelf import collect
from tests.projections.places.placing import place

VIEWERS = ["public", "narrator", "seat", "researcher", "member", "archivist", "admin"]
OUTSIDE, INSIDE, CURATORS = set(VIEWERS[:4]), set(VIEWERS[4:]), set(VIEWERS[5:])

NOTED = {
    "vitaaperta": set(VIEWERS),
    "vitavecchia": CURATORS,  # replaced
    "casasoci": INSIDE,  # of somebody with no consent
    "casanonchiesta": INSIDE,  # of somebody who is named, and was never asked about details
    "casaesatta": INSIDE,
    "zonaricerca": INSIDE | {"researcher"},  # the rough one that stands for it
    "casaembargo": INSIDE,
    "casariservata": CURATORS | {"narrator"},
    "Fintonome": CURATORS,  # a chosen pseudonym: JSON has the code, and members the name
    "premessasoci": INSIDE,
    "raccoltavecchia": CURATORS,  # a title from before it was opened
    "capitolovecchio": CURATORS,
}
"""What no search looks into."""
PLANTED = NOTED | {
    "Apertina": set(VIEWERS),  # a name, with consent
    "Chiusolo": INSIDE | {"seat"},  # a name, without; the seat is at his table
    "Nascostino": CURATORS,  # a name from a closed game alone
    "titoloaperto": set(VIEWERS),
    "titolosoci": INSIDE,
    "titolochiuso": CURATORS,
    "parolaaperta": set(VIEWERS),
    "parolaricerca": INSIDE | {"researcher"},
    "parolasoci": INSIDE,
    "parolaaiutata": INSIDE,
    "parolaembargo": INSIDE,
    "parolariservata": CURATORS | {"narrator"},  # on her own page and routes alone
    "parolachiesta": CURATORS | {"narrator"},
    "parolaritirata": CURATORS,
    "vocechiusa": CURATORS,
    "Elementosoci": INSIDE | {"seat"},
    "Elementochiuso": CURATORS,
    "Mondochiuso": CURATORS,
    "Tutoreminore": CURATORS,
    "Nomesbagliato": CURATORS,
    "luogoaperto": set(VIEWERS),
    "luogointerno": INSIDE,
    "schedatolta": CURATORS,
    "brano pubblico": set(VIEWERS),
    "brano taciuto": INSIDE,
    "branocorretto": set(VIEWERS),  # replaced while it was open
    "branoattribuito": INSIDE,  # replaced by words of somebody who allows less
    "OggS": INSIDE,  # the bytes of a recording
    "capitolotaciuto": INSIDE,  # it tells of somebody who allows less
    "capitoloaperto": set(VIEWERS),
    "nastroaperto": set(VIEWERS),
    "nastrovecchio": INSIDE,  # a title from before it was opened
    "nomedelnastro": INSIDE,
    "sinonimo": CURATORS,
    "raccoltaaperta": set(VIEWERS),
    "raccoltasoci": INSIDE,
    "cartanostra": INSIDE,
    "nomedelfile": CURATORS,
    "filedelsocio": INSIDE,
    "filedarchivio": CURATORS,
}
READABLY = PLANTED | {"Fintonome": OUTSIDE | CURATORS}
"""On pages, and in exports that have a table of people."""
SOUGHT = [each for each in PLANTED if each not in NOTED]
EXCERPTS = ["1-0.0-1.1", "2-2.0-3.14"]
"""All of each of the recording's two transcripts."""
CARDS = {"Anna": [7], "Chiusolo": [11], "Carla": [13], "Dario": [17, 19]}
UPLOADS = {
    "sheet": b"titolo;custode\nnuova;Nascostin\naltra;Chiusol\n",
    "record": saved(ocanto_record(players=[{"name": "Nascostin"}, {"name": "Bruno"}])),
    "transcript": b"WEBVTT\n\n00:00.000 --> 00:01.000\n<v Nascostin>eh",
}
"""Their names are near misses, which draw out suggestions."""


def story(player, element):
    return {"move": "story", "player": player, "text": "Un tempo.", "elements": [{"name": element, "kind": "place"}]}


def uploaded(client, content):
    upload = client.post("/api/v1/uploads", json={"size": len(content)}).json()["id"]
    client.patch(f"/api/v1/uploads/{upload}", content=content, headers={"Upload-Offset": "0"})
    return upload


class Scene:
    def __init__(self, ours, browser):
        players = [{"name": name} for name in ("Apertina", "Chiusolo", "Studiosa", "Riservata", "Paziente")]
        moves = [
            registers("parolaaperta", "Apertina"),
            registers("vocechiusa", "Apertina"),
            registers("parolasoci", "Chiusolo"),
            registers("parolaricerca", "Studiosa"),
            registers("parolariservata", "Riservata"),
            registers("parolaembargo", "Paziente"),
            *tells("parolaaiutata", "Apertina", helper="Chiusolo", about="vocechiusa"),
            registers("parolaritirata", "Apertina"),
            {"move": "retract", "to": 8},
        ]
        ours.add(ocanto_record(*moves, players=players, title="titoloaperto"), level="public")
        ours.consent("Apertina", "public", named=True, described=True, guardian="Tutoreminore")
        ours.consent("Studiosa", "researchers", described=True)
        ours.consent("Riservata", "archivists")
        ours.consent("Paziente", "public", named=True, described=True, embargo="2999-01-01")
        ours.set_level(ours.search("vocechiusa")[0]["id"], "archivists")
        ours.add(ocanto_record(title="titolosoci"))
        ours.add(
            ocanto_record(title="titolochiuso", players=[{"name": "Nascostino"}, {"name": "Bruno"}]), level="archivists"
        )
        ours.add(tale_record(story("Anna", "Torre"), world="Mondochiuso"), level="archivists")
        ours.add(tale_record(story("Anna", "Elementochiuso"), {"move": "end"}), level="archivists")
        live = tale_record({"move": "deal", "cards": CARDS}, story("Anna", "Elementosoci"), rules={})
        live["players"][1]["name"] = "Chiusolo"
        self.live = ours.add(live, level="public")

        recording = self.plant_in_the_catalogue(ours)
        self.plant_details(ours)
        self.seat = Keys(ours.archive, OPERATOR).seat(self.live, "Carla").token
        self.clients = {"public": browser(), "seat": browser(headers={"Authorization": f"Bearer {self.seat}"})}
        self.clients |= {role: browser(headers=ours.bearer(role)) for role in VIEWERS[3:]}
        self.link = issue_link(ours.archive, OPERATOR, ours.person("Riservata")).token
        narrator = browser(headers={"Authorization": f"Bearer {self.link}"}, cookies={LINK_COOKIE: self.link})
        self.clients["narrator"] = narrator
        (hers,) = narrator.get("/api/v1/narrator").json()["items"]
        asked = [{"wish": "erasure"}, {"wish": "correction", "story": hers["id"], "text": "parolachiesta"}]
        requests = [narrator.post("/api/v1/narrator/requests", json=each).json()["id"] for each in asked]
        self.uploads = {
            role: {kind: uploaded(self.clients[role], content) for kind, content in UPLOADS.items()} for role in INSIDE
        }
        for role, name in (("member", "filedelsocio"), ("archivist", "filedarchivio")):
            arrival = {"upload": uploaded(self.clients[role], make_media("png")), "file_name": name}
            self.clients[role].post("/api/v1/inbox", json=arrival | {"level": f"{role}s"})
        curator, forms = self.clients["archivist"], f"/api/v1/people/{ours.person('Apertina')}/forms"
        self.form = curator.post(forms, json={"upload": uploaded(curator, make_media("png"))}).json()["id"]
        self.app = self.clients["public"].app
        self.ids = {
            "games": [game["id"] for game in ours.games()],
            "register": [hit["id"] for hit in ours.search() + ours.search(withdrawn=True)],
            "recordings": [recording, self.alone],
            "narrator": [recording, hers["id"]],
            "requests": requests,
            "retellings": self.link_retellings(ours, recording),
            "collections": self.gather(ours, recording),
            "people": [ours.people()[name][0] for name in ("Apertina", "Chiusolo", "Nascostino", "Anna")],
        }
        self.ids["narrators"] = self.ids["people"]

    def plant_in_the_catalogue(self, ours):
        apertina = ours.person("Apertina")
        for name in ("Nomesbagliato", "Apertina"):
            People(ours.archive, OPERATOR).correct_name(apertina, name)
        ours.import_sheet("titolo;luogo;periodo\nscheda;luogointerno;Natale 1950\n", file_name="nomedelfile")
        Entries(ours.archive, OPERATOR).withdraw(ours.enter("schedatolta", level="public", period="Natale 1950"))
        add_alias(ours.archive, OPERATOR, ["sinonimo", "zzz"])
        add_card(ours.archive, OPERATOR, GAMES["ocanto"], "words", "cartanostra")
        self.alone = interview(
            ours, speakers=[apertina], level="members", title="nastrovecchio", file_name="nomedelnastro"
        )
        change(ours, self.alone, title="nastroaperto", level="public")
        cues = "00:00.000 --> 00:01.000\n<v A>brano pubblico\n\n00:01.000 --> 00:02.000\n<v B>brano taciuto"
        entry, people = (
            ours.enter("canto", level="public", place="luogoaperto"),
            {"A": apertina, "B": ours.people()["Chiusolo"][0]},
        )
        for name in ("luogoaperto", "luogointerno"):
            place(ours, name, "46.07, 11.12")
        earlier = web_vtt("<v A>branocorretto", "<v A>branoattribuito")
        recording = ours.attach(make_media("ogg"), earlier, entry=entry, level="public", people={"A": apertina})
        transcript = read_transcript(f"WEBVTT\n\n{cues}\n".encode())
        Recordings(ours.archive, OPERATOR).set_transcript(recording, transcript, people)
        add_chapter(ours.archive, OPERATOR, recording, ChapterFields(start=0, title="capitolotaciuto"))
        key = add_chapter(ours.archive, OPERATOR, self.alone, ChapterFields(start=0, title="capitolovecchio")).key
        change_chapter(ours.archive, OPERATOR, self.alone, key, ChapterChange(start=0, title="capitoloaperto"))
        return recording

    def plant_details(self, ours):
        for text in ("vitavecchia", "vitaaperta"):
            describe(ours, ours.person("Apertina"), biography=text)
        describe(ours, chiusolo := ours.people()["Chiusolo"][0], home="casasoci")
        choose(ours, chiusolo, "Fintonome")
        describe(ours, ours.person("Studiosa"), home="casaesatta", home_area="zonaricerca")
        describe(ours, ours.person("Paziente"), home="casaembargo")
        describe(ours, ours.person("Riservata"), home="casariservata")
        describe(ours, unasked := People(ours.archive, OPERATOR).add("Ignara"), home="casanonchiesta")
        ours.consent(unasked, "public", named=True)
        change(ours, self.alone, speakers=[ours.person("Apertina"), unasked])

    def gather(self, ours, recording):
        opened, closed = (
            collect(ours, recording, self.alone, search={}, **said)
            for said in ({"title": "raccoltavecchia"}, {"title": "raccoltasoci", "introduction": "premessasoci"})
        )
        Collections(ours.archive, OPERATOR).describe(opened, CollectionChanges(title="raccoltaaperta", level="public"))
        return [opened, closed]

    def link_retellings(self, ours, recording):
        """Each end of an open entry's and a closed one's."""
        entries = [ours.search(each, kind="entry")[0]["id"] for each in ("parolaaperta", "vocechiusa")]
        keys = [ours.search("parolaaiutata")[0]["id"], *(f"{recording}:{each}" for each in EXCERPTS)]
        for entry, key in itertools.product(entries, keys):
            Links(ours.custode.projector, OPERATOR).link(entry, key)
        return [*entries, *keys]

    def operations(self):
        paths = self.app.openapi()["paths"]
        return [(method.upper(), path, paths[path][method]) for path in paths for method in paths[path]]

    def values(self, path, name, viewer):
        """What to try for a parameter. Near misses draw out suggestions."""
        worlds = ["Brumalonga", "Mondochiuso", "Mondochius"]
        known = {
            "id": self.ids.get(path.split("/")[3] if path.startswith("/api") else "", self.ids["games"][:1]),
            "game": ["quella_volta", "ocanto"]
            if "rulebooks" in path
            else [""]
            if path.endswith(("register", "concordance", "{filter}")) or "concordance/" in path
            else ["", *self.ids["games"]],
            "month": [12],
            "era": ["1950-1959"],
            "deck": ["lost_stories", "words"],
            "account": ["member"],
            "format": ["json", "html"] if "people" in path else ["record", "events"],
            "name": worlds,
            "world": worlds,
            "element": ["Elementosoci", "Elementochiuso", "Elementosoc", "Elementochius", "Element 1"],
            "q": ["", *SOUGHT, *(secret[:-1] for secret in SOUGHT)],
            "filter": ["keeper", "game", "home"],
            "like": [None, "Nascostin", "Chiusol"],
            "key": ["x"],
            "find": [None, "parola*", "brano*"],
            "counts": [True],
            "withdrawn": [None, True],
            "version": [None, 1],
            "token": [self.seat if viewer == "seat" else "x"],
            "at": [None, 1],
            "without_consent": [None, True],
            "settled": [None, True],
            "shown": ["0"],
            "move": [9],
            "number": [1],
            "start": [0],
            "end": [2],
            "clip": ["x"],
            "chapter": [9],
            "first": [0, 1, 2],
            "code": EXCERPTS,
            "form": [self.form],
        }
        if name in ("q", "game") and ("calendar" in path or "timeline" in path):
            return None
        if name == "q" and ("concordance" in path or "{filter}" in path):
            return ["parola*", "parolariservat"] if path.endswith("concordance") else None
        if name == "format" and path.startswith("/api/v1/exports") and "{format}" not in path:
            return None
        # test_exports.py unzips every format. Here each selection is tried once.
        return None if "exports" in path and name in ("q", "withdrawn") else known.get(name)

    def reads(self, viewer):
        """Of the API. The pages have a walk of their own, and the site is unzipped by its own tests."""
        for method, path, operation in self.operations():
            if "pages" in operation["tags"] or path == "/api/v1/exports/site":
                continue
            parameters = [each for each in operation.get("parameters", ()) if each["in"] != "header"]
            choices = {each["name"]: self.values(path, each["name"], viewer) for each in parameters}
            assert all(choices[each["name"]] for each in parameters if each["required"]), f"teach the walk {path}"
            choices = {name: values for name, values in choices.items() if values}
            for values in itertools.product(*choices.values()) if method == "GET" else ():
                given = {name: value for name, value in zip(choices, values, strict=True) if value is not None}
                url = path.format(**{name: quote(str(value)) for name, value in given.items()})
                query = {name: value for name, value in given.items() if f"{{{name}}}" not in path}
                yield given, self.clients[viewer].get(url, params=query)
