"""The archive's identity, and the command that sets it."""

from archive.archive import Archive, retried
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.errors import Malformed
from domain.play.clerk import Deposit
from domain.play.views import View
from domain.privacy.levels import PUBLIC, Viewer
from domain.publishing.identity import IdentityForm, IdentitySet, Territory, Whereabouts
from domain.publishing.italy import province_named
from domain.text.messages import _
from domain.values import words_in


class Identity(View):
    """Each field is `null` until an admin gives it."""

    name: str | None = None
    contact: str | None = None
    description: str | None = None
    terms: str | None = None
    identifier: str | None = None
    region: str | None = None
    province: str | None = None
    municipality: str | None = None
    site_address: str | None = None

    @property
    def title(self) -> str:
        """What to call the archive, also before it has a name."""
        return self.name or "Custode"


def identity(archive: Archive) -> Identity:
    if (last := archive.log.last(streams.IDENTITY)) is None:
        return Identity()
    gate = archive.gate(PUBLIC)
    gate.fetch(words_in(last.event))
    return Identity(**{field: kept.value for field, words in last.event if words and (kept := gate.read(words))})


@retried
def set_identity(archive: Archive, viewer: Viewer, form: IdentityForm | Territory) -> Identity:
    """Stores nothing if nothing changes."""
    viewer.require("admin")
    head, earlier = archive.log.head(streams.IDENTITY), identity(archive)
    unsaid = Whereabouts.model_fields.keys() - form.model_fields_set
    given = {field: text for field, text in form if field not in unsaid and (text or field != "identifier")}
    wanted = earlier.model_copy(update=given)
    if (province := province_named(wanted.province or "")) and wanted.region not in (None, province.region.name):
        facts = {"province": province.code, "its": province.region.name, "region": wanted.region}
        raise Malformed(_("The province {province} is in {its}, and not in {region}.", **facts))
    if wanted != earlier:
        deposit = archive.deposit(viewer)
        change_identity(commit := archive.commit(viewer, deposit), deposit, head, wanted)
        archive.log.store(commit)
    return wanted


def change_identity(commit: Commit, deposit: Deposit, head: Head, wanted: Identity) -> None:
    fields = {field: text and deposit.keep(text, "note", streams.IDENTITY, None) for field, text in wanted}
    commit.add(head, [IdentitySet.model_validate(fields)])
