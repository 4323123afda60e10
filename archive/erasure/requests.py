"""A narrator's request and its answer may quote their story. Their words go with the last of its own."""

from collections.abc import Sequence

from archive.archive import Archive
from archive.state.requests import read_requests, stream_of, values_of_story
from archive.storage import vault
from domain.privacy.vault_values import Kept
from domain.values import Words, words_in


def left_without_story(archive: Archive, going: Sequence[Kept]) -> list[Kept]:
    gone, owners, said = {kept.words for kept in going}, {kept.owner for kept in going}, list[Words]()
    requests, _head = read_requests(archive.log)
    for made, _at, answer, _answered_at in requests.values():
        if made.story and stream_of(made.story) in owners:
            story = {kept.words for kept in values_of_story(archive.log, made.story)}
            said += words_in([made, answer]) if story and story <= gone else []
    return [kept for kept in vault.read(archive.database, said).values() if kept.words not in gone]
