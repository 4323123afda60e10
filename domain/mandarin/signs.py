"""A player's Chinese sign."""

from datetime import date

from borax.calendars.lunardate import LunarDate

from domain.errors import Unfit
from domain.mandarin.board import ANIMALS, Animal
from domain.text.messages import _

EARLIEST, LATEST = date(1900, 1, 31), date(2100, 12, 31)
YEAR_OF_A_RAT = 1900


def sign_of(born: date) -> Animal:
    """By the lunar year, which begins in late January or in February."""
    if not EARLIEST <= born <= LATEST:
        raise Unfit(
            _(
                "must lie between {first} and {last}",
                first=EARLIEST,
                last=LATEST,
                first_day_first=EARLIEST.strftime("%d/%m/%Y"),
                last_day_first=LATEST.strftime("%d/%m/%Y"),
            )
        )
    year: int = LunarDate.from_solar_date(born.year, born.month, born.day).year
    return ANIMALS[(year - YEAR_OF_A_RAT) % len(ANIMALS)]
