"""The places where PostgreSQL would keep a copy of erased words by itself."""

import json
from contextlib import contextmanager

import psycopg
import pytest

from archive.storage import vault
from projections.indexes.tokenizer import plain_words, stem
from tests.archives import fill
from tests.projections.test_erasure import HER_WORDS, her_evening, traces_in_tables

pytestmark = pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)


def test_the_planners_statistics_take_no_sample_of_anybodys_words(ours):
    fill(ours)
    ours.search()
    told = [kept.value for kept in vault.everything(ours.archive.database) if kept.kind != "secret"]
    words = {word for text in told for word in plain_words(text) if len(stem(word)) > 6 and word.isalpha()}

    ours.sql("ANALYZE")

    rows = ours.sql("SELECT s::text FROM pg_stats s WHERE schemaname = 'public' AND tablename <> 'stored_events'")
    sampled = json.dumps(rows).lower()
    assert ours.search("lavatoio")[0]["id"] in sampled
    assert len(words) > 20
    assert [word for word in words if stem(word) in sampled or word.encode().hex() in sampled] == []


def test_tables_that_were_analysed_emptied_or_dropped_leave_none_of_her_bytes(ours, cluster):
    _, person = her_evening(ours)
    ours.sql("ANALYZE")
    ours.custode.projector.rebuild()
    ours.sql("ANALYZE")
    assert traces_in_tables(ours, cluster) == HER_WORDS

    for each in (person, ours.person("Bruno")):
        assert ours.erasure(each).carry_out().scrubbed

    assert traces_in_tables(ours, cluster) == []


@contextmanager
def a_writer_in_another_database(cluster, url):
    with psycopg.connect(cluster.url("postgres")) as connection:
        connection.execute("SELECT pg_current_xact_id()")
        yield


@contextmanager
def a_prepared_transaction(cluster, url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("BEGIN; SELECT pg_current_xact_id(); PREPARE TRANSACTION 'waiting'")
        yield
        connection.execute("ROLLBACK PREPARED 'waiting'")


@contextmanager
def a_reader_of_the_vault(cluster, url):
    with psycopg.connect(url) as connection:
        connection.execute("SELECT 1 FROM vault")
        yield


@pytest.mark.parametrize("obstacle", [a_writer_in_another_database, a_prepared_transaction, a_reader_of_the_vault])
def test_an_erasure_counts_as_finished_only_once_her_bytes_are_gone(
    ours, open_archive, settings, cluster, monkeypatch, obstacle
):
    _, person = her_evening(ours)

    with obstacle(cluster, settings.database_url.get_secret_value()), monkeypatch.context() as hurry:
        hurry.setattr("archive.db.postgres.PATIENCE_SECONDS", 0.2)
        scrubbed = ours.erasure(person).carry_out().scrubbed

    assert (scrubbed, bool(traces_in_tables(ours, cluster))) == (False, True)
    assert open_archive(settings).custode.erasures_finished
    assert traces_in_tables(ours, cluster) == []
