"""Refuses a query with too many of those parts that each cost a search of their own."""

from domain import limits
from domain.errors import TooLarge
from domain.privacy.levels import Viewer
from domain.text.messages import _
from projections.register.query_parser import Query, parse

MOST_PHRASES = 20
MOST_ORS = 50
MOST_SHORT_PREFIXES = 5
"""Of one or two letters, which stand for a good part of all words."""


def bounded(typed: str, viewer: Viewer) -> Query:
    """Phrases and short prefixes are counted only for the public: other programs have relied on having no limit."""
    if len(typed) > limits.QUERY_CHARACTERS:
        raise TooLarge(_("A query has at most {most:,} characters.", most=limits.QUERY_CHARACTERS))
    query = parse(typed)
    if sum(len(clause) - 1 for clause in query.clauses) > MOST_ORS:
        raise TooLarge(_("A query has OR at most {most} times.", most=MOST_ORS))
    if viewer.sees("researchers"):
        return query
    options = [*(option for clause in query.clauses for option in clause), *((each,) for each in query.excluded)]
    if sum(len(option) > 1 or option[0].exact for option in options) > MOST_PHRASES:
        raise TooLarge(_("A query has at most {most} phrases.", most=MOST_PHRASES))
    if sum(each.prefix and len(each.words[0]) < 3 for option in options for each in option) > MOST_SHORT_PREFIXES:
        raise TooLarge(
            _("A query has at most {most} words with only one or two letters before the *.", most=MOST_SHORT_PREFIXES)
        )
    return query
