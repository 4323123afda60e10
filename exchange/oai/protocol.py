"""OAI-PMH 2.0 over the public entries, with Dublin Core."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, get_args

from archive.publishing.identity import identity
from domain.register.entry_fields import Domain
from domain.text.wording import Nature
from domain.values import UUID_PATTERN
from exchange.files.escaping import DECLARATION, Xml, element, leaf
from exchange.oai.dublin_core import NAMESPACE, SCHEMA, dublin_core
from exchange.research.texts import TEXTS
from projections.engine.projector import Projector
from projections.register.oai_entries import Harvest, Offer, offers
from projections.register.oai_times import response_date

PAGE = 100
_OAI = "http://www.openarchives.org/OAI/2.0/"
_ROOT = {
    "xmlns": _OAI,
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": f"{_OAI} {_OAI}OAI-PMH.xsd",
}
_SETS = {
    "nature": "Ricordi, tradizioni e storie inventate / Memories, traditions and invented stories",
    **{f"nature:{each}": " / ".join(TEXTS[each]) for each in get_args(Nature)},
    "domain": " / ".join(TEXTS["domains"]),
    **{f"domain:{each}": " / ".join(TEXTS[each]) for each in get_args(Domain)},
}
_WORD = r"[A-Za-z0-9_.!~*'()-]+"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2}Z)?"
_FORMS = {"metadataPrefix": _WORD, "set": f"{_WORD}(:{_WORD})*", "from": _DATE, "until": _DATE}
_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?!//)[\w.~:/?@!$&'()*+,;=-]*", re.ASCII)


class _Verb(NamedTuple):
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    resumable: bool = False


_LIST = _Verb(("metadataPrefix",), ("from", "until", "set"), resumable=True)
_VERBS = {
    "Identify": _Verb(),
    "ListMetadataFormats": _Verb(optional=("identifier",)),
    "ListSets": _Verb(resumable=True),
    "GetRecord": _Verb(("identifier", "metadataPrefix")),
    "ListIdentifiers": _LIST,
    "ListRecords": _LIST,
}


class _Error(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def respond(projector: Projector, base_url: str, arguments: Sequence[tuple[str, str]]) -> str:
    """Whatever is asked, the answer is valid: a refusal is one of the protocol's errors."""
    now = response_date(projector)
    echo: dict[str, str] = {}
    try:
        given = _checked(arguments)
        # The schema would refuse an answer that repeated a malformed identifier.
        echo = {key: value for key, value in given.items() if key != "identifier" or _URI.fullmatch(value)}
        answer = element(given["verb"], None, *_Repository(projector, base_url, given, now).answer())
    except _Error as error:
        answer = element("error", {"code": error.code}, str(error))
    date, request = leaf("responseDate", now), element("request", echo, f"{base_url}/oai")
    return DECLARATION + element("OAI-PMH", _ROOT, date, request, answer)


def _checked(arguments: Sequence[tuple[str, str]]) -> dict[str, str]:
    given, verbs = dict(arguments), [value for key, value in arguments if key == "verb"]
    if len(verbs) != 1 or verbs[0] not in _VERBS:
        raise _Error("badVerb", f"Give `verb` once, as one of {', '.join(_VERBS)}.")
    verb, keys = _VERBS[verbs[0]], given.keys() - {"verb"}
    if len(given) < len(arguments):
        raise _Error("badArgument", "An argument is repeated.")
    if verb.resumable and "resumptionToken" in keys:
        if len(keys) > 1:
            raise _Error("badArgument", "A `resumptionToken` comes with no other argument.")
        return given
    if missing := [key for key in verb.required if not given.get(key)]:
        raise _Error("badArgument", f"{verbs[0]} needs `{missing[0]}`.")
    if not keys <= {*verb.required, *verb.optional}:
        raise _Error("badArgument", f"{verbs[0]} takes {', '.join((*verb.required, *verb.optional)) or 'no argument'}.")
    _check_forms(given)
    return given


def _check_forms(given: Mapping[str, str]) -> None:
    for key, form in _FORMS.items():
        if key in given and not re.fullmatch(form, given[key]):
            raise _Error("badArgument", f"`{key}` is not of the form that the protocol gives it.")
    dates = [given[key] for key in ("from", "until") if key in given]
    try:
        for each in dates:
            datetime.fromisoformat(each)
    except ValueError:
        raise _Error("badArgument", "`from` and `until` must be real dates.") from None
    if len(set(map(len, dates))) > 1 or dates != sorted(dates):
        raise _Error("badArgument", "`from` and `until` must be equally precise, and `from` no later than `until`.")


class _Repository:
    def __init__(self, projector: Projector, base_url: str, given: Mapping[str, str], now: str) -> None:
        self._projector = projector
        self._now = now
        self._base_url = base_url
        self._given = given
        self._identity = identity(projector.archive)
        self._name = self._identity.identifier or "custode.invalid"

    def answer(self) -> Iterator[Xml | None]:
        if self._given.get("metadataPrefix", "oai_dc") != "oai_dc":
            raise _Error("cannotDisseminateFormat", "The only format is oai_dc.")
        answers: dict[str, Callable[[], Iterator[Xml | None]]] = {
            "Identify": self._identify,
            "ListMetadataFormats": self._formats,
            "ListSets": self._sets,
            "GetRecord": lambda: iter([self._record(self._named())]),
            "ListIdentifiers": lambda: self._list(self._header),
            "ListRecords": lambda: self._list(self._record),
        }
        return answers[self._given["verb"]]()

    def _identify(self) -> Iterator[Xml | None]:
        facts = {
            "repositoryName": self._identity.title,
            "baseURL": f"{self._base_url}/oai",
            "protocolVersion": "2.0",
            "adminEmail": self._identity.contact or "nobody@custode.invalid",
            # The protocol asks only for a lower bound, and the true one would date the archive's first closed event.
            "earliestDatestamp": "2000-01-01T00:00:00Z",
            "deletedRecord": "persistent",
            "granularity": "YYYY-MM-DDThh:mm:ssZ",
        }
        yield from (leaf(name, text) for name, text in facts.items())
        scheme = {"scheme": "oai", "repositoryIdentifier": self._name, "delimiter": ":"}
        scheme["sampleIdentifier"] = f"oai:{self._name}:00000000-0000-4000-8000-000000000000"
        schema = {
            "xmlns": f"{_OAI}oai-identifier",
            "xsi:schemaLocation": f"{_OAI}oai-identifier {_OAI}oai-identifier.xsd",
        }
        yield leaf("description", element("oai-identifier", schema, *(leaf(*each) for each in scheme.items())))

    def _formats(self) -> Iterator[Xml | None]:
        if "identifier" in self._given:
            self._named()
        facts = {"metadataPrefix": "oai_dc", "schema": SCHEMA, "metadataNamespace": NAMESPACE}
        yield element("metadataFormat", None, *(leaf(*each) for each in facts.items()))

    def _sets(self) -> Iterator[Xml | None]:
        if "resumptionToken" in self._given:
            raise _Error("badResumptionToken", "The sets come in one answer, with no token.")
        return (element("set", None, leaf("setSpec", spec), leaf("setName", name)) for spec, name in _SETS.items())

    def _named(self) -> Offer:
        named = re.fullmatch(f"oai:{re.escape(self._name)}:({UUID_PATTERN})", self._given["identifier"])
        if found := named and offers(self._projector, Harvest(only=named[1]), 1, self._now):
            return found[0]
        raise _Error("idDoesNotExist", "The repository has no item of this identifier.")

    def _list(self, write: Callable[[Offer], Xml]) -> Iterator[Xml | None]:
        """A token holds the question and the last id, so it never expires and the server remembers nothing."""
        token = self._given.get("resumptionToken")
        asked = [self._given.get(key, "") for key in ("from", "until", "set")]
        since, until, spec, after = [*asked, ""] if token is None else _resumed(token)
        end = f"{until}T23:59:59Z" if len(until) == 10 else until or "9999"
        facet, _, value = spec.partition(":")
        known = spec in _SETS or not spec
        found = offers(self._projector, Harvest(since, end, facet, value, after), PAGE + 1, self._now) if known else []
        if not found:
            raise _Error("noRecordsMatch", "No record matches.")
        yield from map(write, found[:PAGE])
        if len(found) > PAGE:
            yield leaf("resumptionToken", ",".join((since, until, spec, found[PAGE - 1].id)))
        elif token:
            yield element("resumptionToken")

    def _header(self, offer: Offer) -> Xml:
        sets = []
        if fields := offer.fields:
            sets = [f"nature:{fields.nature}"] * bool(fields.nature) + [f"domain:{each}" for each in fields.domains]
        return element(
            "header",
            {"status": None if fields else "deleted"},
            leaf("identifier", f"oai:{self._name}:{offer.id}"),
            leaf("datestamp", offer.changed_at),
            *(leaf("setSpec", each) for each in sets),
        )

    def _record(self, offer: Offer) -> Xml:
        address = f"{self._base_url}/register/{offer.id}"
        described = dublin_core(offer.fields, offer.keepers, address, self._identity) if offer.fields else None
        return element("record", None, self._header(offer), leaf("metadata", described))


def _resumed(token: str) -> Sequence[str]:
    pieces = token.split(",")
    forms = (f"({_DATE})?", f"({_DATE})?", "|".join(["", *_SETS]), UUID_PATTERN)
    if len(pieces) != len(forms) or not all(map(re.fullmatch, forms, pieces)):
        raise _Error("badResumptionToken", "This repository did not give out that token.")
    return pieces
