"""Whether each kind of event and each table can close something. A test fails while one is not named here.

To close is to leave anybody with less than they had: less to read or hear, or less to do.
"""

from typing import get_args

from domain.events import Event
from domain.games import GAMES
from domain.media import chapters, cues, descriptions, drafts, recordings, stretches, transcribers
from domain.play import events as play
from domain.play import worlds
from domain.play.cards import CardAdded
from domain.privacy import closing, details, erasure, people, pseudonyms, requests
from domain.privacy.levels import LevelSet
from domain.publishing.home import HomeArranged, LogoSet
from domain.publishing.identity import IdentitySet
from domain.publishing.tiles import TileServerSet
from domain.register import collections, entries, heritage, places, retellings, sheet_imports
from domain.register.aliases import AliasAdded

Kinds = tuple[type[Event], ...]

ERASING: Kinds = (
    erasure.PersonErased,
    erasure.WordsErased,
    stretches.StretchErased,
    stretches.CutConfirmed,
    stretches.OriginalReplaced,
)
"""What they took never goes into a restored archive."""

CLOSING: Kinds = (
    erasure.WordsErased,
    LevelSet,
    closing.WordsClosed,
    closing.StoryClosed,
    people.ConsentRecorded,
    people.NameCorrected,
    people.PeopleAbsorbed,
    requests.RequestMade,
    play.MovesRetracted,
    heritage.TellingCorrected,
    entries.EntryCorrected,
    entries.EntryWithdrawn,
    entries.EntryMerged,
    entries.CoordinatesRounded,
    places.PlaceMarked,
    places.PlacePositioned,
    collections.CollectionWithdrawn,
    collections.PiecesRemoved,
    retellings.RetellingUnlinked,
    sheet_imports.ImportWithdrawn,
    recordings.SpeakersSet,
    descriptions.RecordingMoved,
    cues.TranscriptSet,
    cues.CueCorrected,
    cues.TranscriptEdited,
    cues.TranscriptDrafted,
    cues.DraftsReleased,
    cues.CuesHeldBack,
    cues.WordingsShared,
    transcribers.TranscriberDismissed,
    cues.SpeakersDoubted,
    stretches.StretchClosed,
    stretches.TellingWithheld,
    stretches.Clip,
    stretches.ClipWithdrawn,
)
"""`finding.py` makes an act of each, and `reapplying.py` does that act again."""

NOT_CLOSING: dict[str, Kinds] = {
    "It adds something, which an earlier backup lacks.": (
        people.PersonAdded,
        people.FormAttached,
        entries.EntryOpened,
        heritage.HeritageRegistered,
        heritage.TellingPromoted,
        collections.CollectionMade,
        collections.PiecesAdded,
        retellings.RetellingLinked,
        sheet_imports.ImportBegun,
        sheet_imports.SheetImported,
        recordings.RecordingAdded,
        descriptions.FileNamed,
        descriptions.DocumentRead,
        play.OutlineSeen,
        play.EnteredFromPaper,
        play.MovesRestated,
        worlds.WorldFounded,
        places.PlaceAdded,
        AliasAdded,
        CardAdded,
    ),
    "It only opens.": (
        closing.StoryReopened,
        entries.EntryRestored,
        entries.CoordinatesMadeExact,
        collections.CollectionRestored,
        heritage.MoveReinstated,
        sheet_imports.ImportPublished,
        cues.DoubtSettled,
        transcribers.TranscriberAssigned,
    ),
    "Whatever it closes, another event of the same commit says.": (
        people.PersonMerged,
        details.PersonDescribed,
        pseudonyms.PseudonymChosen,
        play.EveningCorrected,
        play.DrawCorrected,
        entries.EntryAbsorbed,
        entries.SheetFollowed,
        collections.CollectionDescribed,
        sheet_imports.ImportDiscarded,
        recordings.RecordingAttached,
        descriptions.RecordingDetached,
        descriptions.RecordingDescribed,
        chapters.ChaptersChanged,
        requests.RequestAnswered,
        worlds.WorldGameReopened,
    ),
    "It says what a machine is still to listen to, and no draft is more open than its sound.": drafts.DRAFT_EVENTS,
    "It only changes an order.": (collections.PiecesMoved,),
    "It is what the association says in public about itself.": (IdentitySet, HomeArranged, LogoSet, TileServerSet),
    "It is play, and the replay goes on showing all that came before.": (
        *(event for game in GAMES.values() for event in game.events),
        *get_args(worlds.MemoryEvent),
        play.GameEnded,
        worlds.WorldGameOpened,
        worlds.WorldGameClosed,
    ),
}

CLOSING_TABLES = ("accounts", "credentials", "table_devices")
"""Whoever closes something in one notes an act in the same transaction, with `archive/storage/noted_acts.py`."""

NOT_CLOSING_TABLES: dict[str, tuple[str, ...]] = {
    "Each change of who reads a value comes with an event.": ("vault",),
    "It holds the acts, or where they are listed.": ("closings", "erasures_carried", "backup_folders"),
    "It says what has happened, and lets nobody in.": ("exports", "exported", "harvests", "harvested", "idempotency"),
    "It says what a site holds.": ("publications", "published_parts", "published_pages", "published_addresses"),
    "It says what is still to do, and lets nobody in.": ("imports_open", "inbox", "repairs_due", "draft_settings"),
    "It is a public key, to which nothing is written until somebody chooses a folder.": ("autobackup_keys",),
    "No backup holds it.": (
        "schema_version",
        "projections",
        "scrubs_due",
        "upkeep",
        "sign_ins",
        "clock_notes",
        "jobs",
        "jobs_planned",
        "job_workers",
        "autobackup_folders",
        "autobackup_runs",
        "keyed_requests",
        "story_cards",
        "published_here",
        "site_orders",
    ),
}
