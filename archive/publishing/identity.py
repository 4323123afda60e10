"""The archive's identity, and the command that sets it."""

from archive.archive import Archive, retried
from domain import streams
from domain.play.views import View
from domain.privacy.levels import PUBLIC, Viewer
from domain.publishing.identity import IdentityForm, IdentitySet
from domain.values import words_in


class Identity(View):
    """Each field is `null` until an admin gives it."""

    name: str | None = None
    contact: str | None = None
    description: str | None = None
    terms: str | None = None
    identifier: str | None = None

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
def set_identity(archive: Archive, viewer: Viewer, form: IdentityForm) -> Identity:
    """Stores nothing if nothing changes."""
    viewer.require("admin")
    head, earlier = archive.log.head(streams.IDENTITY), identity(archive)
    wanted = Identity(**dict(form) | {"identifier": form.identifier or earlier.identifier})
    if wanted != earlier:
        deposit = archive.deposit(viewer)
        fields = {field: text and deposit.keep(text, "note", streams.IDENTITY, None) for field, text in wanted}
        archive.append(viewer, head, IdentitySet.model_validate(fields), deposit)
    return wanted
