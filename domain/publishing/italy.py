"""Italy's regions and provinces, as the ministry's inventories name them."""

import re
from typing import NamedTuple

from domain.text.names import unaccented


class Region(NamedTuple):
    name: str
    code: str
    """ISTAT's."""


class Province(NamedTuple):
    code: str
    name: str
    region: Region


# Sardinia has redrawn its provinces twice, and records name those of either time.
_TABLE = """\
01 Piemonte: AL Alessandria, AT Asti, BI Biella, CN Cuneo, NO Novara, TO Torino, VB Verbano-Cusio-Ossola, VC Vercelli
02 Valle d'Aosta: AO Aosta
03 Lombardia: BG Bergamo, BS Brescia, CO Como, CR Cremona, LC Lecco, LO Lodi, MB Monza e della Brianza, MI Milano, \
MN Mantova, PV Pavia, SO Sondrio, VA Varese
04 Trentino-Alto Adige: BZ Bolzano, TN Trento
05 Veneto: BL Belluno, PD Padova, RO Rovigo, TV Treviso, VE Venezia, VI Vicenza, VR Verona
06 Friuli-Venezia Giulia: GO Gorizia, PN Pordenone, TS Trieste, UD Udine
07 Liguria: GE Genova, IM Imperia, SP La Spezia, SV Savona
08 Emilia-Romagna: BO Bologna, FC Forlì-Cesena, FE Ferrara, MO Modena, PC Piacenza, PR Parma, RA Ravenna, \
RE Reggio Emilia, RN Rimini
09 Toscana: AR Arezzo, FI Firenze, GR Grosseto, LI Livorno, LU Lucca, MS Massa-Carrara, PI Pisa, PO Prato, PT Pistoia, \
SI Siena
10 Umbria: PG Perugia, TR Terni
11 Marche: AN Ancona, AP Ascoli Piceno, FM Fermo, MC Macerata, PU Pesaro e Urbino
12 Lazio: FR Frosinone, LT Latina, RI Rieti, RM Roma, VT Viterbo
13 Abruzzo: AQ L'Aquila, CH Chieti, PE Pescara, TE Teramo
14 Molise: CB Campobasso, IS Isernia
15 Campania: AV Avellino, BN Benevento, CE Caserta, NA Napoli, SA Salerno
16 Puglia: BA Bari, BR Brindisi, BT Barletta-Andria-Trani, FG Foggia, LE Lecce, TA Taranto
17 Basilicata: MT Matera, PZ Potenza
18 Calabria: CS Cosenza, CZ Catanzaro, KR Crotone, RC Reggio Calabria, VV Vibo Valentia
19 Sicilia: AG Agrigento, CL Caltanissetta, CT Catania, EN Enna, ME Messina, PA Palermo, RG Ragusa, SR Siracusa, \
TP Trapani
20 Sardegna: CA Cagliari, CI Sulcis Iglesiente, NU Nuoro, OG Ogliastra, OR Oristano, OT Gallura Nord-Est Sardegna, \
SS Sassari, SU Sud Sardegna, VS Medio Campidano"""

PROVINCES = [
    Province(each[:2], each[3:], Region(region[3:], region[:2]))
    for region, provinces in (line.split(": ") for line in _TABLE.splitlines())
    for each in provinces.split(", ")
]
REGIONS = sorted({each.region for each in PROVINCES})


def _letters(name: str) -> str:
    """Of a name in two languages, as `Bolzano/Bozen`, the first."""
    return re.sub("[^a-z0-9]", "", unaccented(name).partition("/")[0])


_REGIONS = {_letters(name): each for each in REGIONS for name in each}
_PROVINCES = {_letters(name): each for each in PROVINCES for name in (each.code, each.name)}


def region_named(typed: str) -> Region | None:
    """By its name or its code."""
    return _REGIONS.get(_letters(typed))


def province_named(typed: str) -> Province | None:
    """By its name or its two letters."""
    return _PROVINCES.get(_letters(typed))
