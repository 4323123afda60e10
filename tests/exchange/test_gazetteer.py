from domain.privacy.positions import Point
from exchange.gazetteer import look_up, villages_around


def test_the_gazetteer_finds_italian_names_tells_namesakes_apart_and_gives_bearings_abroad():
    def first(typed):
        return look_up(typed).items[0]

    assert first("firenze").coordinates.startswith("43.7")
    assert [first(each).name for each in ("FORLI", "riva del g", "L’Aquila (AQ)")] == [
        "Forlì",
        "Riva del Garda",
        "L'Aquila",
    ]
    assert [each.near for each in look_up("Samone").items] == ["Ivrea", "Borgo Valsugana"]
    assert look_up("Maso di Nella").items == look_up("|").items == []
    assert villages_around([Point(46.07, 11.12)]) == []
    assert "Bento Gonçalves" in [each.name for each in villages_around([Point(-29.2, -51.5)])]
