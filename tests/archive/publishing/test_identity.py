import pytest

from api.settings import Settings
from archive.integrity import verify
from archive.publishing.identity import Identity, identity, set_identity
from domain.errors import Forbidden, Malformed
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.validation_errors import validated
from tests.association import ARCHIVIST
from tests.command import Command


@pytest.fixture
def new_settings(tmp_path):
    return lambda: Settings(data=tmp_path / "archive")


def name(ours, viewer=OPERATOR, **fields):
    return set_identity(ours.archive, viewer, validated(IdentityForm, fields))


def test_the_identity_is_public_and_no_word_of_it_enters_the_log(ours):
    assert identity(ours.archive) == Identity()

    name(ours, name=" Pro Loco  di Brumalonga", contact="mailto:memoria@example.org", terms="CC BY 4.0", description="")

    assert identity(ours.archive) == Identity(
        name="Pro Loco di Brumalonga", contact="memoria@example.org", terms="CC BY 4.0"
    )
    assert b"Brumalonga" not in ours.archive.log.last("identity").stored
    assert verify.verify(ours.archive).ok


def test_the_identifier_lasts_when_the_rest_is_replaced_and_a_repeat_stores_nothing(ours):
    name(ours, name="Prima", terms="CC0", identifier="https://Archivio.example.org/")

    for _ in range(2):
        assert name(ours, name="Dopo") == Identity(name="Dopo", identifier="archivio.example.org")
    assert ours.archive.log.size() == 2


@pytest.mark.parametrize(
    "bad",
    [
        {"contact": "a@b"},
        {"contact": "a@b.it, c@d.it"},
        {"identifier": "archivio"},
        {"region": "Padania"},
        {"province": "XX"},
        {"site_address": "ftp://example.org/"},
        {"site_address": "https://noi:segreto@example.org/"},
        {"site_address": "https://example.org/?p=1"},
        {"site_address": "memoria"},
    ],
)
def test_a_bad_address_is_refused_by_name(ours, bad):
    with pytest.raises(Malformed, match=f"`{next(iter(bad))}` must be"):
        name(ours, name="Noi", **bad)


def test_only_an_admin_sets_it(ours):
    with pytest.raises(Forbidden):
        name(ours, ARCHIVIST, name="Noi")


def test_the_command_changes_only_the_fields_that_it_is_given(ours, settings):
    name(ours, name="Noi", terms="CC0", description="Via")

    shown = Command(settings).json("identity", "--contact", "noi@example.org", "--description", "")

    assert Identity(**shown) == Identity(name="Noi", terms="CC0", contact="noi@example.org")


def test_the_territory_needs_no_name_stays_unless_it_is_given_and_an_empty_text_clears_it(ours, settings):
    where = {"region": "Trentino-Alto Adige", "province": "TN", "municipality": "Brumalonga"}
    options = ["--region", "trentino alto adige/Südtirol", "--province", "tn", "--municipality", " Brumalonga"]

    assert Identity(**Command(settings).json("identity", *options)) == Identity(**where)
    assert name(ours, name="Noi") == Identity(name="Noi", **where)
    moved = name(ours, name="Noi", municipality="", province="Bolzano")
    assert moved == Identity(name="Noi", region=where["region"], province="BZ")
    with pytest.raises(Malformed, match="BZ is in Trentino-Alto Adige, and not in Veneto"):
        name(ours, name="Noi", region="Veneto")


def test_the_sites_address_needs_no_name_ends_in_a_slash_and_stays_unless_it_is_given(ours, settings):
    shown = Command(settings).json("identity", "--site-address", "Example.org/Città/index.html")

    assert shown["site_address"] == name(ours, name="Noi").site_address == "https://example.org/Citt%C3%A0/"
    assert name(ours, name="Noi", site_address="").site_address is None
