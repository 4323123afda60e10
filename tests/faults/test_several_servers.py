"""Servers in processes of their own, which share one archive and nothing else."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from api.settings import Settings
from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from archive.integrity.verify import verify
from domain.privacy.levels import OPERATOR
from tests import players
from tests.association import ocanto_record, registers
from tests.media import make_media
from tests.processes import Server


@pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)
def test_what_is_done_on_one_server_holds_at_once_on_the_other(ours, settings, tmp_path):
    Door(ours.archive).use_link(Keys(ours.archive, OPERATOR).invitation("archivist").token, "Rosa", "una frase lunga")
    game, sound = ours.add(ocanto_record(), level="public"), make_media("ogg", seconds=1)
    anna, shared = ours.person("Anna"), {"media": ours.archive.media.folder, "database_url": settings.database_url}
    ours.consent(anna, "public")

    with (
        Server(Settings(data=tmp_path / "one", **shared), tmp_path) as first,
        Server(Settings(data=tmp_path / "other", **shared), tmp_path) as second,
    ):
        signed_in = first.client().post("/api/v1/session", json={"username": "Rosa", "password": "una frase lunga"})
        session = {
            "Cookie": signed_in.headers["set-cookie"].split(";")[0],
            "X-CSRF-Token": signed_in.json()["csrf_token"],
        }
        one, other, public = first.client(session), second.client(session), second.client()
        assert other.get("/api/v1/session").json()["account"]["username"] == "Rosa"

        assert other.get(f"/api/v1/games/{game}").json()["state"]["move"] == 0
        one.post(f"/api/v1/games/{game}/moves", json=registers("sbrisolo")).raise_for_status()
        assert other.get(f"/api/v1/games/{game}").json()["state"]["move"] == 1

        upload = one.post("/api/v1/uploads", json={"size": len(sound)}).json()["id"]
        for client, start, end in ((one, 0, 1000), (other, 1000, None)):
            client.patch(f"/api/v1/uploads/{upload}", content=sound[start:end], headers={"Upload-Offset": str(start)})
        form = {"upload": upload, "game": game, "speakers": [anna], "level": "public"}
        media = f"{one.post('/api/v1/recordings', json=form).headers['location']}/media"
        (entry,) = [hit["id"] for hit in ours.search("sbrisolo")]
        one.put(f"/api/v1/register/{entry}/level", json={"level": "public"}).raise_for_status()
        assert (public.get(media).content, public.get("/api/v1/register?q=sbrisolo").json()["total"]) == (sound, 1)

        one.post(
            f"/api/v1/people/{anna}/consents", json={"words": "archivists", "voice": "archivists"}
        ).raise_for_status()
        assert (public.get(media).status_code, public.get("/api/v1/register?q=sbrisolo").json()["total"]) == (404, 0)

        one.delete("/api/v1/session")
        assert other.get("/api/v1/session").json()["account"] is None
    assert [(tmp_path / name).exists() for name in ("one", "other")] == [False, False]


@pytest.mark.parametrize("new_settings", [pytest.param("sqlite", marks=pytest.mark.long), "postgresql"], indirect=True)
def test_sixteen_writers_in_four_processes_make_one_legal_history(ours, open_archive, settings, tmp_path, long, report):
    game, member = ours.add(players.set_up("ocanto", random.Random(1))), ours.bearer("member")
    path, moves, acknowledged = f"/api/v1/games/{game}", 1000 if long else 12, []

    def write(number, client):
        chance, statuses = random.Random(number), Counter()
        while (state := client.get(path).raise_for_status().json()["state"])["move"] < moves:
            over = {"move": "retract", "to": chance.randrange(5)}
            move = players.next_move(state, chance) if state["status"] == "playing" else over
            answer = client.post(
                f"{path}/moves", json=move, headers={"If-Match": f'"{state["move"]}"'} if number % 2 else {}
            )
            statuses[answer.status_code] += 1
            if answer.is_success:
                acknowledged.append(answer.json()["state"])
                assert not number % 2 or answer.json()["state"]["move"] == state["move"] + 1
        return statuses

    with ExitStack() as running, ThreadPoolExecutor(16) as pool:
        servers = [running.enter_context(Server(settings, tmp_path)) for _ in range(4)]
        clients = [server.client(member) for server in servers for _ in range(4)]
        assert set(pool.map(lambda client: client.get(path).status_code, clients)) == {200}
        statuses = sum(pool.map(write, range(16), clients), Counter())

    assert {201} < set(statuses) <= {201, 409, 412}
    history = ours.states(game)
    assert sorted(acknowledged, key=lambda state: state["move"]) == history[1:]
    # The rules judge every move again as another archive imports the record.
    theirs = open_archive()
    assert theirs.states(theirs.add(ours.record(game))) == history
    assert verify(ours.archive).faults == []
    report(f"answers: {dict(sorted(statuses.items()))}")
