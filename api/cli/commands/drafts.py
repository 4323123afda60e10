"""Commands for a machine's drafts of transcripts."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from api.cli.commands.recordings import Recording
from api.cli.console import json_wanted, print_json, say
from api.cli.options import Json, opened, viewer

app = typer.Typer()
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="What is spoken, such as de. By default the archive's: it.")
]


@app.command()
def transcribe(
    recording: Recording,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="By default the best that is installed.")] = None,
    language: Language = None,
    json: Json = False,
) -> None:
    """Let this computer draft the transcript, and wait for it. What a person has written or checked stays.

    A transcript that has no times is given those instead.

    The recogniser's words are then matched with the typed ones, which stay as they are. If fewer than 15% are found,
    nothing is timed. With a closed stretch only an archivist may ask, since the times open the rest of the text.

    A new draft replaces only cues that are still as a machine wrote them, and writes around what a person has
    deleted: to start from nothing, delete every cue. It writes nothing in an erased stretch, and a transcript file
    that arrives meanwhile ends it. It is stored every 30 seconds of speech or so, and goes on from there after a
    restart.
    """
    from rich.console import Console
    from rich.live import Live

    from api.job_kinds import job_kinds
    from archive.jobs.awaiting import see_through
    from archive.jobs.ledger import Ledger
    from archive.recordings.drafts.state import find_drafting
    from archive.state.items import find_recording
    from domain.errors import Conflict
    from exchange.speech.drafting import ask_for_draft
    from projections.views.drafts import DRAFT, draft_view

    with opened() as custode:
        archive, asker = custode.archive, viewer()
        identifier = ask_for_draft(archive, custode.settings.models, asker, recording, model, language)

        def progress() -> str:
            jobs = Ledger(archive.database).of(identifier)
            return f"Listening: {max((each.percent for each in jobs if each.kind == DRAFT), default=0)}%"

        def is_due() -> bool:
            now = find_recording(archive.log, identifier).recording
            return bool(find_drafting(archive, now).drafting.left and archive.gate(asker).unjudged(now.file))

        shown = Live(get_renderable=progress, console=Console(stderr=True), refresh_per_second=1, transient=True)
        with shown if sys.stderr.isatty() else nullcontext():
            see_through(archive, job_kinds(custode), DRAFT, identifier, is_due)
        draft = draft_view(archive, asker, identifier)
    if draft.state == "cancelled":
        raise Conflict("Meanwhile somebody has cancelled the draft, or brought a transcript.")
    if json_wanted(json):
        return print_json({"id": identifier, "cues": draft.cues})
    return say(f"Done. Cues: {draft.cues:,}, of which nobody has checked {draft.unchecked:,}.")


@app.command()
def release(
    recording: Recording,
    take_back: Annotated[bool, typer.Option("--take-back", help="Keep them within the association again.")] = False,
    json: Json = False,
) -> None:
    """Let its unchecked cues go as far as its level and consents allow, marked as a machine's.

    A later draft, or a file with unchecked cues, takes the release back. It is refused while it is not certain who
    speaks.

    The recogniser is told to expect the names of the speakers and the maker; the recording's place and title, and
    the names and quoted words in its description; and its entry's title, place and tags. It is told nothing that is
    more closed than the recording's words, or for archivists alone, and no aliases. It may write a hint that nobody
    said, so a release is refused while an unchecked cue holds one of those names or terms that is not public. Check
    those cues first. That includes what an earlier description said.
    """
    from archive.recordings.drafts import commands

    with opened() as custode:
        identifier = commands.release(custode.archive, viewer(), recording, released=not take_back)
    if json_wanted(json):
        return print_json({"id": identifier, "released": not take_back})
    return say("Its unchecked cues stay within the association." if take_back else "Its unchecked cues are released.")


@app.command()
def drafting(
    every_new: Annotated[
        bool | None, typer.Option("--every-new/--only-asked", help="Whether every new recording gets a draft.")
    ] = None,
    language: Language = None,
    json: Json = False,
) -> None:
    """Show or change which recordings are drafted by themselves, and in what language."""
    from archive.recordings.drafts.state import draft_settings, set_draft_settings
    from exchange.speech.languages import known_language

    with opened() as custode:
        before = draft_settings(custode.archive)
        code = before.language if language is None else known_language(language)
        every = before.every_new_since is not None if every_new is None else every_new
        if language is not None or every_new is not None:
            set_draft_settings(custode.archive, viewer(), code, every_new=every)
    if json_wanted(json):
        return print_json({"every_new": every, "language": code})
    return say(f"Drafted by themselves: {'all new recordings' if every else 'only tellings'}. Language: {code}.")
