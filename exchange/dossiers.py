"""What the archive holds on one person, as one page that they can read or print with no program but a browser."""

from datetime import date

from babel.dates import format_date
from jinja2 import Environment, PackageLoader, StrictUndefined

from archive.time_zone import local_day
from domain.games import GAMES
from domain.text.catalogues import catalogue
from domain.text.messages import Message
from domain.text.wording import Language, Wording
from projections.views.narrator_requests import STATES, WISHES
from projections.views.own_files import CALLED, ROLES, between
from projections.views.own_stories import AUDIENCES
from projections.views.personal_data import Dossier


def dossier_page(dossier: Dossier, language: Language) -> str:
    def say(english: str, /, **facts: object) -> str:
        return Message((None, english), english, facts).spoken(language)

    def day(given: date | str) -> str:
        given = local_day(given) if isinstance(given, str) else given
        return format_date(given, "long", catalogue(language).locales["dates"])

    templates = Environment(
        loader=PackageLoader("exchange"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: value.spoken(language) if isinstance(value, Wording) else value,
    )
    templates.filters["day"] = day
    templates.globals |= {"_": say, "games": GAMES, "audiences": AUDIENCES, "wishes": WISHES, "states": STATES}
    templates.globals |= {"called": CALLED, "roles": ROLES, "between": between}
    shown = {part.text for story in dossier.stories for part in (*story.about, *story.parts)}
    others = {each.text: each.checked for each in dossier.texts if each.kind == "words" and each.text not in shown}
    return templates.get_template("dossier.html").render(lang=language, person=dossier, others=others)
