from tests.archive.recordings.described import interview
from tests.command import Command
from tests.jobs import without_children
from tests.postgres import on_sqlite


@on_sqlite
def test_a_chapter_is_added_changed_and_removed(ours, settings):
    with without_children():
        recording, custode = interview(ours), Command(settings)
    chapter = ("recording", "chapter")

    added = custode.json(*chapter, "add", recording, "0:01", "Il forno", "--keywords", "pane, legna", "--synopsis", "A")
    custode.run(*chapter, "change", recording, added["chapter"], "--to", "2,5", "--synopsis", "")

    assert custode.run(*chapter, "list", recording).stdout.split() == [
        "1",
        "0:01–0:02.500",
        "Il",
        "forno",
        "pane;",
        "legna",
    ]
    custode.run(*chapter, "remove", recording, 1)
    assert "no such chapter" in custode.run(*chapter, "change", recording, 1, "--title", "B", status=1).stderr
