"""What is written by hand for speed gives what the plain way gives."""

from uuid import UUID, uuid5

from domain.register.heritage import Description, item_id
from domain.text.periods import years_of
from domain.values import WITHHELD


def test_an_items_id_is_a_uuid5():
    owner = "3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d"

    assert [item_id(owner, n) for n in range(300)] == [str(uuid5(UUID(owner), str(n))) for n in range(300)]


def test_a_changed_value_is_pydantics_copy():
    said = Description(title=WITHHELD)

    assert said.but(nature="memory").__getstate__() == said.model_copy(update={"nature": "memory"}).__getstate__()
    assert (said.nature, said.model_fields_set) == (None, {"title"})


def test_a_plain_year_reads_as_any_period_does():
    assert [years_of(str(year)) for year in range(990, 2110)] == [years_of(f"{year} ") for year in range(990, 2110)]
