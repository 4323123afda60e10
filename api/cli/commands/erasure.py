"""Erasing from the command line: show, ask, erase, and say what remains."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.exports import say_exports
from api.cli.commands.site import say_sites
from api.cli.console import complain, json_wanted, print_json, say, say_wrapped
from api.cli.options import Json, opened, viewer
from archive.time_zone import local_minute
from domain.errors import Forbidden
from domain.text.messages import counted

if TYPE_CHECKING:
    from projections.erasure import Preview, Remains
    from projections.views.personal_data import TextView

app = typer.Typer()

_NO_WORDS = {"file": "the file itself", "clip": "a clip"}
Yes = Annotated[bool, typer.Option("--yes", help="Do not show what will go, and do not ask.")]
DiscardUploads = Annotated[bool, typer.Option("--discard-uploads", help="Also discard the uploads that still wait.")]
DiscardStrays = Annotated[
    bool, typer.Option("--discard-strays", help="Also delete the media files that belong to no recording.")
]


@app.command()
def erase(
    item: Annotated[
        str, typer.Argument(metavar="ID", help="An entry, telling, passage or recording; or a text's vault: reference.")
    ],
    yes: Yes = False,
    uploads: DiscardUploads = False,
    strays: DiscardStrays = False,
    json: Json = False,
) -> None:
    """Erase one entry, telling, recording or text, after showing what will go."""
    erase_after_asking(item, person=False, yes=yes, json=json_wanted(json), uploads=uploads, strays=strays)


def erase_after_asking(
    target: str, *, person: bool, yes: bool, json: bool, uploads: bool = False, strays: bool = False
) -> None:
    from projections.erasure import Erasure

    with opened() as custode:
        erasure = Erasure(custode.projector, viewer(), target, person=person)
        if preview := None if yes else erasure.preview():
            (print_json if json else _say_preview)(preview)
            if not json:
                _say_loose(preview, uploads=uploads, strays=strays)
            ask_for_yes("This cannot be undone. Type yes to erase:")
        waiting = [each.id for each in preview.uploads] if preview else ["uploads"]
        outcome = erasure.carry_out(preview.fingerprint if preview else None, waiting * uploads + ["strays"] * strays)
    if json:
        print_json(outcome)
    else:
        say(f"Erased {counted(outcome.erased, 'name or text', 'names and texts')}.")
        say("Earlier exports and backups still hold them. Run `custode backup`, so that no restore brings them back.")
        if yes:
            _say_remains(outcome)
        else:
            say_sites(outcome.sites)
        _say_loose(outcome)
    if not outcome.scrubbed:
        raise Forbidden(
            "They are gone from every answer, but the database's files could not be rewritten yet. Close other "
            "programs that use it, see that its disk has room, and run any custode command to finish."
        )


def ask_for_yes(question: str) -> None:
    complain(question)
    if sys.stdin.readline().strip().lower() not in ("yes", "sì", "si"):
        raise Forbidden("Nothing was erased.")


def _say_preview(preview: Preview) -> None:
    say("This will go:")
    for text in preview.texts:
        shared = f" [of {', '.join(text.speakers)}]" if len(text.speakers) > 1 else ""
        what = _NO_WORDS.get(text.kind) or f"“{text.text[:200]}{'…' * (len(text.text) > 200)}”"
        is_form = text.kind == "file" and not text.recording
        say_wrapped("a signed consent form" if is_form else f"{_where(text)}{what}{shared}", "  - ")
    if preview.placeholder:
        say("That is nobody's name, so several people may have told these. To take one's alone: custode erase ID")
    if preview.shared:
        say(f"Others spoke too in {preview.shared} of these, and lose them as well.")
    _say_remains(preview)


def _say_remains(remains: Remains) -> None:
    if remains.namesakes:
        say("These people have the same or a similar name, and stay. If one is the same person, erase them too:")
    for line in remains.namesakes:
        say(f"  {line.id}  {line.name}")
    if remains.mentions:
        say("The name, or part of it, is in these other texts, which stay unless you erase them:")
    for text in remains.mentions:
        say_wrapped(f"{_where(text)}“{text.text}”", "  - ")
        say(f"    custode erase {text.reference}")
    if remains.same_file:
        say("These recordings have the very same file, which stays until you erase them too:")
    if remains.documents:
        say("Only the searched text goes. The PDF itself still shows it, until you erase that too:")
    for recording in (*remains.same_file, *remains.documents):
        say(f"  - custode erase {recording}")
    if remains.audio:
        say("Archivists can still hear the same words in this audio. Listen, and then cut it out:")
    for each in remains.audio:
        say(f"  - custode recording cut {each.recording} {each.start:.10g} {each.end:.10g}")
    say_sites(remains.sites)
    say_exports(remains.exports, "These exports hold something of theirs. Tell whoever received them:")


def _say_loose(remains: Remains, *, uploads: bool = False, strays: bool = False) -> None:
    if remains.uploads:
        fate = "They will be discarded" if uploads else "They stay unless an erasure has --discard-uploads"
        say(f"These uploads still wait, and may hold the same words. {fate}:")
    for each in remains.uploads:
        begun = f"{local_minute(each.begun_at)}, by {each.username or each.begun_by}"
        say(f"  - {begun}: {each.offset:,} of {each.size:,} bytes")
    if remains.strays:
        fate = "They will be deleted" if strays else "They stay unless an erasure has --discard-strays"
        say(f"Files in the media folder that belong to no recording: {remains.strays:,}. {fate}.")
        say("  A killed restore may have left them; or they are newer than a restored backup, and the only copies.")
    for folder in remains.out_of_reach:
        say(f"A backup or an export was left unfinished in {folder}. Connect that disk, and run any custode command.")


def _where(text: TextView) -> str:
    if text.game:
        return f"game {text.game}, move {text.move}: "
    if text.collection:
        return f"collection {text.collection}: "
    if text.entry:
        return f"entry {text.entry}: "
    return f"recording {text.recording}: " if text.recording else f"{text.kind} "
