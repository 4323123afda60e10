"""The text of a PDF, which is kept beside it so that it can be searched."""

from archive.storage.media_files import Staged
from archive.storage.pdf_text import read_pdf_text
from domain.errors import Refusal
from domain.media.types import sort_of
from domain.text.messages import _
from domain.text.wording import Wording

MOST_CHARACTERS = 1_000_000
"""Some 400 printed pages."""


def text_layer(staged: Staged) -> tuple[str, list[Wording]]:
    """With a warning if it is not all there. The file is kept all the same."""
    if sort_of(staged.probed.media_type) != "document":
        return "", []
    try:
        text = read_pdf_text(staged.copy.path)
    except Refusal as refusal:
        return "", [_("The PDF is kept, but its text could not be read for the search. {cause}", cause=refusal.wording)]
    if not text:
        return "", [_("The PDF is kept, but it holds only pictures of its pages, so a search will not find its words.")]
    cut = _("The PDF is kept whole, but only its first {most:,} characters are searched.", most=MOST_CHARACTERS)
    return text[:MOST_CHARACTERS], [cut] * (len(text) > MOST_CHARACTERS)
