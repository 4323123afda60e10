"""Which of an ELAN file's tiers hold speech, and whose. The format does not say, so their places and names must.

The speaker is a tier's participant; failing that, its parent's speaker, or the tier's id. These are not speech:

- a tier that depends on a tier of speech, unless it has times and another participant;
- one whose id or type calls it a note, gloss, translation or gesture (`note`, `traduzione`, `ft`, `gls`), or that
  has a controlled vocabulary;
- one of single words (`words`, `parole`), unless its participant has no other.

Under a tier that is empty or only numbers the sentences (`ref`), the transcription (`tx`) is read.
"""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from domain.text.names import fold, unaccented

_SPEECH = re.compile(r"tx|txt|text|testo|trs|trascri\w+|transcri\w+|ort|orth\w*|ortogra\w+|utterances?|speech|parlato")
_WORDS = re.compile(r"words?|wd|parol[ae]|tokens?")
_NUMBERS = re.compile(r"ref|id|segnum|paragraph|paragrafo")
_REMARKS = re.compile(
    r"not[ae]|notes|nt|comment[ios]?|osservazioni|trad|traduzion[ei]|translations?|transl|ft[a-z]?|gloss(?:[ae]|es)?"
    r"|gls|ge|gl|lit|mb|morph\w*|morfem[ai]|pos|ps|lemmas?|phones?|phonemes?|fon[io]|syllables?|sillabe"
    r"|gest[io]|gestures?|gaze|sguardo|title|titolo|topics?|argoment[io]|noises?|rumori"
)


def speakers_of(document: Element) -> dict[Element, str]:
    """A dependent tier with no participant has its parent's."""
    tiers = document.findall("TIER")
    named = {tier.get("TIER_ID"): tier for tier in tiers if "TIER_ID" in tier.attrib}
    speakers = {tier: name for tier in tiers if (name := tier.get("PARTICIPANT", "").strip())}
    for tier in tiers:
        chain: set[Element] = set()
        while tier not in speakers and tier not in chain:
            chain.add(tier)
            tier = named.get(tier.get("PARENT_REF"), tier)
        speakers.update(dict.fromkeys(chain, speakers.get(tier) or tier.get("TIER_ID", "").strip()))
    return speakers


def has_words(tier: Element) -> bool:
    return any(map(str.strip, tier.itertext()))


def speech_tiers(document: Element, speakers: Mapping[Element, str]) -> set[Element]:
    """The independent ones, unless they are named as something else.

    Where one only numbers or marks the sentences, as Toolbox's and FLEx's do, its place goes to one that depends on it.
    A tier of single words is speech only for somebody who has no other.
    """
    tiers = document.findall("TIER")
    ids = {tier.get("TIER_ID", "") for tier in tiers}
    below: dict[str | None, list[Element]] = {}
    for tier in tiers:
        below.setdefault(parent if (parent := tier.get("PARENT_REF")) in ids else None, []).append(tier)
    coded = {
        kind.get("LINGUISTIC_TYPE_ID", "")
        for kind in document.iterfind("LINGUISTIC_TYPE")
        if kind.get("CONTROLLED_VOCABULARY_REF")
    }

    def may_speak(tier: Element) -> bool:
        return tier.get("LINGUISTIC_TYPE_REF") not in coded and not _is_named(tier, _REMARKS)

    found: set[Element] = set()
    waiting = list(filter(may_speak, below.pop(None, [])))
    while waiting:
        tier = waiting.pop()
        children = list(filter(may_speak, below.pop(tier.get("TIER_ID", ""), [])))
        waiting += (each for each in children if speakers[each] != speakers[tier] and _is_aligned(each))
        own = [each for each in children if speakers[each] == speakers[tier] or not _is_aligned(each)]
        if has_words(tier) and not (_is_named(tier, _NUMBERS) and own):
            found.add(tier)
        elif own:
            waiting.append(min(own, key=_unlikeness))
    words = {tier for tier in found if _is_named(tier, _WORDS)}
    speaking = {speakers[tier] for tier in found - words}
    return found - {tier for tier in words if speakers[tier] in speaking or (speaking and not tier.get("PARTICIPANT"))}


def _unlikeness(tier: Element) -> tuple[bool, ...]:
    return not len(tier), _is_named(tier, _WORDS), _is_named(tier, _NUMBERS), not _is_named(tier, _SPEECH)


def _is_aligned(tier: Element) -> bool:
    return tier.find("ANNOTATION/ALIGNABLE_ANNOTATION") is not None


def _is_named(tier: Element, kind: re.Pattern[str]) -> bool:
    """By a word of its id or of its type, other than its participant's name."""
    name, participant = tier.get("TIER_ID", ""), fold(tier.get("PARTICIPANT", ""))
    if participant and fold(name).startswith(participant):
        name = fold(name).removeprefix(participant)
    # After `@` stands a speaker's code, which may be any two or three letters.
    names = f"{name.partition('@')[0]} {tier.get('LINGUISTIC_TYPE_REF', '')}"
    words = [word for word in re.findall(r"[^\W\d_]+", names) if len(word) > 3 or not word.isupper()]
    return any(kind.fullmatch(unaccented(word)) for word in words)
