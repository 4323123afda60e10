"""The transcript editor's page. Its scripts fetch the cues.

The editor draws only the cues near the screen, and saves 1.5 seconds after the last keystroke, or every ten. With no
network it tries every four seconds. A word is doubtful below a confidence of 60%.

The browser keeps only unsaved changes, for that account. Signing out drops them, and so does any page that is opened
14 days later. Those to a cue that is closed or erased are dropped when its editor learns of that.
"""

from fastapi import Response

from api.pages.visits import Visiting, page_router
from api.pages.waveforms import page_with_waveform
from archive.recordings.transcribers import check_may_edit
from archive.state.items import find_recording
from projections.views.drafts import draft_of
from projections.views.recordings import playable

router = page_router()


@router.get("/recordings/{id}/edit")
def editor_page(visit: Visiting, id: str) -> Response:
    """With `t`, it opens at that second."""
    visit.require("member")
    recording, gate = find_recording(visit.archive.log, id).recording, visit.archive.gate(visit.viewer)
    check_may_edit(gate, recording, id)
    shown, twin = playable(visit.archive, gate, recording), f"/api/v1/recordings/{recording.id}/editing"
    draft = draft_of(visit.archive, gate, recording)
    return page_with_waveform(visit, "editor/editor.html", recording=shown, draft=draft, twin=twin)
