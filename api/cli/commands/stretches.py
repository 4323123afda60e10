"""Commands for part of a recording."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.erasure import Yes, ask_for_yes
from api.cli.commands.exports import say_exports
from api.cli.commands.recordings import Recording
from api.cli.commands.site import say_sites
from api.cli.console import complain, json_wanted, print_json, progress_bar, say, say_wrapped
from api.cli.options import GameId, Json, LevelName, MoveNumber, opened, typed_name, viewer
from domain.errors import FileFault, TooLarge, Unavailable

if TYPE_CHECKING:
    from archive.archive import Archive
    from projections.erasure import Preview, Remains
    from projections.views.stretches import Times

app = typer.Typer()

Start = Annotated[str, typer.Argument(metavar="FROM", help="Seconds, or such as 1:02:30.")]
End = Annotated[str, typer.Argument(metavar="TO")]


@app.command()
def point(
    recording: Recording,
    game: GameId,
    move: MoveNumber,
    start: Start,
    end: End,
    json: Json = False,
) -> None:
    """Say in which stretch of a recording a telling is heard.

    A telling that is pointed to a stretch while it is closed or erased closes that stretch too. Its earlier stretch
    stays closed, since any member can point.
    """
    from archive.recordings.commands import Recordings

    stretch = milliseconds(start), milliseconds(end)
    with opened() as custode:
        Recordings(custode.archive, viewer()).point(game, move, recording, *stretch)
    if not json_wanted(json):
        say(f"Move {move} now points to that stretch.")


@app.command()
def close(
    recording: Recording,
    start: Start,
    end: End,
    level: Annotated[LevelName, typer.Option(case_sensitive=False, help="Who may still hear it.")],
    json: Json = False,
) -> None:
    """Close a stretch to a level. The others get silence there.

    These close a stretch too: its telling's narrator, the retraction of its telling's move, and the erasure of its
    telling or of a passage, all to archivists; and the closing of its telling's game, to that game's level.

    Where these overlap, the strictest holds, and lifting one leaves the others. A game counts as closed when it is
    for archivists, or stricter than it once was. One that was merely never opened does not hold back a recording
    that you open.
    """
    from archive.recordings.stretches import close_stretch

    stretch = milliseconds(start), milliseconds(end)
    with opened() as custode:
        twins = close_stretch(custode.archive, viewer(), recording, stretch, level)
    for each in twins if level != "public" else ():
        complain(f"Warning: recording {each} has the very same file, and this closes nothing in it.")
    if not json_wanted(json):
        say("That closure is lifted. Any others hold." if level == "public" else f"That stretch is now for {level}.")


@app.command("open")
def open_again(recording: Recording, start: Start, end: End, json: Json = False) -> None:
    """Open the stretch that was closed with just these times."""
    close(recording, start, end, "public", json)


@app.command()
def cut(
    recording: Recording,
    start: Start,
    end: End,
    instead_of: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="FROM TO", help="The waiting stretch of which these are the true times."),
    ] = None,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Erase a stretch that you have listened to. The original is replaced with one that lacks it.

    The passages that touch it are erased, with the transcript's earlier wordings. A later transcript's lines there
    are for archivists, until one corrects them. A telling's written words stay unless you erase the telling.

    Another recording that has the same file keeps the sound until you cut it too. A damaged original is not cut.
    With --instead-of, what you leave out of the waiting stretch is heard again. If this is interrupted, `jobs run`
    or a server finishes it.
    """
    from domain.media.stretches import CutConfirmed
    from projections.erasure import Erasure

    settles = instead_of and (milliseconds(instead_of[0]), milliseconds(instead_of[1]))
    confirmed = CutConfirmed(stretch_ms=(milliseconds(start), milliseconds(end)), settles=settles)
    with opened() as custode:
        erasure = Erasure(custode.projector, viewer(), recording, cut=confirmed)
        if preview := None if yes else erasure.preview():
            (print_json if json_wanted(json) else _say_preview)(preview)
            ask_for_yes("This cannot be undone. If you have listened, and the times are right, type yes:")
        outcome = erasure.carry_out(preview.fingerprint if preview else None)
        complete_cuts(custode.archive, recording)
    if json_wanted(json):
        return print_json(outcome)
    say("The stretch is gone from this recording's original.")
    say("Earlier exports and backups still hold it. Run `custode backup`, so that no restore brings it back.")
    return _say_remains(outcome) if yes else None


def complete_cuts(archive: Archive, recording: str) -> None:
    from archive.erasure.cuts import finish_cuts
    from archive.state.items import find_recording

    if not find_recording(archive.log, recording).recording.stretches.to_cut:
        return
    shown = 0

    def progress(done: float) -> None:
        nonlocal shown
        advance(step := max(0, int(done * 100) - shown))
        shown += step

    try:
        with progress_bar("Cutting", 100) as advance:
            finish_cuts(archive, recording, progress)
    except (FileFault, TooLarge, Unavailable):
        complain("Nobody hears the stretch, but the original still holds it. `custode jobs run` tries again.")
        raise


def _say_preview(preview: Preview) -> None:
    passages = [each.text for each in preview.texts if each.kind == "words"]
    say("The original will have silence there" + (", and these passages will go:" if passages else "."))
    for text in passages:
        say_wrapped(f"“{text[:200]}{'…' * (len(text) > 200)}”", "  - ")
    say("It will have none of the old one's tags, such as its date or location.")
    if dropped := ", ".join(f"{sort}: {n}" for sort, n in preview.dropped if n):
        say(f"Tracks that cannot be silenced are lost from start to end ({dropped}).")
    _say_remains(preview)


def _say_remains(remains: Remains) -> None:
    if remains.same_file:
        say("These recordings have the same file. It stays, with the sound, until you cut or erase them too:")
    for each in remains.same_file:
        say(f"  {each}")
    say_sites(remains.sites)
    say_exports(remains.exports, "These exports may hold it. Tell whoever received them:")


@app.command()
def clip(
    recording: Recording,
    game: GameId,
    move: MoveNumber,
    people: Annotated[list[str] | None, typer.Argument(metavar="PERSON...", help="All who are heard in it.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="It is a clip no more.")] = False,
    json: Json = False,
) -> None:
    """Confirm who is in a telling's stretch, having listened. It is then heard under their consent alone.

    The levels of the recording and of the game still hold, and whatever is closed within the stretch is silent. The
    clip is closed with its telling, or when one of its speakers closes the recording, and a doubtful label in it
    keeps it within the association. Pointing the telling to other times voids the confirmation.

    Its speakers become speakers of the recording. It is made from the original, so it goes when any of the
    recording's speakers is erased.
    """
    from archive.recordings.stretches import confirm_clip, withdraw_clip
    from archive.state.items import find_recording

    if bool(people) == withdraw:
        raise typer.BadParameter("give either the people, or --withdraw.")
    with opened() as custode:
        archive = custode.archive
        if withdraw:
            own = find_recording(archive.log, recording).recording.stretches
            found = own.clip_of(archive.plays.visible(game, viewer()).play.evening.id, move)
            withdraw_clip(archive, viewer(), recording, found.id if found else "")
            return None if json_wanted(json) else say("It is a clip no more.")
        confirmed = confirm_clip(archive, viewer(), recording, game, move, None, [*map(typed_name, people or ())])
    for warning in confirmed.warnings:
        complain(f"Warning: {warning.en}")
    return print_json({"id": confirmed.id}) if json_wanted(json) else say(f"It is the clip {confirmed.id}.")


@app.command()
def stretches(recording: Annotated[str | None, typer.Argument(metavar="[ID]")] = None, json: Json = False) -> None:
    """List a recording's stretches; or, with no ID, all the erased ones that wait to be cut."""
    from domain import limits
    from projections.engine.paging import Page
    from projections.views.stretches import recording_stretches, waiting_stretches

    with opened() as custode:
        if recording is None:
            waiting = waiting_stretches(custode.projector, viewer(), "erasure", Page(limits.PAGE_ITEMS))
            lines = [f"{each.recording}  {_span(each)}" for each in waiting.items] or ["No erased stretch waits."]
            return print_json(waiting) if json_wanted(json) else say("\n".join(lines))
        view = recording_stretches(custode.projector, viewer(), recording)
    if json_wanted(json):
        return print_json(view)
    found = [
        *((each, f"closed to {each.level}, by its {each.by}") for each in view.closed),
        *((each, "erased, and waits to be cut") for each in view.waiting),
        *((each, "being cut") for each in view.cutting),
        *((each, "cut out") for each in view.cut),
        *((each, f"game {each.game}, move {each.move}{', a clip' * bool(each.clip)}") for each in view.tellings),
    ]
    for each, what in sorted(found, key=lambda pair: pair[0].start):
        say(f"{_span(each)}  {what}")
    return None if found else say("It has no stretches.")


def _span(times: Times) -> str:
    return f"{times.start:.10g} {times.end:.10g}"


def milliseconds(typed: str) -> int:
    try:
        return round(
            1000
            * sum(float(part) * 60**place for place, part in enumerate(reversed(typed.replace(",", ".").split(":"))))
        )
    except (ValueError, OverflowError):
        raise typer.BadParameter(f"{typed} is no time. Write seconds, or such as 12:30.") from None
