import inspect

from api.cli.commands import recordings
from domain.media.description_fields import LABELS
from tests.media import make_media


def test_every_field_of_a_description_is_an_option():
    for command in (recordings.add, recordings.describe):
        assert LABELS.keys() <= inspect.signature(command).parameters.keys()


def test_a_photograph_stands_alone_and_is_described_and_moved(custode, ours, tmp_path):
    (file := tmp_path / "nonna Nella.png").write_bytes(make_media("png"))
    entry = ours.enter("Il forno")
    added = custode.json("recording", "add", file, "--title", "Il pane", "--photographer", "Marta")["id"]

    warned = custode.run("recording", "describe", added, "--title", "", "--date", "ieri").stderr
    custode.run("recording", "move", added, "--entry", entry)

    shown = custode.json("recording", "show", added)
    assert [shown[each] for each in ("name", "date", "maker", "entry")] == [file.name, "ieri", "Marta", entry]
    assert "“ieri” cannot be read" in warned
