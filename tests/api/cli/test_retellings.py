import pytest

from tests.jobs import without_children
from tests.projections.retellings.village import Village


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_an_operator_links_what_is_suggested_compares_it_and_unlinks_it(custode, ours):
    with without_children():
        village = Village(ours)
    village.link(village.early)

    likeliest = custode.json("retelling", "suggest", village.entry)["items"][0]["key"]
    assert custode.json("retelling", "link", village.entry, likeliest) == {"entry": village.entry, "key": likeliest}
    printed = custode.run("retelling", "compare", village.entry, "--as", "public").stdout
    custode.run("retelling", "unlink", village.entry, likeliest)

    assert "2. Rosa, 1998-03-12, Il mulino [excerpt]" in printed
    assert "vide [-tre-]{+due+} anguane" in printed
    assert village.keys() == [village.early]
