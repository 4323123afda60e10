"""An invented village and its evenings, for a throw-away archive. Nobody in it is real."""

from api.demo.files import FOLDER, make_copies
from api.demo.lullaby import add_lullaby
from api.demo.village import add_village
from api.wiring import Custode
from archive.people.commands import People
from archive.publishing.identity import set_identity
from domain.privacy.consent import ConsentForm
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.game_records import read_record
from projections.engine.paging import Page
from projections.views.people import Directory

OPEN = ConsentForm(words="public", voice="public", named=True, licence="CC BY 4.0")
PSEUDONYMOUS = ConsentForm(words="public", voice="members")
FOR_RESEARCH = ConsentForm(words="researchers", voice="researchers", named=True)
IDENTITY = IdentityForm(
    name="Gli Amici della Veglia",
    description="Feste, mestieri e voci di Borgo Inventato, raccolti a veglia prima che il fuoco si spenga. "
    "È un archivio di prova: le persone, i luoghi e i racconti sono tutti inventati.\n"
    "A demo: its people, places and tales are all invented.",
)


def fill(custode: Custode) -> int:
    """The whole demo, ready to be shown. Says how many its evenings are."""
    evenings = fill_evenings(custode)
    add_village(custode)
    make_copies(custode.archive)
    return evenings


def fill_evenings(custode: Custode) -> int:
    """Import the evenings in the order of their file names, with one lullaby, and say how many they are."""
    records = sorted(FOLDER.glob("*.json"))
    for record in records:
        custode.games.add_game(read_record(record.read_bytes()), OPERATOR, level="public")
    _give_consents(custode)
    add_lullaby(custode.archive, Directory(custode.projector, OPERATOR).all(Page(1)).items[0].id)
    set_identity(custode.archive, OPERATOR, IDENTITY)
    return len(records)


def _give_consents(custode: Custode) -> None:
    """The evenings share one cast. Most of it is open; the last three show the other choices, or none."""
    cast: dict[str, list[str]] = {}
    for line in Directory(custode.projector, OPERATOR).all(Page(1000)).items:
        cast.setdefault(line.name, []).append(line.id)
    people = People(custode.archive, OPERATOR)
    consents = [*[OPEN] * (len(cast) - 3), PSEUDONYMOUS, FOR_RESEARCH, None]
    for (person, *again), consent in zip(cast.values(), consents, strict=True):
        if again:
            people.merge(person, again)
        if consent:
            people.record_consent(person, consent)
