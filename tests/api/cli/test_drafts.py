import pytest

from tests.association import MEMBER, PUBLIC
from tests.command import Command
from tests.speech import HEARD, models_folder, speech


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_the_real_recogniser_takes_an_upload_to_a_search_hit(ours, settings, tmp_path):
    (tmp_path / "nastro.wav").write_bytes(speech().wav)
    without, custode = Command(settings), Command(settings)
    custode.environment["CUSTODE_MODELS"] = str(models_folder())
    tape = custode.json("recording", "add", tmp_path / "nastro.wav", "--speaker", "Rosa")["id"]
    ours.set_level(tape, "public")
    ours.consent("Rosa", "public", named=True)
    assert "custode speech install" in without.run("recording", "transcribe", tape, status=1).stderr

    drafted = custode.json("recording", "transcribe", tape, "--model", "tiny", "--language", "it")

    cues = custode.json("recording", "show", tape)["cues"]
    assert (drafted, {cue["checked"] for cue in cues}) == ({"id": tape, "cues": len(cues)}, {False})
    assert ours.search(HEARD, MEMBER)
    assert not ours.search(HEARD, PUBLIC)
    custode.run("recording", "release", tape)
    assert ours.search(HEARD, PUBLIC)
