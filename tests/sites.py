"""An archive with one of everything that a site shows, and ways to read a site back."""

import gzip
import posixpath
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from lxml import html

from api.pages.site.export import SiteExport
from archive.publishing.identity import set_identity
from archive.recordings.chapters import add_chapter
from archive.recordings.drafts.commands import release
from archive.recordings.logo import set_logo
from archive.recordings.stretches import close_stretch
from domain.media.chapter_fields import ChapterFields
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from tests.archive.recordings.described import interview, narrator
from tests.association import ocanto_record, registers, tells
from tests.jobs import without_children
from tests.media import make_media, make_pdf, make_tagged_photograph
from tests.projections.citations.interviews import spoken
from tests.projections.collections.shelf import collect
from tests.projections.retellings.village import SAID, Village

ADDRESS = "https://example.org/la/memoria/"
TITLE = 'Il falò dell’Epifania <b>& "più"</b>'
CLOSED = ("parolachiusa", "vocedeisoci", "seratadeisoci", "Innominata", "trattochiuso")


class Museum(Village):
    def __init__(self, ours):
        with without_children():
            super().__init__(ours)
            archive, anna = ours.archive, self.people["Anna"]
            about = {
                "name": "Pro Loco d’Alpe",
                "contact": "a@example.org",
                "terms": "CC BY 4.0",
                "site_address": ADDRESS,
            }
            set_identity(archive, OPERATOR, IdentityForm(**about, description="Le storie del paese."))
            self.tape.replace(
                *SAID[:2], spoken(2, "Rosa", "scritto dall’automa", state="drafted"), ("Rosa", "trattochiuso")
            )
            close_stretch(archive, OPERATOR, self.tape.id, (3000, 4000), "members")
            release(archive, OPERATOR, self.tape.id, released=True)
            add_chapter(archive, OPERATOR, self.tape.id, ChapterFields(start=1, end=3, title="Le anguane"))
            self.excerpt = f"{self.tape.id}:{self.tape.cite(*(each.key for each in self.tape.recording.cues[:2]))}"
            self.link()
            self.point(self.early_game, 2, 1000, 2000)
            self.tale, _telling = self.sentence()
            self.unnamed = narrator(ours, "Innominata")
            fields = {"place": "Città", "period": "6 gennaio 1952", "coordinates": "46.3, 10.9", "tags": ["fuoco"]}
            text = 'Si portava l’acqua, per qualità. </script> <a href="/exports">1 < 2 &amp; 3</a>'
            self.bonfire = ours.enter(TITLE, level="public", text=text, keepers=[anna, self.unnamed], **fields)
            self.fable = ours.enter(
                "La volpe", level="public", nature="invented", text="Parlava con l’uva.", period="Natale"
            )
            self.original = make_tagged_photograph("jpeg")
            self.photo = interview(ours, self.original, entry=self.bonfire, speakers=[anna], title="La catasta")
            self.paper = interview(ours, make_pdf("Statuto della latteria"), title="Lo statuto")
            self.collection = collect(ours, self.bonfire, self.excerpt, self.early, level="public")
            (logo := ours.custode.settings.data / "logo.png").write_bytes(make_media("png", pitch=300))
            set_logo(archive, OPERATOR, logo)
            self.closed = ours.enter("vocedeisoci")
            ours.add(ocanto_record(registers("vocedeisoci"), *tells("parolachiusa"), title="seratadeisoci"))
            ours.attach(make_media("png"), entry=self.bonfire)


def publish(ours, path, asker=OPERATOR, progress=None, **options):
    with without_children():
        made = SiteExport(ours.custode, asker, **options)
    made.save(path, progress)
    return made


def files_of(folder):
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def all_text(files):
    """Of every name and file, the search index unpacked."""

    def unpacked(content):
        with suppress(gzip.BadGzipFile):
            return gzip.decompress(content)
        return content

    return " ".join(f"{name} {unpacked(content).decode(errors='replace')}" for name, content in files.items()).lower()


def page_in(files, folder):
    return html.fromstring(files[f"{folder}/index.html".lstrip("/")].decode())


def stray_addresses(files):
    """Those in its pages that lead to no file of the site."""
    for name in (each for each in files if each.endswith(".html")):
        page = html.fromstring(files[name].decode())
        given = page.xpath("//@src | //@poster | //@action | //@data-href | //*[not(@rel='canonical')]/@href")
        given += [each.split()[0] for sources in page.xpath("//@srcset") for each in sources.split(",")]
        for address in given:
            parts = urlsplit(address)
            is_a_link = address in page.xpath("//a/@href")
            if parts.scheme == "data" or (parts.scheme and is_a_link) or not parts.path:
                continue
            if (
                parts.scheme
                or posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(parts.path))) not in files
            ):
                yield name, address
