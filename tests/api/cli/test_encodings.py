import json

import pytest

from tests.association import ocanto_record
from tests.media import make_media

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
FILES = {
    "schede.csv": "titolo\nLa città\n",
    "partita.json": json.dumps(ocanto_record(title="La città"), ensure_ascii=False),
}


@pytest.mark.parametrize("name", FILES)
def test_an_import_names_its_guess_and_can_be_told_otherwise(custode, tmp_path, name):
    (file := tmp_path / name).write_text(FILES[name], "cp850")

    assert "Read as cp1252" in custode.run("import", file, "--dry-run").stdout
    assert custode.json("import", file, "--dry-run")["guessed_encoding"] == "cp1252"
    assert "is not a text encoding" in custode.run("import", file, "--encoding", "hex", status=1).stderr
    assert "is not in utf-8" in custode.run("import", file, "--encoding", "utf-8", status=1).stderr
    assert "guessed_encoding" not in custode.json("import", file, "--encoding", "cp850")
    assert "La città" in custode.run("search" if name == "schede.csv" else "games").stdout


def test_a_transcript_names_its_guess_and_can_be_told_otherwise(custode, tmp_path):
    (audio := tmp_path / "audio").write_bytes(make_media("wav"))
    (cues := tmp_path / "cues.srt").write_text("1\n00:00:00,000 --> 00:00:01,000\nLa città\n", "cp850")
    entry = custode.json("entry", "add", "Una voce")["id"]

    added = custode.json("recording", "add", audio, "--entry", entry, "--transcript", cues, "--encoding", "cp850")["id"]
    assert "La città" in custode.run("recording", "show", added).stdout
    assert "read as cp1252" in custode.run("recording", "transcript", added, cues).stderr
    custode.run("recording", "transcript", added, cues, "--encoding", "cp850")
    assert "La città" in custode.run("recording", "show", added).stdout
