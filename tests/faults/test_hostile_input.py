"""Each crafted file goes to the real command, which must refuse it by name within a cap on memory and on time."""

import json
import re
import resource
import socket
import struct
import zipfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from api import cli
from api.app import create_app
from api.settings import Settings
from api.wiring import Custode
from tests.association import Association, ocanto_record
from tests.exchange.spreadsheets.test_workbooks import XLS, ods, ods_cell, ods_row, xlsx
from tests.faults.files import backup_and_erasures, bag_with, forged_backup, members_of, with_members
from tests.media import make_media
from tests.processes import Process, Server

MEGABYTES, SECONDS = 350, 10
"""The most that a whole process may hold, and take of the processor. Custode at rest holds about 100 MB."""
MB = 1_000_000
SHEET = "xl/worksheets/sheet1.xml"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
ENTITIES = f'<!DOCTYPE a [<!ENTITY e0 "ah">{LAUGHS}]><a>&e10;</a>'
EXTERNAL = '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>'


def workbook(changed, method=zipfile.ZIP_DEFLATED):
    return with_members(xlsx({"a": [["titolo"], ["a"]]}), changed, method)


def far_cell():
    return (
        '<worksheet><sheetData><row><c r="A1"><v>1</v></c><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>'
    )


def with_false_size(saved, name):
    at = saved.rindex(name.encode()) - 46
    return saved[: at + 24] + struct.pack("<I", 100) + saved[at + 28 :]


def xls_with(record, replacement):
    """With other first bytes in the first record that starts so."""
    at = XLS.index(record) + 4
    return XLS[:at] + replacement + XLS[at + len(replacement) :]


def elan(inside):
    return f"<ANNOTATION_DOCUMENT>{inside}</ANNOTATION_DOCUMENT>"


IMPORTS = {
    "huge record": (lambda: b"{" + b" " * 21 * MB, "at most 20 MB"),
    "deep record": (lambda: b"[" * 19 * MB, "nest at most"),
    "wide record": (lambda: b"[" + b"{}," * 6 * MB, "at most 1,000,000 values"),
    "wide table": (lambda: b"titolo" + b";a" * 9 * MB, "16,384 columns"),
    "wide quoted table": (lambda: b"titolo;testo\n" + b'"a";' * 4 * MB, "16,384 columns"),
    "long empty table": (lambda: b"titolo" + b"\n" * 19 * MB + b"a", "past the limit"),
    "zip bomb": (lambda: workbook({SHEET: b" " * 30 * MB}), "unpacks to"),
    "zip bomb with a false size": (
        lambda: with_false_size(workbook({SHEET: b"<a>" + b" " * 30 * MB}), SHEET),
        "damaged",
    ),
    "bzip2": (lambda: workbook({}, zipfile.ZIP_BZIP2), "packed in a way"),
    "many parts": (lambda: workbook({str(each): "" for each in range(10_001)}), "10,000 parts"),
    "many elements": (lambda: workbook({SHEET: b"<a>" + b"<a/>" * 4 * MB}), "too many cells"),
    "deep XML": (lambda: workbook({SHEET: b"<a>" * 6 * MB}), "nests more than"),
    "endless tag": (lambda: workbook({SHEET: b'<a b="' + b"a" * 19 * MB}), "XML tag of more"),
    "entities": (lambda: workbook({SHEET: ENTITIES}), "XML entities"),
    "external entity": (lambda: with_members(ods([["a"]]), {"content.xml": EXTERNAL}), "XML entities"),
    "path that leaves": (lambda: workbook({"../../outside": "a"}), "leads out of it"),
    "far cell hidden from the survey": (lambda: workbook({SHEET: "x" + far_cell()}), "MB to open|damaged"),
    "repeated cells": (lambda: ods([["titolo"]], ods_row(ods_cell("a", 100), 190_000)), "MB to open"),
    "XLS with a far cell": (lambda: xls_with(b"\xfd\x00\x0a\x00", b"\xff\xff\xff\x3f"), "MB to open|damaged"),
}
TRANSCRIPTS = {
    "huge transcript": (lambda: b"a" * 21 * MB, "more than the limit"),
    "deep ELAN": (lambda: elan("<a>" * 900_000), "nests more than"),
    "wide ELAN": (lambda: elan("<a/>" * 4 * MB), "more XML than"),
    "ELAN with entities": (lambda: ENTITIES, "DOCTYPE"),
    "ELAN with an external entity": (lambda: EXTERNAL, "DOCTYPE"),
    "endless cue": (lambda: "WEBVTT\n\n00:00.000 --> 00:01.000\n" + "<v a>b" * 3 * MB, "the limit is 100,000"),
}
BACKUPS = {
    "endless line": (lambda: forged_backup({"events.jsonl": b"a" * 30 * MB}), "longer line"),
    "deep event": (lambda: forged_backup({"events.jsonl": b"[" * 900_000}), "does not hold"),
    "deep value": (lambda: forged_backup({"vault.jsonl": b"[" * 900_000}), "does not hold"),
    "endless manifest": (lambda: forged_backup({"manifest.json": b" " * 30 * MB}), "does not hold"),
    "packed media": (lambda: forged_backup({}, packed_media=True), "packed media"),
    "backup with a path that leaves": (lambda: forged_backup({"media/../../outside": "a"}), "leads out of it"),
}
ERASURES = {
    "deep list": (lambda: b"[" * 19 * MB, "not a list of erasures"),
    "wide list": (lambda: b'{"people": [' + b"0," * 9 * MB, "not a list of erasures"),
}
BAGS = {
    "bag that is a zip bomb": (lambda: bag_with("data/proof.json", b"[" + b"[]," * 10 * MB), "unpacks to"),
    "bag in bzip2": (lambda: bag_with("a", "a", zipfile.ZIP_BZIP2), "packed in a way"),
    "bag with a path that leaves": (lambda: bag_with("../../outside", "a"), "leads out of it"),
}
CASES = IMPORTS | TRANSCRIPTS | BACKUPS | ERASURES | BAGS


def measured():
    main = cli.main

    def main_and_measure():
        try:
            main()
        finally:
            used = [resource.getrusage(each) for each in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
            print(max(each.ru_maxrss for each in used) // 1000, sum(each.ru_utime + each.ru_stime for each in used))

    cli.main = main_and_measure
    resource.setrlimit(resource.RLIMIT_AS, (4000 * MB, 4000 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.fixture(scope="module")
def with_a_recording(tmp_path_factory):
    with Custode(Settings(data=tmp_path_factory.mktemp("hostile"))) as custode:
        ours = Association(custode)
        return custode.settings, ours.attach(make_media("wav", seconds=0.1), game=ours.add(ocanto_record()))


@pytest.mark.parametrize("name", CASES)
def test_a_crafted_file_is_refused_by_name_in_little_memory(name, with_a_recording, tmp_path, report):
    (build, cause), (settings, recording), file = CASES[name], with_a_recording, tmp_path / "a" / "crafted"
    file.parent.mkdir()
    file.write_bytes(saved.encode() if isinstance(saved := build(), str) else saved)
    if name in BAGS:
        command = ["verify", file]
    elif name in IMPORTS | TRANSCRIPTS:
        command = ["import", file] if name in IMPORTS else ["recording", "transcript", recording, file]
    else:
        (good := tmp_path / "good.zip").write_bytes(backup_and_erasures()[0])
        settings = Settings(data=tmp_path / "a" / "restored")
        command = ["restore", file] if name in BACKUPS else ["restore", good, "--erasures", file]

    process = Process(settings, tmp_path, *command, prepare=measured)

    assert (process.wait(), "Traceback" in process.log) == (1, False), process.log
    assert re.search(cause, process.log), process.log
    megabytes, seconds = map(float, process.printed.split())
    assert (megabytes < MEGABYTES, list(tmp_path.rglob("outside"))) == (True, [])
    report(f"{name}: {megabytes:.0f} MB, {seconds:.2f} s")
    file.unlink()


def test_a_forged_backup_cannot_point_a_recording_at_a_file_outside_the_media_folder(tmp_path):
    (secret := tmp_path / "secret").write_text("not the archive's")
    rows = [json.loads(line) for line in members_of(backup_and_erasures()[0])["vault.jsonl"].splitlines()]
    lines = [json.dumps(row | ({"value": str(secret)} if row["kind"] == "file" else {})) for row in rows]
    (backup := tmp_path / "backup.zip").write_bytes(forged_backup({"vault.jsonl": "\n".join(lines)}))
    assert Process(Settings(), tmp_path, "restore", backup).wait() == 1

    with Custode(Settings()) as custode:
        ours = Association(custode)
        (recording,) = [row["owner"][-36:] for row in rows if row["kind"] == "file"]
        answer = TestClient(create_app(custode)).get(
            f"/api/v1/recordings/{recording}/media", headers=ours.bearer("admin")
        )
        ours.erasure(ours.person("Anna")).carry_out()

    assert (answer.status_code, secret.read_text()) == (409, "not the archive's")


def status_of(server, head, pieces=()):
    """Reads the answer without sending all that the request announces."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(f"{head}\r\nHost: localhost\r\n\r\n".encode())
        for piece in pieces:
            connection.sendall(b"%x\r\n%b\r\n" % (len(piece), piece))
        return int(connection.recv(100).split()[1])


def test_no_route_waits_for_a_body_past_the_limit_and_a_stranger_may_send_little(tmp_path):
    with Custode(Settings()) as custode:
        ours = Association(custode)
        game, (admin,) = ours.add(ocanto_record()), ours.bearer("admin").values()
        paths = create_app(custode).openapi()["paths"]
    writing = [(method.upper(), path) for path in paths for method in paths[path] if method != "get"]

    with Server(Settings(), tmp_path) as server:
        signed, chunked = f"Authorization: {admin}\r\n", "Transfer-Encoding: chunked"
        statuses = {}
        for method, path in writing:
            address = re.sub("{.*?}", "1", path.replace("{id}", game))
            statuses[method, path] = status_of(
                server, f"{method} {address} HTTP/1.1\r\n{signed}Content-Length: {10**12}"
            )
        assert max(statuses.values()) < 500
        with_body = [(method, path) for method, path in writing if "requestBody" in paths[path][method.lower()]]
        # An admin is no narrator, and has no seat and no set-up link.
        assert {each: statuses[each] for each in with_body if statuses[each] not in (413, 422)} == {
            ("POST", "/api/v1/narrator/requests"): 401,
            ("POST", "/api/v1/games/{id}/moves/{move}/recording"): 403,
            ("PATCH", "/api/v1/first-run/{token}/upload"): 404,
            ("POST", "/api/v1/first-run/{token}/previews"): 404,
            ("POST", "/api/v1/first-run/{token}/restore"): 404,
        }
        assert status_of(server, f"POST /api/v1/games HTTP/1.1\r\n{signed}{chunked}", [bytes(MB)] * 20 + [b"a"]) == 413
        assert status_of(server, f"POST /api/v1/session HTTP/1.1\r\n{chunked}", [bytes(MB), b"a"]) == 413
        assert status_of(server, f"POST /sign-in HTTP/1.1\r\nCookie: a=b\r\nContent-Length: {MB + 1}") == 413
        for path in ("/static/../../settings.py", "/static/..%2f..%2fsettings.py", "/static/..%5c..%5csettings.py"):
            assert status_of(server, f"GET {path} HTTP/1.1") == 404
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        assert int(peak[1]) / 1000 < MEGABYTES
