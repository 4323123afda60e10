"""Invented evenings for a throw-away archive. Nobody in them is real."""

from importlib.resources import files

from api.wiring import Custode
from domain.access import OPERATOR
from exchange.records import read_record


def fill(custode: Custode) -> int:
    """Import the evenings in the order of their file names, and say how many they are."""
    records = sorted(
        (each for each in files(__name__).iterdir() if each.name.endswith(".json")), key=lambda each: each.name
    )
    for record in records:
        custode.recording.add_game(read_record(record.read_bytes()), OPERATOR)
    return len(records)
