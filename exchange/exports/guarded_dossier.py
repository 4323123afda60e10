"""A dossier that is not handed out if an erasure has overtaken it."""

from collections.abc import Callable
from functools import partial

from archive.storage.erasure_guard import ErasureGuard
from domain.privacy.levels import Viewer
from domain.text.wording import Language
from projections.engine.projector import Projector
from projections.published.status import on_site
from projections.register.collection_list import appearances
from projections.views.personal_data import Dossier, dossier


def guarded_dossier(
    projector: Projector, viewer: Viewer, typed: str, language: Language
) -> tuple[Dossier, Callable[[], None]]:
    """With the check to make just before it leaves. No closing can touch it: it is for the person's own eyes."""
    guard = ErasureGuard(projector.archive.log)
    held = dossier(projector, viewer, typed, language)
    ids = [held.id, *held.also_known_as]
    held = held.model_copy(update={"collections": appearances(projector, viewer, ids), "site": on_site(projector, ids)})
    return held, partial(guard.check, ids, held.made_from)
