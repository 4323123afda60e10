import subprocess

import pytest

from domain.errors import Malformed
from exchange.backups.automatic.keys import PREFIX, new_key, read_key, read_key_file

SECRET = "AGE-SECRET-KEY-1NFXF0E02F9F7X4YL9XZDY834NVEK43ERH85VTMVSEWA2TSKR3LJS80PRJ9"
BODY = SECRET.removeprefix(PREFIX)
GROUPS = [BODY[at : at + 5] for at in range(0, len(BODY), 5)]


@pytest.mark.parametrize(
    "saved",
    [
        SECRET.lower().encode(),
        f"{PREFIX}\r\n{' '.join(GROUPS[:6])}\r\n{' '.join(GROUPS[6:])}\r\n".encode("utf-8-sig"),
        f"{SECRET}\r\n".encode("utf-16"),
        f"age–secret–key–l {'-'.join(GROUPS)}".encode("cp1252"),
        BODY.replace("0", "O").replace("L", "1").encode(),
        f'{{"folder": "/media/età", "recovery_key": "{SECRET}", "number": "0a1b2c3d"}}'.encode(),
        f"# {new_key().secret}\r{SECRET}\r{SECRET}\r".encode(),
    ],
    ids=["lower case", "Notepad", "PowerShell", "Word", "lookalikes", "our JSON", "comments"],
)
def test_a_key_reads_as_people_type_and_save_it(tmp_path, saved):
    (file := tmp_path / "key.txt").write_bytes(saved)

    assert read_key_file(file).secret == SECRET


def test_the_file_of_age_keygen_reads():
    written = subprocess.run(["age-keygen"], capture_output=True, text=True, check=True).stdout

    assert read_key(written).secret == written.split()[-1]
    assert read_key(written).secret not in repr(read_key(written))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (SECRET[:-1] + "Q", "wrong character"),
        (SECRET[:-1], "This has 57"),
        ("", "This has 0"),
        (read_key(SECRET).recipient, "public key"),
        (f"{SECRET}\n{new_key().secret}", "several keys"),
    ],
    ids=range(5),
)
def test_what_is_no_key_is_told_why(typed, said):
    with pytest.raises(Malformed, match=said):
        read_key(typed)
