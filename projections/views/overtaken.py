"""The refusal of a file that was being made while something in it was taken back."""

from domain.errors import Conflict
from domain.text.messages import _


def overtaken() -> Conflict:
    return Conflict(
        _("Something that this file holds was erased, closed or undone while it was being made. Make it again.")
    )
