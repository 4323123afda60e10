"""Text that a DOCX or ODT file hides, by its own format or by a style. Whoever hid it did not mean it to be read."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text"}
"""In ODT, styles of different families may share a name."""

Style = tuple[str | None, str | None]
"""Its family and its name."""


class HiddenText:
    def __init__(self, styles: Iterable[Element]) -> None:
        self._verdicts: dict[Style, bool | None] = {}
        self._parents: dict[Style, Style] = {}
        for style in styles:
            family = _attribute(style, "family")
            own = family, _attribute(style, "styleId") or _attribute(style, "name")
            if (verdict := _says_hidden(style)) is not None:
                self._verdicts[own] = verdict
            elif parent := _attribute(style.find("basedOn"), "val") or _attribute(style, "parent-style-name"):
                self._parents[own] = family, parent

    def blank(self, element: Element, hidden: bool = False) -> bool:
        """Takes it out of this element, which is within something `hidden` or not. True if there was any."""
        if (own := self._hides(element)) is not None:
            hidden = own
        found = hidden and bool((element.text or "").strip())
        for child in element:
            found |= self.blank(child, hidden) or (hidden and bool((child.tail or "").strip()))
            child.tail = None if hidden else child.tail
        element.text = None if hidden else element.text
        return found

    def _hides(self, element: Element) -> bool | None:
        """None if it is as whatever holds it."""
        if element.tag == "section":
            return _attribute(element, "display") == "none" or None
        if element.tag == "r":
            own = _says_hidden(element)
            return self._of((None, _attribute(element.find("rPr/rStyle"), "val"))) if own is None else own
        if element.tag not in _FAMILIES:
            return None
        if name := _attribute(element, "style-name"):
            return self._of((_FAMILIES[element.tag], name))
        return self._of((None, _attribute(element.find("pPr/pStyle"), "val")))

    def _of(self, style: Style) -> bool | None:
        chain = [style]
        while parent := self._parents.pop(chain[-1], None):
            chain.append(parent)
        self._verdicts |= dict.fromkeys(chain, self._verdicts.get(chain[-1]))
        return self._verdicts[style]


def _says_hidden(formatted: Element) -> bool | None:
    if (vanish := formatted.find("rPr/vanish")) is not None:
        return _attribute(vanish, "val") not in ("0", "false", "off")
    display = _attribute(formatted.find("text-properties"), "display")
    return None if display is None else display == "none"


def _attribute(element: Element | None, name: str) -> str | None:
    """In whatever namespace."""
    given = () if element is None else element.items()
    return next((value for key, value in given if key.rpartition("}")[2] == name), None)
