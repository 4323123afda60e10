"""Where the cues of a save stand in the transcript."""

from bisect import bisect_right

from archive.recordings.editing.sources import Comparison, malformed
from domain.text.messages import _


def arranged(compared: Comparison, seen: int) -> tuple[list[int], set[int]]:
    """All keys in their order afterwards, and those that have moved. `seen` is the version that the sender knew."""
    removed = {cue.key for cue in compared.removed}
    order = [key for key in compared.current if key not in removed]
    cues = compared.current | {each.shape.key: each.shape for each in compared.wanted}
    unseen = {key for key, version in compared.revisions.items() if version > seen}
    unseen -= {each.shape.key for each in compared.wanted}
    present, refs, moved = set(order), dict[int | str | None, int](), set[int]()
    for number, each in enumerate(compared.wanted):
        cue, anchor = each.shape, refs.get(each.edit.after, each.edit.after)
        if anchor is not None and anchor not in compared.revisions and anchor not in present:
            raise malformed(_("`after` must be a cue's key, or the `ref` of an earlier one."), "cues", number, "after")
        is_placed = each.edit.is_placed and anchor != cue.key and (anchor is None or anchor in present)
        if each.own and not is_placed:
            continue
        was = order.index(cue.key) if each.own else None
        if was is not None:
            del order[was]
        if is_placed:
            place = order.index(anchor) + 1 if isinstance(anchor, int) else 0
            # What others have put there meanwhile goes by its time.
            while place not in (was, len(order)) and order[place] in unseen:
                if cues[order[place]].start_ms > cue.start_ms:
                    break
                place += 1
        else:
            place = bisect_right(order, cue.start_ms, key=lambda key: cues[key].start_ms) if cue.timed else len(order)
        order.insert(place, cue.key)
        present.add(cue.key)
        if each.edit.ref:
            refs[each.edit.ref] = cue.key
        if place != was:
            moved.add(cue.key)
    return order, moved
