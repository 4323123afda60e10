"""What a person allows."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from pydantic import Field

from domain.input_types import Day, Flag, Keyword, Notation, OptionalText
from domain.privacy.levels import DEFAULT_LEVEL, Level, strictest
from domain.values import Value

Form = Literal["written", "oral"]


UNDER_EMBARGO: Level = "members"


class Audience(NamedTuple):
    level: Level
    embargo: date | None = None
    """Until this day it stays within the association."""

    def on(self, day: date) -> Level:
        return strictest(self.level, UNDER_EMBARGO) if self.embargo and day < self.embargo else self.level


class Terms(Value):
    """The defaults are what holds for a person with no consent on record."""

    words: Level = DEFAULT_LEVEL
    voice: Level = DEFAULT_LEVEL
    named: bool = False
    """Whether they may be named outside the association."""
    embargo: date | None = None
    """The first day on which these terms hold in full."""
    described: bool = Field(default=False, exclude_if=lambda described: not described)
    """Whether their details may go with their words; under a pseudonym, only the rough. Left out unless it is true."""

    def words_level(self, today: date) -> Level:
        return Audience(self.words, self.embargo).on(today)

    def voice_level(self, today: date) -> Level:
        return Audience(self.voice, self.embargo).on(today)

    def name_level(self, today: date) -> Level:
        return Audience("public" if self.named else "members", self.embargo).on(today)


def strictest_terms(terms: Sequence[Terms]) -> Terms:
    return Terms(
        words=strictest(*(each.words for each in terms)),
        voice=strictest(*(each.voice for each in terms)),
        named=all(each.named for each in terms),
        embargo=max((each.embargo for each in terms if each.embargo), default=None),
        described=all(each.described for each in terms),
    )


def licence_address(typed: str) -> str | None:
    """Where a Creative Commons licence is published, if the text names one with its version and says nothing else."""
    name = re.sub(r"[\s_-]+", "-", typed.strip().lower().removesuffix("."))
    if re.fullmatch(r"cc-?0(-1\.0)?", name):
        return "https://creativecommons.org/publicdomain/zero/1.0/"
    found = re.fullmatch(r"cc-(by(?:-nc)?(?:-sa|-nd)?)-([1-4]\.0|2\.5)", name)
    return f"https://creativecommons.org/licenses/{found[1]}/{found[2]}/" if found else None


class ConsentForm(Notation):
    """A consent as it is typed. It replaces the earlier one whole."""

    words: Keyword[Level]
    voice: Keyword[Level]
    named: Flag = False
    described: Flag = False
    """Whether their details may be given: all with their name, and only the rough ones under a pseudonym."""
    embargo: Day = None
    licence: OptionalText = None
    given_on: Day = None
    """By default, today."""
    form: Keyword[Form] | None = None
    collected_by: OptionalText = None
    guardian: OptionalText = None
    """Who gave it for a minor."""
