import pytest
import xmlschema
from lxml import etree

from archive.publishing.identity import Identity, set_identity
from domain.errors import NotFound
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.exports.preview import preview
from exchange.research.modi_values import LONGEST, MANDATORY
from projections.export.scope import Scope
from tests.command import Command
from tests.exports import BASE_URL, FULL_ENTRY, SCHEMAS, export

HOME = Identity(name="Noi", region="Trentino-Alto Adige", province="TN", municipality="Brumalonga")
XS = "{http://www.w3.org/2001/XMLSchema}"


def cards(saved):
    """Each card's fields, by its title."""
    found = [
        {each.tag: each.text or "" for each in card.iter() if not len(each)}
        for card in etree.fromstring(saved).iter("scheda")
    ]
    return {card["OGD"]: card for card in found}


def made(ours, level="public"):
    return b"".join(export(ours, "modi", level).stream())


def checked(ours, level="public", **more):
    return preview(ours.custode.projector, OPERATOR, Scope(), level, "modi", **more).modi


@pytest.fixture
def at_home(ours):
    set_identity(ours.archive, OPERATOR, IdentityForm(**dict(HOME)))
    return ours


def test_the_ministrys_schema_accepts_it_and_states_the_limits_that_we_keep(scene, collection, at_home):
    if not SCHEMAS.is_dir():
        pytest.skip(f"other people's schemas are not at {SCHEMAS}")
    stated = etree.parse(SCHEMAS / "iccd/MODI_4.00.xsd")
    declared = {each.get("name"): each for each in stated.iter(f"{XS}element")}
    longest = {name: each.find(f"*/*/*/{XS}attribute[@name='len']") for name, each in declared.items()}
    longest = {name: int(each.get("fixed")[2:]) for name, each in longest.items() if each is not None}
    schema = xmlschema.XMLSchema11(str(SCHEMAS / "iccd/MODI_4.00.xsd"))
    long = dict.fromkeys(("local_name", "category", "place", "period", "occasion", "learned_from"), "lungo " * 500)
    own = {"ESC": "S1", "Ente competente": "S2", "Nota": "x" * 6000}
    at_home.enter("-- \x01" * 90, level="public", text="<t>" * 4000, nature="invented", extra=own, **long)

    for saved in (scene.bytes("modi", "members"), collection.bytes("modi"), made(at_home)):
        schema.validate(saved.decode())
        fields = [each for card in etree.fromstring(saved).iter("scheda") for each in card.iter() if each.text]
        assert [each.tag for each in fields if not len(each) and len(each.text) > longest[each.tag]] == []
    assert not schema.is_valid(saved.decode().replace("<AMB>etnoantropologico</AMB>", ""))
    assert {code: longest[code] for code in LONGEST} == LONGEST
    assert {declared[code].get("minOccurs") for code in MANDATORY} == {"1"}
    (title,), (entry,) = cards(saved), checked(at_home).entries
    assert title.endswith("… [storia inventata]")
    assert "DES is cut to the ministry’s 10,000 characters." in entry.doubts


def test_a_card_has_what_its_entry_says_and_leaves_empty_what_nobody_gave(scene):
    saved = scene.bytes("modi")
    bread, fable = cards(saved)["Il pane nero"], cards(saved)["La volpe [storia inventata]"]

    expected = {"CTG": "Cucina", "OGN": "El pan de sègala", "DTR": "anni '50", "DES": FULL_ENTRY["text"], "ADP": "1"}
    expected |= {"GECX": "11.12", "GECY": "-12.5", "DRVD": "2025/03/01", "ATID": "Anna", "ACCE": "Pro Loco d’Alpe"}
    expected |= {"CDR": "", "LCR": "", "LCP": "", "LCC": "=1+1", "LCL": "Città", "CAOD": "Natale"}
    assert {code: bread[code] for code in expected} == expected
    assert bread["CMS"].startswith("Dati obbligatori mancanti: CDR (Codice Regione), LCR (Regione), LCP (Provincia).")
    assert ("Scaffale: A1" in bread["OSS"], "non è una testimonianza" in fable["OSS"]) == (True, True)
    assert (fable["ATID"].split()[0], fable["DTR"]) == ("Voce", "")
    assert fable["REGW"] == f"{BASE_URL}/recordings/{scene.song}"
    assert "non con il sistema del ministero" in saved.decode()
    assert {card["ADP"] for card in cards(scene.bytes("modi", "members")).values()} == {"2"}


PLACES = [
    ({}, "04 TN Brumalonga", 0),
    ({"place": "brumalonga (TN)"}, "04 TN Brumalonga", 0),
    ({"place": "Al mulino (vecchio)"}, "04 TN Brumalonga", 1),
    ({"place": "Valdoro (BL)"}, "05 BL ", 0),
    ({"extra": {"comune": "Valdoro"}}, "04 TN Valdoro", 1),
    ({"extra": {"Comune": "Valdoro", "Provincia": "Belluno"}}, "05 BL Valdoro", 0),
    ({"extra": {"Regione": "Veneto"}}, "05  ", 0),
    ({"extra": {"LCR": "Veneto", "LCP": "TN"}}, "05  ", 1),
    ({"extra": {"Provincia": "Ticino"}}, "  ", 1),
]


def test_a_default_place_holds_only_where_the_entry_says_nothing_against_it_and_the_preview_tells(at_home):
    for number, (fields, _place, _doubts) in enumerate(PLACES):
        at_home.enter(str(number), level="public", period="1950", **fields)

    written, listed = cards(made(at_home)), {each.title: each for each in checked(at_home).entries}

    for number, (_fields, place, doubts) in enumerate(PLACES):
        card, entry = written[str(number)], listed.get(str(number))
        assert " ".join(card[code] for code in ("CDR", "LCP", "LCC")) == place
        empty = [code for code in MANDATORY if not card[code]]
        assert ((entry.lacks, len(entry.doubts)) if entry else ([], 0)) == (empty, doubts), number
    short = checked(at_home, most_listed=2)
    assert (len(short.entries), short.unlisted, short.incomplete) == (2, 4, 4)


def test_the_command_says_what_is_lacking_until_it_is_supplied_and_nothing_of_closed_entries(ours, settings, tmp_path):
    with pytest.raises(NotFound, match="no entry"):
        made(ours)
    ours.enter("Il pane", level="public", period="1950")
    ours.enter("vocechiusa")
    custode, options = Command(settings), ("export", "modi", "--as", "public")

    said = " ".join(custode.run(*options, "--dry-run").stdout.split())
    warned = " ".join(custode.run(*options, "--out", tmp_path / "m.xml").stderr.split())
    custode.run("identity", "--name", "Noi", "--province", "TN", "--municipality", "Brumalonga")

    assert [each in said for each in ("Il pane", "LCC", "identity --municipality", "SIGECweb")] == [True] * 4
    assert ("vocechiusa" in said, "1 entry lacks" in warned, "SIGECweb" in warned) == (False, True, True)
    assert custode.json(*options, "--dry-run")["modi"]["entries"] == []
