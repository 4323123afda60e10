from datetime import date

import pytest

from domain.privacy.access_rule import Facts, audience
from domain.privacy.consent import Terms

OPEN = Terms(words="public", voice="public")
MAY, JUNE = date(2030, 5, 1), date(2030, 6, 1)


@pytest.mark.parametrize(
    ("facts", "in_april", "in_june"),
    [
        (Facts("public"), "public", "public"),
        (Facts("researchers", [OPEN]), "researchers", "researchers"),
        (Facts("public", [OPEN, Terms()]), "members", "members"),
        (Facts("public", [OPEN.but(voice="archivists")]), "public", "public"),
        (Facts("public", [OPEN.but(voice="archivists")], voice=True), "archivists", "archivists"),
        (Facts("public", [OPEN.but(embargo=JUNE), OPEN.but(embargo=MAY)]), "members", "public"),
        (Facts("public", [OPEN.but(embargo=date(2030, 6, 2)), OPEN.but(embargo=MAY)]), "members", "members"),
        (Facts("archivists", [OPEN.but(embargo=MAY)]), "archivists", "archivists"),
        (Facts("public", [OPEN], withdrawn=True), "archivists", "archivists"),
        (Facts("public", [OPEN], retracted=True), "archivists", "archivists"),
    ],
)
def test_the_strictest_fact_decides(facts, in_april, in_june):
    assert (audience(facts).on(date(2030, 4, 1)), audience(facts).on(JUNE)) == (in_april, in_june)
