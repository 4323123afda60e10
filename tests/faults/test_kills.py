"""SIGKILL at a random moment of each kind of work, again and again on one archive."""

import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count, cycle
from pathlib import Path

import httpx2
import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.settings import Settings
from api.wiring import Custode
from archive.erasure import commands as erasure
from archive.integrity.verify import verify
from archive.recordings import uploads
from archive.storage import media_files
from domain.privacy.levels import OPERATOR
from projections.engine.paging import Page
from tests.association import Association
from tests.faults import work
from tests.processes import Server

KINDS = [work.Move, work.SheetImport, work.Upload, work.Erasure, work.Rebuild]
KINDS += [work.Move, work.RecordImport, work.Upload, work.Erasure, work.Rebuild]


def is_cut_off(sending):
    if isinstance(sending.exception(), httpx2.TransportError):
        return True
    sending.result()
    return False


def check(ours, done, latest):
    assert [each.stored(ours) for each in latest] == [each.whole for each in latest]
    assert ours.results(page=Page(0), kind="entry").total == sum(each.entries for each in done)
    assert (verify(ours.archive).faults, erasure.scrubs_due(ours.archive.database)) == ([], [])


def test_no_acknowledged_write_is_lost_doubled_or_partial_and_no_start_needs_repair(settings, tmp_path, long, report):
    chance, numbers, kinds = random.Random(str(bool(settings.database_url))), count(), cycle(KINDS)
    with Custode(settings) as custode:
        archivist = Association(custode).bearer("archivist")
    done, victim, cut_off, kills = [], None, False, Counter()
    kind, aim = next(kinds), {}

    while True:
        with Server(settings, tmp_path, prepare=work.in_small_batches) as server, ThreadPoolExecutor(1) as pool:
            client = server.client(archivist)
            client.get("/healthz").raise_for_status()
            # Opened after the server and closed before the kill, so that the server alone recovers the files.
            with Custode(settings) as custode:
                ours = Association(custode)
                if cut_off:
                    found = victim.stored(ours)
                    assert found in (0, victim.whole)
                    kills["already stored"] += bool(found)
                    victim.send(client)
                check(ours, done, done[-2:])
                if kills["during the work"] == 200 if long else len(done) == 10:
                    custode.projector.rebuild()
                    check(ours, done, done)
                    events = custode.archive.log.size()
                    break
                done += (acknowledged := kind(ours, next(numbers))), (victim := kind(ours, next(numbers)))
            started = time.monotonic()
            acknowledged.send(client)
            seconds = time.monotonic() - started
            sending = pool.submit(victim.send, client)
            wait([sending], timeout=chance.uniform(0, aim.setdefault(kind, 0.5) * seconds))
            victim.interrupt()
            server.kill()
            cut_off = is_cut_off(sending)
        assert "ERROR" not in server.log
        kills["during the work" if cut_off else "just after its answer"] += 1
        # The second piece is the quicker. Coming too late now and then shows that kills reach the end of the work.
        aim[kind] *= 1.1 if cut_off else 0.6
        kind = next(kinds) if cut_off or not long else kind

    assert kills["during the work"] > 0
    report(f"kills: {dict(kills)}; {len(done):,} pieces of work, {events:,} events")


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_once_the_file_is_in_place():
    place = media_files.MediaStore.place
    media_files.MediaStore.place = lambda *given: die(place(*given))


def die_before_the_upload_is_deleted():
    uploads.Upload.delete = die


@pytest.mark.parametrize(
    ("death", "stored"), [(die_once_the_file_is_in_place, 0), (die_before_the_upload_is_deleted, 1)]
)
def test_a_recording_cut_off_around_its_commit_is_stored_once_and_no_copy_outlives_its_erasure(tmp_path, death, stored):
    with Custode(Settings()) as custode:
        upload, archivist = work.Upload(Association(custode), 0), Association(custode).bearer("archivist")
    with Server(Settings(), tmp_path, prepare=death) as server, pytest.raises(httpx2.TransportError):
        upload.send(server.client(archivist))

    with Custode(Settings()) as custode:
        ours, files = Association(custode), lambda: [*filter(Path.is_file, custode.archive.media.folder.rglob("*"))]
        assert (upload.stored(ours), len(files())) == (stored, 1)
        upload.send(TestClient(create_app(custode), headers=archivist))
        assert upload.stored(ours) == 1
        ours.erasure(ours.person("Anna")).carry_out()
        assert files() == []


def test_a_copy_that_the_first_release_left_goes_at_a_start_and_an_unfinished_upload_stays():
    with Custode(Settings()) as custode:
        upload = uploads.Upload.begin(custode.archive, OPERATOR, 10)
        (copy := custode.archive.media.incoming() / "copy-hzlfnyvn").write_bytes(b"voce")

        Custode(Settings()).close()

        assert (copy.exists(), upload.view().offset) == (False, 0)
