"""Keeps the module paths of earlier releases importing. Custode's own code never relies on it."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

MOVED = {
    "api.cli.accounts": "api.cli.commands.accounts",
    "api.cli.catalogue": "api.cli.commands.entries",
    "api.cli.curating": "api.cli.commands.curation",
    "api.cli.erasing": "api.cli.commands.erasure",
    "api.cli.exporting": "api.cli.commands.exports",
    "api.cli.games": "api.cli.commands.games",
    "api.cli.importing": "api.cli.commands.imports",
    "api.cli.keeping": "api.cli.commands.upkeep",
    "api.cli.lan": "api.cli.lan_address",
    "api.cli.listening": "api.cli.ports",
    "api.cli.people": "api.cli.commands.people",
    "api.cli.proving": "api.cli.commands.integrity",
    "api.cli.recordings": "api.cli.commands.recordings",
    "api.cli.register": "api.cli.commands.register",
    "api.cli.serving": "api.cli.commands.serve",
    "api.cli.shortcut": "api.cli.commands.shortcut",
    "api.cli.worlds": "api.cli.commands.worlds",
    "api.http.accounts": "api.http.routes.accounts",
    "api.http.app": "api.app",
    "api.http.callers": "api.http.authentication",
    "api.http.closing": "api.http.shutdown",
    "api.http.curating": "api.http.routes.curation",
    "api.http.description": "api.http.openapi",
    "api.http.export_places": "api.http.export_limit",
    "api.http.exports": "api.http.routes.exports",
    "api.http.games": "api.http.routes.games",
    "api.http.given": "api.http.parameters",
    "api.http.guard": "api.http.browser_security",
    "api.http.identity": "api.http.routes.identity",
    "api.http.imports": "api.http.routes.imports",
    "api.http.journal": "api.http.request_log",
    "api.http.live": "api.http.routes.live",
    "api.http.oai": "api.http.routes.oai",
    "api.http.people": "api.http.routes.people",
    "api.http.recordings": "api.http.routes.recordings",
    "api.http.register": "api.http.routes.register",
    "api.http.rulebooks": "api.http.routes.rulebooks",
    "api.http.server": "api.server",
    "api.http.sessions": "api.http.routes.sessions",
    "api.http.upkeep": "api.http.routes.upkeep",
    "api.http.worlds": "api.http.routes.worlds",
    "api.pages.charts": "api.pages.reading.charts",
    "api.pages.curating.erasing": "api.pages.curating.erasure",
    "api.pages.door": "api.pages.sign_in",
    "api.pages.evenings": "api.pages.reading.evenings",
    "api.pages.exports": "api.pages.reading.exports",
    "api.pages.games.moments": "api.pages.games.move_text",
    "api.pages.manual": "api.pages.api_docs",
    "api.pages.register": "api.pages.reading.register",
    "api.pages.site": "api.pages.routers",
    "api.pages.trouble": "api.pages.error_page",
    "api.pages.worlds": "api.pages.reading.worlds",
    "archive.accounts": "archive.accounts.roles",
    "archive.aliases": "archive.register.aliases",
    "archive.audit": "archive.integrity.verify",
    "archive.cards": "archive.games.cards",
    "archive.cast": "archive.people.name_resolver",
    "archive.credentials": "archive.accounts.credentials",
    "archive.curating": "archive.register.curation",
    "archive.database": "archive.db.interface",
    "archive.disks": "archive.db.disk_errors",
    "archive.dooming": "archive.erasure.scope",
    "archive.duplicates": "archive.games.duplicates",
    "archive.entries": "archive.register.entries",
    "archive.envelope": "archive.storage.envelope",
    "archive.erasing": "archive.erasure.commands",
    "archive.games": "archive.games.commands",
    "archive.holdings": "archive.state.access_facts",
    "archive.idempotency": "archive.storage.idempotency",
    "archive.identity": "archive.publishing.identity",
    "archive.importing": "archive.register.sheet_imports",
    "archive.keys": "archive.accounts.tokens_and_links",
    "archive.ledger": "archive.publishing.export_log",
    "archive.leftovers": "archive.startup",
    "archive.log": "archive.storage.log",
    "archive.media": "archive.storage.media_files",
    "archive.people": "archive.people.commands",
    "archive.plays": "archive.state.games",
    "archive.postgres": "archive.db.postgres",
    "archive.postgres_pool": "archive.db.postgres_pool",
    "archive.probing": "archive.storage.media_probe",
    "archive.proofs": "archive.integrity.proofs",
    "archive.recordings": "archive.recordings.commands",
    "archive.restoring": "archive.integrity.restore",
    "archive.schema": "archive.db.schema",
    "archive.sightings": "archive.integrity.verify_index",
    "archive.signing_in": "archive.accounts.passwords",
    "archive.snapshots": "archive.db.raw_rows",
    "archive.sqlite": "archive.db.sqlite",
    "archive.stored": "archive.state.items",
    "archive.succession": "archive.games.world_order",
    "archive.tellings": "archive.register.tellings",
    "archive.upkeep": "archive.integrity.last_runs",
    "archive.uploads": "archive.recordings.uploads",
    "archive.vault": "archive.storage.vault",
    "domain.access": "domain.privacy.levels",
    "domain.aliases": "domain.register.aliases",
    "domain.cards": "domain.play.cards",
    "domain.catalogue": "domain.event_types",
    "domain.consent": "domain.privacy.consent",
    "domain.entries": "domain.register.entries",
    "domain.erasure": "domain.privacy.erasure",
    "domain.gate": "domain.privacy.gate",
    "domain.heritage": "domain.register.heritage",
    "domain.identity": "domain.publishing.identity",
    "domain.mandarin.writing": "domain.mandarin.record_writer",
    "domain.media": "domain.media.types",
    "domain.names": "domain.text.names",
    "domain.notation": "domain.input_types",
    "domain.ocanto.writing": "domain.ocanto.record_writer",
    "domain.people": "domain.privacy.people",
    "domain.periods": "domain.text.periods",
    "domain.phrases": "domain.text.phrases",
    "domain.play.game": "domain.play.state",
    "domain.play.likeness": "domain.play.duplicates",
    "domain.play.records": "domain.play.set_up",
    "domain.play.rehearsal": "domain.play.dry_run",
    "domain.play.scribe": "domain.play.record_writer",
    "domain.play.seating": "domain.play.opening",
    "domain.proofs": "domain.publishing.proofs",
    "domain.quella_volta.writing": "domain.quella_volta.record_writer",
    "domain.recordings": "domain.media.recordings",
    "domain.seals": "domain.publishing.seals",
    "domain.sheets": "domain.register.sheet_imports",
    "domain.transcripts": "domain.media.transcripts",
    "domain.wording": "domain.text.wording",
    "domain.words": "domain.privacy.vault_values",
    "domain.worlds": "domain.play.worlds",
    "exchange.backups": "exchange.backups.zip_backup",
    "exchange.complaints": "exchange.validation_errors",
    "exchange.decoding": "exchange.files.decoding",
    "exchange.dublin_core": "exchange.oai.dublin_core",
    "exchange.erasure_lists": "exchange.backups.erasure_list",
    "exchange.events": "exchange.event_lines",
    "exchange.exports": "exchange.exports.pipeline",
    "exchange.files": "exchange.files.disk",
    "exchange.formats": "exchange.exports.formats",
    "exchange.imports": "exchange.import_reports",
    "exchange.json_text": "exchange.files.strict_json",
    "exchange.markup": "exchange.files.escaping",
    "exchange.oai": "exchange.oai.protocol",
    "exchange.outlets": "exchange.files.checksummed_writer",
    "exchange.packing": "exchange.files.zip_writer",
    "exchange.records": "exchange.game_records",
    "exchange.research.bag": "exchange.bags.writer",
    "exchange.research.bag_check": "exchange.bags.verify",
    "exchange.research.bag_copies": "exchange.bags.readable_files",
    "exchange.research.bag_files": "exchange.bags.reader",
    "exchange.research.bag_page": "exchange.bags.index_page",
    "exchange.research.crate": "exchange.bags.ro_crate",
    "exchange.spreadsheets.exported": "exchange.spreadsheets.own_tables",
    "exchange.spreadsheets.packed": "exchange.spreadsheets.compressed_list",
    "exchange.spreadsheets.survey": "exchange.spreadsheets.workbook_limits",
    "exchange.transcripts.blocks": "exchange.transcripts.subtitle_blocks",
    "exchange.transcripts.draft": "exchange.transcripts.builder",
    "exchange.transcripts.encodings": "exchange.files.decoding",
    "exchange.transcripts.labels": "domain.media.speaker_labels",
    "exchange.transcripts.markup": "exchange.transcripts.subtitle_tags",
    "exchange.transcripts.slots": "exchange.transcripts.elan_slots",
    "exchange.transcripts.timing": "exchange.transcripts.subtitle_times",
    "exchange.zips": "exchange.files.zip_reader",
    "projections.alias_index": "projections.indexes.aliases",
    "projections.analysis": "projections.indexes.tokenizer",
    "projections.attachment_index": "projections.indexes.attachments",
    "projections.audiences": "projections.indexes.visibility",
    "projections.catalogue": "projections.indexes.registry",
    "projections.citations": "projections.views.citations",
    "projections.corpus": "projections.export.corpus",
    "projections.corpus_parts": "projections.export.corpus_types",
    "projections.disclosure": "projections.export.visible_events",
    "projections.dossiers": "projections.views.personal_data",
    "projections.evidence": "projections.export.evidence",
    "projections.facets": "projections.register.facets",
    "projections.game_index": "projections.indexes.games",
    "projections.game_list": "projections.views.game_list",
    "projections.hits": "projections.register.hits",
    "projections.import_list": "projections.views.imports",
    "projections.items": "projections.register.item",
    "projections.matching": "projections.register.matching",
    "projections.offer_index": "projections.indexes.oai_dates",
    "projections.offers": "projections.register.oai_entries",
    "projections.paging": "projections.engine.paging",
    "projections.people": "projections.views.people",
    "projections.people_index": "projections.indexes.people",
    "projections.projector": "projections.engine.projector",
    "projections.queries": "projections.register.query_parser",
    "projections.ranking": "projections.register.ranking",
    "projections.recordings": "projections.views.recordings",
    "projections.register": "projections.register.searching",
    "projections.register_content": "projections.indexes.register_terms",
    "projections.register_index": "projections.indexes.register",
    "projections.register_views": "projections.register.results",
    "projections.replays": "projections.views.replays",
    "projections.rulebooks": "projections.views.rulebooks",
    "projections.scopes": "projections.export.scope",
    "projections.selection": "projections.indexes.visible_items",
    "projections.snippets": "projections.register.snippets",
    "projections.surveys": "projections.export.contents",
    "projections.tables": "projections.engine.tables",
    "projections.world_index": "projections.indexes.worlds",
    "projections.world_views": "projections.views.world_results",
    "projections.worlds": "projections.views.worlds",
}
"""Each old path, and where its names now are."""


def _forward_old_names(module: ModuleType) -> None:
    """For a module or package that stands at an old path: it hands on the names that it no longer has, when asked."""
    path, own = module.__name__, vars(module)

    def find(name: str) -> object:
        if name == "__all__":
            return [each for each in vars(import_module(MOVED[path])) | own if not each.startswith("_")]
        # `from package import submodule` asks here first, and must not load the others.
        is_submodule = PathFinder.find_spec(f"{path}.{name}", own.get("__path__", [])) is not None
        if not (name.startswith("_") or is_submodule) and name in (names := vars(import_module(MOVED[path]))):
            return names[name]
        raise AttributeError(f"module {path!r} has no attribute {name!r}", name=name, obj=module)

    own["__getattr__"] = find


class _Successor(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_old_names(module)


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if fullname not in MOVED:
            return None
        if (found := PathFinder.find_spec(fullname, path)) and found.origin:
            found.loader = _Successor(fullname, found.origin)
            return found
        return ModuleSpec(fullname, self)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.insert(0, _OldPaths())
