from hashlib import sha256
from zipfile import ZipFile

from archive.integrity.verify import verify
from tests.exchange.backups.test_zip_backup import back_up, media, restore_into
from tests.exchange.collection import Collection, sounding
from tests.media import make_media


def test_a_backup_holds_every_original_and_replacement_and_no_copy(ours, open_archive, tmp_path):
    held = Collection(ours)
    for kind in ("heic", "amr"):
        held.add(make_media(kind, 0.2))
    held.cut(held.interview, (2000, 3000))
    erased = held.originals.pop(held.interview)
    back_up(ours, path := tmp_path / "backup.zip")
    with ZipFile(path) as bundle:
        files = {
            name: bundle.read(name) for name in bundle.namelist() if not name.endswith((".jsonl", "manifest.json"))
        }
    restore_into(restored := open_archive(), path)

    (replacement,) = set(files.values()) - set(held.originals.values())
    assert sorted(files) == sorted(
        f"media/{sha256(each).hexdigest()}" for each in (*held.originals.values(), replacement)
    )
    assert (sounding(erased), sounding(replacement)) == ([True] * 4, [True, True, False, True])
    assert len(media(ours)) > len(media(restored)) == len(files)
    assert verify(restored.archive).faults == []
    held.ours = restored
    assert held.table("recordings")[held.interview]["silenced_ms"] == "1000-3000"
