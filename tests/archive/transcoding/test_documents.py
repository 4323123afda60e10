import io
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from archive.transcoding.pdf_writer import Page, PdfWriter, Word
from tests.archive.transcoding.samples import copy_of, picture, red_corner, saved
from tests.media import make_exif, make_pdf


def words_of(pdf):
    with closing(pdfium.PdfDocument(pdf)) as document:
        return [page.get_textpage().get_text_range().split() for page in document]


def test_a_copy_has_every_page_and_its_words(tmp_path):
    pages = ["La festa dell’Assunta\nperché (così) 50 €", *(f"Pagina {number}" for number in range(2, 12))]

    parts = copy_of(saved(tmp_path, make_pdf(*pages)))

    assert words_of(parts["copy"]) == [page.split() for page in pages]
    with Image.open(parts["small"]) as small, Image.open(parts["medium"]) as medium:
        assert (small.height, medium.height) == (400, 1280)
        assert np.asarray(medium)[:200].min() < 50


def test_words_of_any_script_and_direction_are_kept():
    words = ["".join(map(chr, range(0x4E00, 0x4E70))), "ḍḍ", "σπίτι", "𝄞a"]
    jpeg, pdf = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (8, 8)).save(jpeg, "JPEG")
    writer = PdfWriter(pdf)
    for turns, word in enumerate(words):
        writer.add(Page((0, 0, 600, 600), 0, jpeg.getvalue(), (8, 8), [Word(word, (10, 10, 500, 500), turns)]))
    writer.finish()

    assert words_of(pdf.getvalue()) == [[word] for word in words]


@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0"])
def test_a_word_is_selected_where_it_is_seen(tmp_path, matrix):
    content = make_pdf("Forno").replace(b"18 TL 30 550 Td", f"{matrix} 90 99 Tm".encode())

    def box(pdf):
        with closing(pdfium.PdfDocument(pdf)) as document:
            text = document[0].get_textpage()
            return [*text.get_charbox(0, loose=True)[:2], *text.get_charbox(4, loose=True)[2:]]

    assert box(copy_of(saved(tmp_path, content))["copy"]) == pytest.approx(box(content), abs=3)


def test_a_copy_looks_the_same_and_holds_no_tags_attachments_or_exif(tmp_path):
    jpeg = io.BytesIO()
    Image.fromarray(picture(1)).save(jpeg, "JPEG", exif=make_exif(located=True))
    with closing(pdfium.PdfDocument(make_pdf("Forno", created="D:19980815"))) as document:
        page, photograph = document[0], pdfium.PdfImage.new(document)
        photograph.load_jpeg(jpeg, inline=True)
        photograph.set_matrix(pdfium.PdfMatrix().scale(420, 595))
        page.insert_obj(photograph)
        page.gen_content()
        page.set_rotation(90)
        document.new_attachment("appunti.txt").set_data(b"Bonaria")
        document.save(tmp_path / "original")

    parts = copy_of(tmp_path / "original")

    for secret in (b"Telefono", b"Exif", b"19980815", b"EmbeddedFile"):
        assert secret in (tmp_path / "original").read_bytes()
        assert not any(secret in path.read_bytes() for path in parts.values())
    with closing(pdfium.PdfDocument(parts["copy"])) as copy, Image.open(parts["small"]) as small:
        assert copy[0].get_size() == (595, 420)
        assert red_corner(np.asarray(copy[0].render().to_pil())) == red_corner(np.asarray(small)) == "top right"
