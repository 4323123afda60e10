import pytest

from domain.text.yearly_dates import Yearly, yearly_dates

READ = {
    (Yearly(8, 15),): [
        *("15 agosto", "ogni 15 agosto dal 1950", "15 agosto, fino agli anni '60", "15 agosto (anni cinquanta)"),
        *("Ferragosto", "il pranzo di Ferragosto", "Festa dell’Assunta", "agosto|Ferragosto", "Ferragosto 1952"),
        *("every 15 August since 1950", "15 agosto, dopo la messa", "prima del 1950, il 15 agosto", "15/08"),
        "15 agosto|San Rocco",
    ],
    (Yearly(12, 25),): ["NATALE", "a Natale", "Christmas Day", "anni '50|Natale"],
    (Yearly(12, 24),): ["vigilia di Natale", "la vigilia di Natale", "Christmas Eve"],
    (Yearly(1, 6),): ["Epifania", "la notte dell'Epifania", "festa della Befana", "la Befana"],
    (Yearly(1, 17),): ["Sant’Antonio Abate", "falò di S. Antonio Abate"],
    (Yearly(6, 24),): ["la notte di San Giovanni", "San Giovanni Battista"],
    (Yearly(6, 29),): ["Santi Pietro e Paolo"],
    (Yearly(11, 11),): ["San Martino", "per San Martino", "St. Martin's Day"],
    (Yearly(12, 25, "01-06"),): ["da Natale all'Epifania", "tra Natale e l’Epifania", "dal 25 dicembre al 6 gennaio"],
    (Yearly(7, 23, "07-25"),): ["dal 23 al 25 luglio", "23-24-25 luglio, dal 1962"],
    (Yearly(5, week=1, weekday=7),): ["prima domenica di maggio", "la 1ª domenica di Maggio", "first Sunday in May"],
    (Yearly(8, week=5, weekday=6),): ["ultimo sabato d'agosto|festa di San Rocco"],
    (Yearly(5),): ["maggio", "a maggio", "nel mese di maggio", "fine maggio", "maggio|festa di San Giuseppe"],
    (Yearly(11), Yearly(12), Yearly(1)): ["da novembre a gennaio", "novembre-gennaio", "tra novembre e gennaio"],
    (Yearly(3), Yearly(9)): ["marzo e settembre", "a marzo e a settembre"],
    (Yearly(feast="carnival"),): ["Carnevale", "martedì grasso", "l'ultimo giorno di Carnevale", "1950|a carnevale"],
    (Yearly(feast="easter"),): ["Pasqua", "domenica di Pasqua"],
    (Yearly(feast="easter_monday"),): ["Pasquetta", "lunedì di Pasqua", "lunedì dell'Angelo"],
    (Yearly(12, 25), Yearly(feast="easter")): ["Natale e Pasqua"],
    (): [
        *("", "1952", "19 marzo 1952", "maggio 1952", "maggio del 1952", "dal 15 agosto 1950", "03/04/52", "3-apr-50"),
        *(
            "dal 3 marzo al 5 aprile 1952",
            "prima domenica di maggio 1952",
            "31 aprile",
            "3-apr-1950",
            "March 19th, 1952",
        ),
        *("la domenica dopo il 15 agosto", "il sabato prima di Natale", "15 agosto, la domenica successiva"),
        *("lunedì dopo la prima domenica di maggio", "vigilia del 2 novembre", "novena di Natale", "fino a Natale"),
        *("San Giovanni", "Sant'Antonio", "chiesa di San Rocco", "a San Lorenzo", "fiera di San Martino di Castrozza"),
        *("paese natale", "Natale di Roma", "Babbo Natale", "Capodanno cinese", "Carnevale estivo", "via 4 Novembre"),
        *("luglio 1952|San Giuseppe", "you may", "fino al 15 agosto", "Natale ortodosso", "ottava di Pasqua"),
        *("a piedi per San Marco di Castellabate", "Pasqua Epifania", "tutto l'anno tranne ad agosto"),
    ],
}


@pytest.mark.parametrize(("dates", "forms"), READ.items())
def test_a_period_and_an_occasion_give_the_right_days_or_none(dates, forms):
    assert {typed: found for typed in forms if (found := yearly_dates(*typed.split("|"))) != list(dates)} == {}
    assert [Yearly.of(each.code) for each in dates] == list(dates)


def test_several_days_run_on_into_the_new_year():
    assert Yearly(12, 31, "01-02").days == ["12-31", "01-01", "01-02"]
