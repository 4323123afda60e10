"""ELAN's time slots. One that is not aligned has a place among the others, but no time."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.phrases import quoted


class Slots:
    def __init__(self, document: Element) -> None:
        self.times: dict[str, int] = {}
        self.unaligned: set[str] = set()
        self.order: dict[str, int] = {}
        for slot in document.iterfind("TIME_ORDER/TIME_SLOT"):
            name, value = slot.get("TIME_SLOT_ID", ""), slot.get("TIME_VALUE", "").strip()
            if name in self:
                raise Malformed(_("Time slot {name}: two slots have this id.", name=quoted(name)))
            if not re.fullmatch(r"[0-9]{0,10}", value):
                raise Malformed(
                    _(
                        "Time slot {name}: {value} is not a whole number of milliseconds.",
                        name=quoted(name),
                        value=quoted(value),
                    )
                )
            self.order[name] = len(self.order)
            if value:
                self.times[name] = int(value)
            else:
                self.unaligned.add(name)

    def __contains__(self, name: str) -> bool:
        return name in self.order

    def estimate(self, tiers: Iterable[Sequence[tuple[str, str]]]) -> None:
        """Annotations that follow on in a tier share their stretch evenly, whatever other tiers do meanwhile."""
        for spans in tiers:
            following = dict(spans)
            for start in [start for start, _end in spans if start in self.times]:
                chain = [start]
                while chain[-1] in following and (len(chain) == 1 or chain[-1] not in self.times):
                    chain.append(following.pop(chain[-1]))
                if len(chain) > 2 and chain[-1] in self.times:
                    self._spread(chain[1:-1], self.times[start], self.times[chain[-1]])
        if not self.times:
            return
        before = 0
        run: list[str] = []
        for name in self.order:
            if name in self.times:
                self._spread(run, before, self.times[name])
                before, run = self.times[name], []
            else:
                run.append(name)
        self._spread(run, before, before)

    def _spread(self, names: Sequence[str], start: int, end: int) -> None:
        for step, name in enumerate(names, 1):
            self.times[name] = start + (end - start) * step // (len(names) + 1)
