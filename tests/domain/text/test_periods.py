import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.text.feast_days import feast_days_of
from domain.text.periods import years_of

PERIODS = {
    (1952, 1952): [
        *("1952", " 1952. ", "estate 1952", "nel '52", "1952?", "1952 e 3 figli", "１９５２"),
        *("1952 (Via Roma 1200)", "Strada della Pieve 1850, estate 1952", "via Roma 12, 1952", "Piazza Duomo 1952"),
        *("1952, Via 4 Novembre 1918", "Via Ragazzi del '99, 1952", "in piazza Duomo nel 1952", "festa in piazza 1952"),
        *("1952, civico 1200", "1952 (n° 1200)", "1952, quota 1200", "1952, 1200 copie", "1952 (1500 €)"),
        *("1952, via Roma, 1200", "Corso Italia, 1952", "via 25 Aprile 1204, 1952", "1952, 1200 soldati"),
        *("1952 (foto 1234)", "1952, Fiat 1100", "1952 46.1200, 11.1500", "in piazza 3 aprile 1952"),
        *("1952 tel 0461 1234", "1952 (tel. 02 1890 1234)", "cell. +39 333 1234 567, 1952", "telefono 03/04/1952"),
        *("1952 (cassetta A-1200)", "1952, cassetta A 1200", "1952 (A1200)", "1952 (B-1890)", "1952 nastro E/2034"),
        *("1952 (cassetta 12/1200)", "1952, IMG_2034", "1952 #1200", "cassetta A 1952", "nastro 03/1952"),
        *("1952 foto 1234", "1952 prot. 2045"),
    ],
    (1250, 1952): ["1250, 1952", "costruita 1250, restaurata 1952", "costruita nel 1250, 1952", "1250 e 1952"],
    (900, 1200): ["sec. X-1200"],
    (1848, 1849): ["5.1848, 6.1849"],
    (1750, 1750): ["nel corso del 1750", "Piazza Duomo, 1750", "Trento 1750"],
    (1950, 1960): ["Piazza Duomo 1950 - 1960", "via Roma dal 1950 al 1960", "corso di cucito 1950, 1960"],
    (1950, 1950): [
        *("03/04/1950", "3.4.1950", "3-4-1950", "03/04/50", "1950-04-03", "1950-04-03T21:30:00+02:00", "1950-04"),
        *("aprile 1950", "3 aprile 1950", "April 3rd, 1950", "04/1950", "3-apr-50", "fine aprile 1950"),
        *("dal 3 al 10 aprile 1950", "1950-04-03 10:20:00"),
    ],
    (1950, 1959): [
        *("anni '50", "ANNI ’50", "anni ‘50", "anni `50", "anni 50", "anni'50", "anni 50'", "anni Cinquanta"),
        *(
            "negli anni 1950",
            "1950s",
            "1950's",
            "the '50s",
            "the fifties",
            "anni '50 del Novecento",
            "anni '50 del 900",
        ),
    ],
    (1880, 1889): ["anni '80 dell'Ottocento", "anni Ottanta del XIX secolo", "anni 80 dell’800", "1880s"],
    (2000, 2009): ["anni 2000", "anni Duemila", "2000s"],
    (1925, 1935): ["circa 1930", "1930 circa", "ca. 1930", "c.1930", "1930 ca.", "intorno al 1930", "~1930"],
    (1920, 1925): ["1920-25", "1920–1925", "1920/25", "1920 - '25", "1920-5", "dal 1920 al '25", "1925-1920"],
    (1998, 2002): ["1998-02", "1998-2002", "1998-03-01/2002-04-05", "01/03/1998 - 05/04/2002"],
    (1920, 1935): ["dal 1920 al 1935", "tra il 1920 e il 1935", "from 1920 to 1935", "dal 1920 fino al 1935"],
    (1920, 1921): ["dal 3 marzo 1920 al 15 aprile 1921", "3/3/1920-15/4/1921"],
    (1800, 1899): [
        *("XIX secolo", "sec. XIX", "secolo xix", "XIX sec.", "19° secolo", "Ottocento", "l'800", "1800s"),
        *("19th century", "nineteenth-century", "diciannovesimo secolo"),
    ],
    (1870, 1899): ["fine Ottocento", "fine '800", "fine 800", "fine 1800", "fine del XIX secolo", "late 19th century"],
    (1900, 1929): ["primi del '900", "inizio Novecento", "i primi anni del Novecento", "early 20th century"],
    (1840, 1859): ["metà Ottocento", "META' DELL'OTTOCENTO", "meta del sec. XIX", "mid-19th century"],
    (1800, 1849): ["prima metà dell'Ottocento", "first half of the 19th century", "sec. XIX, prima metà"],
    (1950, 1999): ["seconda metà del '900", "II metà del XX secolo"],
    (1957, 1959): ["fine anni '50", "late 1950s"],
    (1950, 1969): [
        "anni '50-'60",
        "anni 50/60",
        "anni Cinquanta e Sessanta",
        "1950s-60s",
        "dagli anni '50 agli anni '60",
    ],
    (1820, 1839): ["anni '20 e '30 dell'Ottocento", "1820s-30s"],
    (1700, 1899): ["XVIII-XIX secolo", "secc. XVIII-XIX", "18th to 19th centuries", "tra Sette e Ottocento"],
    (1870, 1929): ["fine Ottocento - primi del '900", "fine XIX - inizio XX secolo", "fine '800 inizio '900"],
    (1870, 1959): ["da fine Ottocento agli anni '50"],
    (1925, 1959): ["circa 1930 - anni '50"],
    (1950, 1975): ["anni '50 - 1975"],
    (1940, 1945): ["anni 1940-1945", "anni '40-'45", "anni 40-45", "dopo la guerra del 1940-45"],
    (2020, 2029): ["anni '20 del 2000", "anni Venti del XXI secolo"],
    (1300, 1499): ["XIV, XV secolo", "secc. XIV, XV", "Tre, Quattrocento"],
    (1200, 1499): ["XIII, XIV e XV secolo", "sec. XIII, XIV, XV"],
    (1950, 1979): ["anni '50, '60 e '70", "anni 50-60-70"],
    (840, 1599): ["845 ca. - XVI sec.", "ca. 845 - XVI secolo"],
    (1300, 1324): ["sec. XIV, primo quarto"],
    (1470, 1529): ["sec. XV (fine) - XVI (inizio)"],
    (1987, 1987): ["12-13-14/08/1987"],
    (2000, 2019): ["anni 2000-10"],
    (1915, 1950): ["1920 ca. - 1950"],
    (2003, 2003): ["2003-07", "23-24-25 luglio 2003", "2003 - 23 e 24 luglio", "nel 2003 a 10 anni"],
    (2003, 2007): ["2003–07", "2003/07", "anni 2003-07"],
    (1920, 1929): ["192X", "192?", "[192-]"],
    (1900, 1999): ["19XX", "19--", "sec. XX, 3 copie", "Pio IX, XX secolo"],
    (1900, 1909): ["190x"],
    (476, 476): ["476", "476 d.C.", "AD 476"],
    (1, 99): ["I secolo", "1st century"],
    (1, 8): ["circa 3 d.C."],
    (2095, 2100): ["circa 2100"],
}


@pytest.mark.parametrize(("typed", "years"), [(typed, years) for years, forms in PERIODS.items() for typed in forms])
def test_a_period_gives_its_years(typed, years):
    assert years_of(typed) == years


@pytest.mark.parametrize(
    "typed",
    [
        *("", "?", "da sempre", "ai tempi del nonno", "3 aprile", "12", "0000", "2101", "9999", "123456", "circa"),
        *(
            "2000 anni fa",
            "a 20 anni",
            "III secolo a.C.",
            "prima del 1950",
            "dopo il 1950",
            "dal 1950 a oggi",
            "Pio IX",
            *("dal 1962", "dagli anni '50", "dall'Ottocento", "da fine '800", "from 1962", "1962-", "1962/..", ">1962"),
            *("23-24-25 Luglio", "10/11/12 agosto", "July 23-24-25", "23-24-25", "12/03/24", "19 marzo, ore 2030"),
            *("prima del 1950-04-03", "Via Roma 1200", "Via XX Settembre 1870", "dal 1962, via Roma 1200"),
            *("cassetta A-1200", "tel. 0461/1234"),
        ),
    ],
)
def test_other_words_give_no_range(typed):
    assert years_of(typed) is None


FEASTS = {
    "07-23 07-24 07-25": ["23-24-25 Luglio", "dal 23 al 25 luglio", "23, 24 e 25 lug.", "July 23–25"],
    "03-19": ["19-Mar", "19 marzo", "19/03", "San Giuseppe, 19 di marzo", "March 19th"],
    "05-01": ["primo maggio", "1° maggio"],
    "12-08": ["l'8 dicembre"],
    "12-31 01-01 01-02": ["31 dicembre - 2 gennaio"],
    "01-17 08-16": ["17 gennaio e 16 agosto"],
    "": ["19 marzo 1952", "3-apr-50", "31 aprile", "prima domenica di maggio", "dal 30 al 2 agosto", "anni '20"],
}


@pytest.mark.parametrize(("typed", "days"), [(typed, days) for days, forms in FEASTS.items() for typed in forms])
def test_a_yearly_feast_keeps_its_days(typed, days):
    assert feast_days_of(typed) == days.split()


PIECES = (
    "anni|'|50|1950|2100|00|0|9|-|/| | | |del |dell'|sec.|secolo|xix|i|19th|°|fine|prima metà|ottocento|circa|s|e|d.c."
)


@given(st.text() | st.lists(st.sampled_from(PIECES.split("|"))).map("".join))
def test_any_words_give_an_ordered_range_or_none(typed):
    years = years_of(typed)
    assert years is None or 1 <= years[0] <= years[1] <= 2100


@pytest.mark.parametrize(
    "piece", ["1", " ", "i ", "anni '50-", "1950-", "fine ", "x", "1/", "sec. xix-", "via a 1200 "]
)
def test_the_longest_text_is_read_in_good_time(piece):
    started = time.process_time()
    years_of(piece * (100_000 // len(piece)))
    assert time.process_time() - started < 3
