"""Reads the gettext catalogues, one `.po` file for each language but English. Each is read when it is first needed."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Message

BUNDLED = Path(__file__).parents[1] / "locale"
TEMPLATE = BUNDLED / "custode.pot"
PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")
"""`{name}`, or `{name:,}` for a number with its thousands marked."""
OFFERS = "You may also use"
"""Begins the template's note on the placeholders that the English text does without."""
OWN_NAME = ("the name of your language, in that language", "English")
FALLBACK = ("for what is not translated, and for prompts, cards and exports: write it or en", "en")
"""Two messages by which a catalogue describes itself."""

Key = tuple[str | None, str]
"""A context, and a text in English."""
_CODE = re.compile(r"[a-z]{2,3}([_-][A-Za-z0-9]{2,8})*")
_folders = [BUNDLED]


class Translation(NamedTuple):
    forms: tuple[str, ...]
    plural: Callable[[int], int]
    places: list[str]

    def form(self, count: int | None) -> str:
        try:
            return self.forms[0 if count is None else self.plural(count)]
        except (ArithmeticError, IndexError):
            return self.forms[-1]


class Catalogue(NamedTuple):
    name: str
    locales: Mapping[str, "Locale"]
    """For each of `numbers`, `dates`, and the lists `standard` and `or`."""
    fallback: Literal["it", "en"]
    texts: Mapping[Key, Translation]
    """With the Italian ones in its gaps, if it falls back on those."""


class Reading(NamedTuple):
    """What one file gave."""

    texts: dict[Key, Translation]
    misfits: list[str]
    """The translations that were left out for a wrong placeholder."""
    fault: str | None = None
    """Why the whole file was left out."""


def read_also(folder: Path) -> None:
    """From here on, this folder's files add languages, and take the place of bundled translations."""
    _folders[1:] = [folder] if any(folder.glob("*.po")) else []
    for remembered in (readings, _files, languages, catalogue):
        remembered.cache_clear()


@cache
def readings() -> dict[Path, Reading]:
    """Of the files that did not come with Custode."""
    return {file: _read(file) for folder in _folders[1:] for file in sorted(folder.glob("*.po"))}


@cache
def _files() -> list[Path]:
    return [*sorted(BUNDLED.glob("*.po")), *(file for file, reading in readings().items() if not reading.fault)]


@cache
def languages() -> tuple[str, ...]:
    """Their tags, such as `fur` and `pt-BR`."""
    return tuple(dict.fromkeys(["it", "en", *map(_tag, _files())]))


@cache
def catalogue(language: str) -> Catalogue:
    """A language that has no file speaks English."""
    # Imported late, here and below: Babel is slow to load, and English needs none of it.
    from babel import Locale, UnknownLocaleError

    files, root = [file for file in _files() if _tag(file) == language], Locale("root")
    texts = {key: each for file in files for key, each in (readings().get(file) or _bundled(file)).texts.items()}
    if not files:
        return Catalogue("English", dict.fromkeys(_conventions(root), Locale("en", "GB")), "en", {})
    name, wish = (texts[key].forms[0].strip() if key in texts else "" for key in (OWN_NAME, FALLBACK))
    fallback: Literal["it", "en"] = "en" if wish.lower() == "en" and language != "it" else "it"
    try:
        locale = Locale.parse(language, sep="-")
        name = name or locale.display_name or language
    except (UnknownLocaleError, ValueError):
        locale, name = root, name or language
    below = catalogue(fallback if fallback != language else "en")
    # Where Babel knows nothing of a language, as of Friulian's numbers, it has the root's conventions.
    own = {use: locale for use, each in _conventions(locale).items() if each != _conventions(root)[use]}
    return Catalogue(name[0].upper() + name[1:], {**below.locales, **own}, fallback, {**below.texts, **texts})


def _conventions(locale: "Locale") -> dict[str, object]:
    lists = {style: locale.list_patterns[style]["end"] for style in ("standard", "or")}
    return {"numbers": locale.number_symbols["latn"]["group"], "dates": locale.date_formats["long"].pattern, **lists}


@cache
def said_by_scripts() -> list[Key]:
    texts = _bundled(BUNDLED / "it.po").texts
    return [key for key, each in texts.items() if any(place.endswith(".js") for place in each.places)]


def _tag(file: Path) -> str:
    return file.stem.replace("_", "-")


def _read(file: Path) -> Reading:
    from gettext import c2py

    from babel.messages.pofile import read_po

    if not _CODE.fullmatch(file.stem) or file.stem == "en":
        return Reading({}, [], "Name it for a language other than English, such as fur.po or de.po.")
    try:
        # Babel refuses the `#~|` that an update from the template leaves among obsolete entries.
        entries = read_po(re.sub("(?m)^#~.*", "", file.read_text("utf-8-sig")).split("\n"), abort_invalid=True)
        plural = c2py(entries.plural_expr)
    except Exception as error:  # Babel has no one kind for a faulty file.
        return Reading({}, [], str(error) or type(error).__name__)
    reading = Reading({}, [])
    for entry in entries:
        ids, forms = ((each,) if isinstance(each, str) else tuple(each or ()) for each in (entry.id, entry.string))
        if not ids[0] or entry.fuzzy or not forms or not all(map(str.strip, forms)):
            continue
        if misfits := [form for form in forms if not _fits(form, " ".join(ids), entry)]:
            reading.misfits.extend(misfits)
        else:
            reading.texts[entry.context, ids[0]] = Translation(forms, plural, [place for place, _ in entry.locations])
    return reading


_bundled = cache(_read)


def _fits(translated: str, english: str, entry: "Message") -> bool:
    """It may use the placeholders of the English text, and those that the template's note offers."""
    notes = [note for note in entry.auto_comments if note.startswith(OFFERS)]
    offered = {name for name, _ in PLACEHOLDER.findall(" ".join([english, *notes]))}
    stray = set("{}") & set(PLACEHOLDER.sub("", translated)) - set(PLACEHOLDER.sub("", english))
    return not stray and all(name in offered for name, _ in PLACEHOLDER.findall(translated))
