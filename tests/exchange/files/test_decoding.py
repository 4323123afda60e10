import pytest

from domain.errors import Malformed
from exchange.files.decoding import read_text

TEXT = "titolo;testo\nLa città;È più bella così, perché c’è il falò\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
@pytest.mark.parametrize("text", [TEXT, "titolo;testo\nIl pane;Si fa in casa\n"])
def test_unicode_and_ascii_are_no_guess(text, encoding):
    assert read_text(text.encode(encoding)) == (text, None)


@pytest.mark.parametrize(("encoding", "guessed"), [("utf-8", None), ("cp1252", "cp1252")])
@pytest.mark.parametrize("plain_rows", [0, 50_000])
def test_accents_are_read_however_late_the_first_one_comes(plain_rows, encoding, guessed):
    text = "Il pane;Si fa in casa\n" * plain_rows + TEXT

    assert read_text(text.encode(encoding)) == (text, guessed)


@pytest.mark.parametrize("ending", ["\x1a", "\0" * 40, "\x1b[0m"])
@pytest.mark.parametrize(("text", "guessed"), [(TEXT, "cp1252"), ("titolo\nIl pane\n", None)])
def test_control_characters_do_not_make_cp1252_unreadable(text, guessed, ending):
    assert read_text((text + ending).encode("cp1252")) == (text + ending, guessed)


@pytest.mark.parametrize("name", ["cp1250", "Windows-1250", "CP1250"])
def test_a_chosen_encoding_is_obeyed_by_any_of_its_names(name):
    assert read_text("Špeter, Čedad".encode("cp1250"), name) == ("Špeter, Čedad", None)


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "zlib", "punycode", "unicode_escape", "undefined", "a\0"])
def test_a_name_that_is_no_text_encoding_is_refused(name):
    with pytest.raises(Malformed, match="is not a text encoding"):
        read_text(b"abcd", name)


@pytest.mark.parametrize(
    ("saved", "chosen"),
    [("città\n".encode() + "Forlì\n".encode("cp1252"), "utf-8"), ("Ċ\nForlì".encode("utf-16")[:-1], "utf-16")],
)
def test_bytes_that_do_not_fit_the_chosen_encoding_are_refused_with_their_line(saved, chosen):
    with pytest.raises(Malformed, match=f"Line 2 is not in {chosen}"):
        read_text(saved, chosen)
