"""Parts of a recording, by their times: those that are closed, erased or cut out, and those that are heard alone."""

from collections.abc import Iterable

from domain.events import Event
from domain.media.types import MediaType
from domain.privacy.levels import Level
from domain.values import Id, Value, Words

Stretch = tuple[int, int]
"""From one millisecond up to another."""
_NEVER = 10**12


def joined(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    """The same times in order, with none that overlap or touch."""
    found: list[Stretch] = []
    for start, end in sorted(stretches):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        elif start < end:
            found.append((start, end))
    return tuple(found)


def within(stretches: Iterable[Stretch], bounds: Stretch) -> tuple[Stretch, ...]:
    return joined((max(start, bounds[0]), min(end, bounds[1])) for start, end in stretches)


def without(stretches: Iterable[Stretch], holes: Iterable[Stretch]) -> tuple[Stretch, ...]:
    left = joined(stretches)
    for opens, closes in holes:
        left = joined(part for start, end in left for part in ((start, min(end, opens)), (max(start, closes), end)))
    return left


def open_ended(stretches: Iterable[Stretch], length: int) -> tuple[Stretch, ...]:
    """For silencing. A file may go on after the length that it states, so what reaches that length goes on too."""
    return joined((start, end if end < length else max(end, _NEVER)) for start, end in stretches)


class StretchClosed(Event):
    """An archivist keeps these times for `level`, in place of any level that they had. `public` opens them again."""

    stored_as = "recording.stretch_closed"
    stretch_ms: Stretch
    level: Level


class TellingWithheld(Event):
    """The telling that is heard here was retracted, or its game was closed. With `public`, that is over.

    Wherever it was pointed to meanwhile follows too, so that pointing it elsewhere opens nothing.
    """

    stored_as = "recording.telling_withheld"
    game: Id
    move: int
    stretch_ms: Stretch
    level: Level


class StretchErased(Event):
    """What was told between these times is erased, though the file still holds it."""

    stored_as = "recording.stretch_erased"
    stretch_ms: Stretch


class CutConfirmed(Event):
    """An archivist has listened, and these times are to go from the original. Nobody hears them from now on."""

    stored_as = "recording.cut_confirmed"
    stretch_ms: Stretch
    settles: Stretch | None
    """The erased stretch of which these are the true times."""


class OriginalReplaced(Event):
    stored_as = "recording.original_replaced"
    file: Words
    media_type: MediaType
    size: int
    cut: tuple[Stretch, ...]
    """Where the new file has silence and a blank picture. All times stay as they were."""
    replaces: Words
    """The earlier file, which is erased in the same commit."""


class Dropped(Value):
    """How many tracks of an original cannot be silenced, and so are left out of its replacement."""

    sound: int = 0
    video: int = 0
    subtitles: int = 0
    data: int = 0
    """Such as a cover, a time code or a camera's positions."""


class Clip(Event):
    """An archivist has listened to a telling's stretch, and only these people are in it."""

    stored_as = "recording.clip_confirmed"
    id: Id
    game: Id
    move: int
    stretch_ms: Stretch
    speakers: tuple[Id, ...]
    voice: Words
    """Stands for it in the vault, so that the gate judges it and its speakers' erasure finds it."""


class ClipWithdrawn(Event):
    stored_as = "recording.clip_withdrawn"
    clip: Id


STRETCH_EVENTS = (StretchClosed, TellingWithheld, StretchErased, CutConfirmed, OriginalReplaced, Clip, ClipWithdrawn)


class Stretches(Value):
    """Of one recording. Its narrators' closures are beside them, since those may also be of the whole."""

    closed: tuple[StretchClosed, ...] = ()
    withheld: tuple[TellingWithheld, ...] = ()
    erased: tuple[Stretch, ...] = ()
    """Whose times no archivist has confirmed yet."""
    to_cut: tuple[Stretch, ...] = ()
    """Confirmed, and still in the original."""
    cut: tuple[Stretch, ...] = ()
    clips: tuple[Clip, ...] = ()

    def waiting(self, length: int) -> list[Stretch]:
        """The erased ones that can still be heard in an original of this length."""
        return sorted(each for each in self.erased if without(within([each], (0, length)), [*self.to_cut, *self.cut]))

    def clip_of(self, game: Id, move: int) -> Clip | None:
        return next((each for each in self.clips if (each.game, each.move) == (game, move)), None)

    def after(self, event: Event) -> "Stretches":
        match event:
            case StretchClosed():
                others = tuple(each for each in self.closed if each.stretch_ms != event.stretch_ms)
                return self.but(closed=others if event.level == "public" else (*others, event))
            case TellingWithheld():
                own = [each for each in self.withheld if (each.game, each.move) == (event.game, event.move)]
                times = dict.fromkeys(each.stretch_ms for each in (*own, event) if event.level != "public")
                rest = (each for each in self.withheld if each not in own)
                return self.but(withheld=(*rest, *(event.but(stretch_ms=each) for each in times)))
            case StretchErased():
                return self.but(erased=tuple(dict.fromkeys([*self.erased, event.stretch_ms])))
            case CutConfirmed():
                erased = tuple(each for each in self.erased if each != event.settles)
                return self.but(erased=erased, to_cut=without([*self.to_cut, event.stretch_ms], self.cut))
            case OriginalReplaced():
                return self.but(to_cut=without(self.to_cut, event.cut), cut=joined([*self.cut, *event.cut]))
            case Clip():
                earlier = self.clip_of(event.game, event.move)
                return self.but(clips=(*(each for each in self.clips if each != earlier), event))
            case ClipWithdrawn():
                return self.but(clips=tuple(each for each in self.clips if each.id != event.clip))
        raise TypeError(f"{event.stored_as} does not belong in a recording's stream")
