"""A disk that is full or read-only gives a clear error, and nothing is damaged."""

import io
import logging
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from api import cli
from api.app import create_app
from api.settings import Settings
from api.wiring import Custode
from archive.integrity.verify import verify
from projections.engine.paging import Page
from tests import postgres
from tests.association import EXAMPLES, Association, ocanto_record, registers
from tests.command import COMMAND
from tests.faults import work
from tests.faults.disks import Disk, with_disks
from tests.media import make_media


class Refused(Exception):
    pass


def client_of(ours):
    def raise_refusals(answer):
        if answer.status_code >= 500:
            answer.read()
            raise Refused(answer.status_code, answer.json().get("code"), answer.headers.get("retry-after"))

    logging.disable()
    client = TestClient(create_app(ours.custode), headers=ours.bearer("archivist"))
    client.event_hooks = {"response": [raise_refusals]}
    return client


def custode(data, *arguments):
    """The command's exit status, and what it complains of."""
    os.environ["CUSTODE_DATA"], sys.argv = str(data), ["custode", *map(str, arguments)]
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors, pytest.raises(SystemExit) as end:
        cli.main()
    return end.value.code, errors.getvalue()


def work_with_little_room(folder, on_postgresql, rooms):
    """Each kind of work with each amount of room left, and again once there is enough. Returns the refusals."""
    disk, numbers, refusals, done = Disk(folder, 400 if on_postgresql else 40), count(), Counter(), []
    tempfile.tempdir = str(folder) if on_postgresql else None
    with postgres.running_cluster() if on_postgresql else nullcontext() as cluster:
        tempfile.tempdir = None
        settings = Settings(data=folder / "archive", database_url=cluster and cluster.url("postgres"))
        for room in rooms:
            for kind in (work.Move, work.SheetImport, work.Upload, work.Erasure):
                with Custode(settings) as opened:
                    done.append(piece := kind(Association(opened), next(numbers)))
                with Custode(settings) as opened:
                    client = client_of(Association(opened))
                    with disk.full(room):
                        try:
                            piece.send(client)
                        except Refused as refusal:
                            refusals[refusal.args] += 1
                        except work.NotScrubbed:
                            refusals["erased, and to be scrubbed later"] += 1
                    if cluster and cluster.revive():
                        refusals["PostgreSQL stopped"] += 1
                    piece.send(client)
        with Custode(settings) as opened:
            ours = Association(opened)
            assert [each.stored(ours) for each in done] == [each.whole for each in done]
            assert ours.results(page=Page(0), kind="entry").total == sum(each.entries for each in done)
            assert verify(ours.archive).faults == []
    return refusals


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def test_a_full_disk_refuses_by_name_and_the_same_work_succeeds_once_there_is_room(request, database, long, report):
    if database == "postgresql":
        request.getfixturevalue("cluster")
    rooms = [0, *(4096 * pages for pages in (1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 80, 96, 128, 256))] if long else [0]

    # Not under `tmp_path`, which PostgreSQL's user could not enter.
    with tempfile.TemporaryDirectory(prefix="custode-disk-") as folder:
        refusals = with_disks(work_with_little_room, Path(folder), database == "postgresql", rooms)

    # With no room for its write-ahead log, PostgreSQL stops, and does not tell its clients why.
    outage = {"PostgreSQL stopped", (503, "unavailable", "2")} if refusals["PostgreSQL stopped"] else set()
    assert set(refusals) - outage - {"erased, and to be scrubbed later"} == {(503, "disk-full", "2")}
    report(f"{4 * len(rooms)} pieces of work: {dict(refusals)}")


def commands_on_bad_disks(folder):
    disk, stick = Disk(folder / "disk", 10), Disk(folder / "stick", 2)
    data, backup, evening = disk.folder / "data", stick.folder / "backup.zip", EXAMPLES / "ocanto-first.json"
    (sound := folder / "sound.wav").write_bytes(make_media("wav", seconds=1))
    with Custode(Settings(data=data)) as opened:
        game = Association(opened).add(ocanto_record(registers("sbrisolo")))
        opened.projector.catch_up()
    writes = [("import", evening), ("recording", "add", sound, "--game", game), ("rebuild",)]

    def refused(cause, *arguments, data=data):
        status, complaint = custode(data, *arguments)
        assert (status, cause in complaint) == (1, True), (arguments, complaint)

    with disk.read_only():
        for arguments in writes:
            refused("its disk is read-only", *arguments)
        refused("Read-only file system", "games", data=disk.folder / "new")
        for arguments in (("search", "sbrisolo"), ("verify",), ("backup", "--out", backup)):
            assert custode(data, *arguments)[0] == 0, arguments
    with disk.full():
        for arguments in writes:
            refused("its disk is full", *arguments)
    good = backup.read_bytes()
    with stick.full():
        refused("No space left", "backup", "--out", backup)
        refused("No space left", "export", "events", "--as", "members", "--out", stick.folder / "events.jsonl")
    assert (backup.read_bytes(), len(list(stick.folder.iterdir()))) == (good, 2)
    with disk.full(room=40_000):
        refused("its disk is full", "restore", backup, data=disk.folder / "restored")
    assert custode(disk.folder / "restored", "restore", backup)[0] == 0
    return [custode(data, *arguments)[0] for arguments in (*writes, ("verify",))]


def test_commands_name_a_full_or_read_only_disk_and_a_read_only_archive_can_still_be_backed_up(tmp_path):
    assert with_disks(commands_on_bad_disks, tmp_path) == [0, 0, 0, 0]


def upload_to_a_read_only_folder(folder):
    disk = Disk(folder / "media", 10)
    with Custode(Settings(data=folder)) as opened:
        ours = Association(opened)
        client, upload = client_of(ours), work.Upload(ours, 0)
        with disk.read_only(), pytest.raises(Refused) as refusal:
            upload.send(client)
        upload.send(client)
        return refusal.value.args, upload.stored(ours)


def test_a_media_folder_that_turns_read_only_under_a_server_refuses_by_name(tmp_path):
    assert with_disks(upload_to_a_read_only_folder, tmp_path) == ((503, "read-only", "2"), 1)


@pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)
def test_a_read_only_postgresql_is_still_read_and_verified(ours, open_archive, settings):
    game, member = ours.add(ocanto_record(registers("sbrisolo"))), ours.bearer("member")
    ours.search()
    ((name,),) = ours.sql("SELECT current_database()")
    ours.sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    theirs = open_archive(settings)

    refused = TestClient(create_app(theirs.custode)).post(
        f"/api/v1/games/{game}/moves", json={"move": "end"}, headers=member
    )

    assert (refused.status_code, refused.json()["code"]) == (503, "read-only")
    assert (theirs.titles(), verify(theirs.archive).faults) == (["sbrisolo"], [])


def test_output_that_cannot_be_written_is_no_traceback():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)

    assert (done.returncode, done.stderr) == (1, "A file or the output cannot be used: No space left on device.\n")
