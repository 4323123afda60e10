"""The time zone in which this process tells the time, and so begins each day. Events are stamped in UTC."""

from datetime import date, datetime, timezone, tzinfo

_zone: tzinfo | None = None


def use_zone(zone: tzinfo | None) -> None:
    """With None, the machine's own."""
    global _zone
    _zone = zone


def zone_in_use() -> tzinfo | None:
    return _zone


def local(moment: datetime | str) -> datetime:
    """It carries that moment's offset and not the zone, within which Python would add and subtract by the dial."""
    there = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone(_zone)
    offset, name = there.utcoffset(), there.tzname()
    assert offset is not None
    return there.replace(tzinfo=timezone(offset, name or ""), fold=0)


def local_day(timestamp: str) -> date:
    return local(timestamp).date()


def local_minute(timestamp: str) -> str:
    return f"{local(timestamp):%Y-%m-%d %H:%M %Z}"
