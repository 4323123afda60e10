from projections.register.retellings.rare_words import FEWEST_HOLDERS, MOST_HOLDERS
from tests.association import MEMBER
from tests.postgres import on_sqlite


def test_rare_words_suggest_tellings_and_runs_of_cues_whatever_is_hidden_from_the_viewer(village, ours):
    village.evening("Carla", "Quando eravamo piccoli si andava sempre a lavare, di notte.", "2000-01-01")
    village.link(village.early)

    before = village.suggest()
    assert {each.key: set(each.shared) for each in before} == {
        village.excerpt: {"mugnaio", "Baldassarre", "vide", "anguane", "lavare", "roggia", "notte"},
        village.late: {"Baldassarre", "vide", "anguane", "lavare", "roggia"},
    }
    rows = ["Baldassarre e le anguane"] * FEWEST_HOLDERS + ["vide la roggia"] * MOST_HOLDERS
    ours.import_sheet("titolo\n" + "".join(f"{row} {number}\n" for number, row in enumerate(rows)))

    assert village.suggest() == before
    assert [set(each.shared) for each in village.suggest(MEMBER)] == [{"mugnaio", "lavare", "notte"}]


@on_sqlite
def test_from_a_telling_they_lead_to_entries_also_by_way_of_what_is_linked(village, ours):
    village.link(village.excerpt)
    told = ours.enter("Baldassarre", level="public", text="Le anguane della roggia, e le loro lenzuola.")

    found = {each.key: [entry.id for entry in each.retells] for each in village.suggest(of=village.early)}

    assert found == {village.excerpt: [village.entry], village.late: [], told: []}


@on_sqlite
def test_an_entry_that_is_only_a_title_finds_its_tellings_and_a_search_finds_the_rest(village):
    assert {village.early, village.late} <= {each.key for each in village.suggest()}
    assert [each.kind for each in village.suggest(query="notte")] == ["telling", "excerpt"]
    address = f"https://a.example/recordings/{village.excerpt.replace(':', '/excerpts/')}?lang=it"
    assert [each.key for each in village.suggest(query=address)] == [village.excerpt]
    assert [each.key for each in village.suggest(of=village.late, query="anguane")] == [village.entry]
