"""The tables that hold the archive, and the steps from each version to the next. Projections make their own."""

from collections.abc import Sequence

from archive.db import vault_checksums
from archive.db.interface import Session
from domain.errors import Unavailable

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE schema_version (version INTEGER NOT NULL)",
        "INSERT INTO schema_version VALUES (0)",
        # A value is UTF-8 in a binary column, because PostgreSQL's text cannot hold a NUL.
        """CREATE TABLE vault (
            digest TEXT PRIMARY KEY, salt {bytes} NOT NULL, value {bytes} NOT NULL,
            kind TEXT NOT NULL, owner TEXT NOT NULL, move INTEGER, speakers TEXT NOT NULL)""",
        """CREATE TABLE idempotency (
            key TEXT PRIMARY KEY, salt {bytes} NOT NULL, digest TEXT, game TEXT NOT NULL, move INTEGER NOT NULL)""",
        """CREATE TABLE projections (
            generation INTEGER PRIMARY KEY, version INTEGER NOT NULL, position BIGINT NOT NULL,
            serving INTEGER NOT NULL, tables TEXT NOT NULL)""",
        "CREATE TABLE scrubs_due (id TEXT PRIMARY KEY, file TEXT)",
        "CREATE TABLE upkeep (what TEXT PRIMARY KEY, at TEXT NOT NULL, faults INTEGER NOT NULL)",
        "CREATE TABLE imports_open (id TEXT PRIMARY KEY, touched_at TEXT NOT NULL)",
        """CREATE TABLE accounts (
            id TEXT PRIMARY KEY, username TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, role TEXT NOT NULL,
            password TEXT, disabled INTEGER NOT NULL)""",
        """CREATE TABLE credentials (
            digest TEXT PRIMARY KEY, id TEXT NOT NULL UNIQUE, purpose TEXT NOT NULL, account TEXT, role TEXT,
            game TEXT, seat INTEGER, label TEXT, issued_by TEXT NOT NULL, issued_at TEXT NOT NULL, expires_at TEXT)""",
        """CREATE TABLE exports (
            id TEXT PRIMARY KEY, made_at TEXT NOT NULL, made_by TEXT NOT NULL, format TEXT NOT NULL,
            level TEXT NOT NULL, extent TEXT NOT NULL, subject TEXT)""",
        """CREATE TABLE exported (
            export TEXT NOT NULL, person TEXT NOT NULL, share TEXT NOT NULL, PRIMARY KEY (person, export, share))""",
        "CREATE TABLE sign_ins (attempt TEXT NOT NULL, key TEXT NOT NULL, at TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE vault ADD COLUMN closed_to TEXT",
        "ALTER TABLE vault ADD COLUMN checksum TEXT",
        "ALTER TABLE credentials ADD COLUMN person TEXT",
        """CREATE TABLE table_devices (
            game TEXT NOT NULL, number INTEGER NOT NULL, session TEXT NOT NULL, account TEXT NOT NULL,
            since TEXT NOT NULL, PRIMARY KEY (game, number))""",
        """CREATE TABLE story_cards (
            game TEXT NOT NULL, round INTEGER NOT NULL, turned_down INTEGER NOT NULL, PRIMARY KEY (game, round))""",
        "CREATE TABLE clock_notes (notes TEXT NOT NULL)",
        "INSERT INTO clock_notes VALUES ('{{}}')",
        """CREATE TABLE harvests (
            events BIGINT NOT NULL, day TEXT NOT NULL, first_at TEXT NOT NULL, last_at TEXT NOT NULL,
            PRIMARY KEY (events, day))""",
        "CREATE TABLE harvested (entry TEXT PRIMARY KEY, opens TEXT NOT NULL)",
        # A backup of an earlier schema gets this row too.
        "CREATE TABLE repairs_due (name TEXT PRIMARY KEY)",
        "INSERT INTO repairs_due VALUES ('consent')",
        "CREATE INDEX vault_files ON vault (value) WHERE kind = 'file'",
        """CREATE TABLE jobs (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, variant TEXT NOT NULL,
            seconds BIGINT NOT NULL, awaited INTEGER NOT NULL, state TEXT NOT NULL, run TEXT, attempts INTEGER NOT NULL,
            percent INTEGER NOT NULL, touched BIGINT NOT NULL, cause TEXT)""",
        "CREATE INDEX jobs_of ON jobs (subject)",
        "CREATE TABLE jobs_planned (rules TEXT NOT NULL, position BIGINT NOT NULL)",
        "CREATE TABLE job_workers (id TEXT PRIMARY KEY, seen BIGINT NOT NULL)",
        """CREATE TABLE autobackup_keys (
            state TEXT PRIMARY KEY, recipient TEXT NOT NULL, made_at TEXT NOT NULL, proven INTEGER NOT NULL)""",
        """CREATE TABLE autobackup_folders (
            id TEXT PRIMARY KEY, path TEXT NOT NULL, active INTEGER NOT NULL, synchronised INTEGER NOT NULL,
            asked BIGINT NOT NULL)""",
        """CREATE TABLE autobackup_runs (
            id TEXT PRIMARY KEY, written_at TEXT, position BIGINT NOT NULL, recipient TEXT, answered BIGINT NOT NULL,
            good_at TEXT, checked_at TEXT, size BIGINT NOT NULL, trouble TEXT, cause TEXT)""",
        "CREATE TABLE closings (id TEXT PRIMARY KEY, act TEXT NOT NULL)",
        "CREATE TABLE erasures_carried (erasures TEXT NOT NULL)",
        """CREATE TABLE backup_folders (
            id TEXT PRIMARY KEY, path TEXT NOT NULL, listed_at TEXT NOT NULL, place BIGINT NOT NULL,
            noted BIGINT NOT NULL)""",
        "CREATE TABLE draft_settings (id INTEGER PRIMARY KEY, language TEXT NOT NULL, every_new_since TEXT)",
        "CREATE TABLE inbox (recording TEXT PRIMARY KEY, added_by TEXT NOT NULL)",
        """CREATE TABLE keyed_requests (
            key TEXT PRIMARY KEY, attempt TEXT NOT NULL, began BIGINT NOT NULL, stored INTEGER NOT NULL, salt {bytes},
            digest TEXT, answer TEXT)""",
        "CREATE INDEX keyed_requests_by_age ON keyed_requests (began)",
        """CREATE TABLE publications (
            id TEXT PRIMARY KEY, number BIGINT NOT NULL, folder TEXT NOT NULL, language TEXT NOT NULL,
            made_at TEXT NOT NULL, state TEXT NOT NULL)""",
        "CREATE TABLE published_here (publication TEXT PRIMARY KEY, position BIGINT NOT NULL)",
        """CREATE TABLE published_parts (
            publication TEXT NOT NULL, stream TEXT NOT NULL, part TEXT NOT NULL, PRIMARY KEY (publication, stream))""",
        """CREATE TABLE published_pages (
            address TEXT NOT NULL, publication TEXT NOT NULL, PRIMARY KEY (address, publication))""",
        "CREATE TABLE published_addresses (address TEXT PRIMARY KEY)",
        "CREATE TABLE site_orders (id TEXT PRIMARY KEY, folder TEXT NOT NULL, language TEXT NOT NULL, account TEXT)",
    ),
)
SCRUBBED = ("vault", "idempotency", "keyed_requests", "scrubs_due")
"""The tables that hold something of what an erasure takes."""


def read_version(session: Session) -> int:
    match session.run("SELECT version FROM schema_version"):
        case [(int(version),)] if version > 0:
            return version
    raise Unavailable("This database is damaged: it does not say which schema it has. Restore a backup.")


def is_current(found: int) -> bool:
    if found > len(MIGRATIONS):
        raise Unavailable(
            f"This database was written by a newer Custode (schema {found}; this release knows up to "
            f"{len(MIGRATIONS)}). It was left untouched: upgrade Custode to open it."
        )
    return found == len(MIGRATIONS)


def migrate(session: Session, found: int, *, log: Sequence[str], bytes_type: str) -> None:
    """Bring the schema up from version `found`, inside the caller's locked transaction."""
    if is_current(found):
        return
    if found == 0:
        for statement in log:
            session.run(statement)
    for migration in MIGRATIONS[found:]:
        for statement in migration:
            session.run(statement.format(bytes=bytes_type))
    if found == 1:
        vault_checksums.fill_in(session)
    session.run("UPDATE schema_version SET version = ?", [len(MIGRATIONS)])
