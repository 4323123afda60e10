"""What a site tells other sites: link previews, schema.org data and its sitemap."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from markupsafe import Markup

from api.pages import vocabulary
from api.pages.rendering import templates
from api.pages.site.media import Media
from api.pages.site.subjects import Subject
from archive.publishing.identity import Identity
from exchange.files.zip_writer import Member
from projections.views.citations import shortened

MOST_IN_A_SITEMAP = 50_000


class Previews:
    def __init__(self, identity: Identity, language: str, media: Media) -> None:
        self._identity, self._language, self._media = identity, language, media

    def head(self, folder: str, title: str, subject: Subject) -> str:
        """Until the site has an address, its own are relative."""
        if subject.is_superseded:
            return '  <meta name="robots" content="noindex">'
        identity, fiction = self._identity, vocabulary.NATURES["invented"].spoken(self._language)
        root = identity.site_address or "../" * folder.count("/")
        url = root + quote(folder) if identity.site_address else None
        said = subject.text or " · ".join([*subject.people, *subject.details]) or identity.description or ""
        description = shortened(" ".join(f"{f'{fiction}.' * subject.is_fiction} {said}".split()), 200)
        picture = self._media.target(f"/api/v1/recordings/{subject.picture}/copy?part=medium", root)
        people = [{"@type": "Person", "name": each} for each in subject.people]
        facts = {
            "@context": "https://schema.org",
            "@type": subject.schema,
            "name": title if folder else identity.title,
            "description": description,
            "url": url,
            "image": picture,
            "contentUrl": self._media.target(f"/api/v1/recordings/{subject.file}/copy", root),
            "contributor": people,
            "mainEntity": subject.kind == "narrator" and {"@type": "Person", "name": title},
            "contentLocation": subject.place and {"@type": "Place", "name": subject.place},
            "temporalCoverage": subject.years and "{:04}/{:04}".format(*subject.years),
            "genre": subject.is_fiction and fiction,
            "copyrightNotice": identity.terms,
            "publisher": {"@type": "ArchiveOrganization", "name": identity.title},
        }
        layout = templates(self._language, on_site=True).get_template("site/head.html")
        return layout.render(about={name: value for name, value in facts.items() if value}, identity=identity)

    def sitemaps(self, folders: Sequence[str]) -> Iterator[Member]:
        """A large site has several, which the first lists."""
        root = self._identity.site_address or ""
        addresses = [root + quote(each) or "./" for each in sorted(folders)]
        if len(addresses) <= MOST_IN_A_SITEMAP:
            yield _sitemap("sitemap.xml", "urlset", "url", addresses)
            return
        starts = {
            f"sitemap-{at // MOST_IN_A_SITEMAP + 1}.xml": at for at in range(0, len(addresses), MOST_IN_A_SITEMAP)
        }
        for name, at in starts.items():
            yield _sitemap(name, "urlset", "url", addresses[at : at + MOST_IN_A_SITEMAP])
        yield _sitemap("sitemap.xml", "sitemapindex", "sitemap", [root + name for name in starts])


def _sitemap(name: str, whole: str, one: str, addresses: Sequence[str]) -> Member:
    lines = "".join(Markup("<{0}><loc>{1}</loc></{0}>\n").format(one, each) for each in addresses)
    opening = f'<?xml version="1.0" encoding="UTF-8"?>\n<{whole} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    return Member.of(name, f"{opening}{lines}</{whole}>\n")
