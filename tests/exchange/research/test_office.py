"""Word and Excel files, opened by an office program."""

import shutil
import subprocess

import pypdfium2
import pytest
from lxml import etree

from exchange.exports.formats import FORMATS
from tests.exports import unzipped

MONTHS = "gen feb mar apr mag giu lug ago set ott nov dic"
OFFICE = [name for name, each in FORMATS.items() if each.ending in ("docx", "xlsx")]


@pytest.mark.parametrize("format", [name for name in OFFICE if FORMATS[name].ending == "docx"])
def test_word_does_not_take_it_for_an_old_document(scene, format):
    settings = etree.fromstring(unzipped(scene.bytes(format))["word/settings.xml"])

    assert settings.xpath("//*[@*='compatibilityMode']/@w:val", namespaces={"w": settings.nsmap["w"]}) == ["15"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_each_and_prints_its_words_its_chart_and_its_photographs(collection, tmp_path):
    files = [tmp_path / f"{name}.{FORMATS[name].ending}" for name in OFFICE]
    for file in files:
        file.write_bytes(collection.bytes(file.stem, language="it"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"

    convert = ["soffice", profile, "--headless", "--norestore", "--convert-to", "pdf", "--outdir", tmp_path, *files]
    subprocess.run(convert, check=True, capture_output=True, timeout=300)

    texts, pictures = {}, {}
    for file in files:
        with pypdfium2.PdfDocument(file.with_suffix(".pdf")) as printed:
            texts[file.stem] = " ".join(" ".join(page.get_textpage().get_text_range() for page in printed).split())
            drawn = (each for page in printed for each in page.get_objects())
            pictures[file.stem] = sum(isinstance(each, pypdfium2.PdfImage) for each in drawn)
    assert [name for name, text in texts.items() if "Il mulino" not in text] == []
    assert (pictures["docx"], pictures["report"]) == (1, 1)
    chart = texts["report"].partition("Mese per mese")[2].partition("Le nuove voci")[0]
    assert " ".join(sorted(chart.split())) == " ".join(sorted(f"{MONTHS} 1 Serate Nuove voci del Registro".split()))
