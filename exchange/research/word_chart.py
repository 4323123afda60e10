"""A column chart that Word can edit: the chart itself, and the workbook that holds its numbers."""

import io
from collections.abc import Mapping, Sequence
from zipfile import ZipFile

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsmap, qn
from lxml import etree
from xlsxwriter import Workbook

_COLOURS = ("#7A2E1D", "#D9A441")
_FONT = {"name": "Georgia", "size": 9, "color": "#222222"}
_SWITCHED_OFF = {
    "c:chart": "c:roundedCorners",
    "c:barChart/c:ser[1]": "c:varyColors",
    "c:catAx/c:axPos": "c:delete",
    "c:legend/c:txPr": "c:overlay",
    "c:showVal": "c:showLegendKey",
}
"""XlsxWriter leaves these out, which outside a workbook can mean “on”. Each goes before the element that is named."""
_NOT_IN_LABELS = ("c:showCatName", "c:showSerName", "c:showPercent", "c:showBubbleSize")


def add_chart(document: Part, categories: Sequence[str], series: Mapping[str, Sequence[int]]) -> str:
    """Gives the relation by which the document refers to it. Word's charts are Excel's, so XlsxWriter draws it."""
    with ZipFile(io.BytesIO(_workbook(categories, series, drawn=True))) as saved:
        chart = etree.fromstring(saved.read("xl/charts/chart1.xml"))
    etree.strip_elements(chart, qn("c:printSettings"))
    for before, name in _SWITCHED_OFF.items():
        for each in chart.iterfind(f".//{before}", nsmap):
            each.addprevious(etree.Element(qn(name), val="0"))
    for labels in chart.iter(qn("c:dLbls")):
        labels.extend(etree.Element(qn(name), val="0") for name in _NOT_IN_LABELS)
    etree.SubElement(chart, qn("c:externalData"), {qn("r:id"): "rId1"})
    written = etree.tostring(chart, xml_declaration=True, encoding="UTF-8", standalone=True)
    part = Part(PackURI("/word/charts/chart1.xml"), CONTENT_TYPE.DML_CHART, written, document.package)
    numbers = _workbook(categories, series, drawn=False)
    workbook = Part(PackURI("/word/embeddings/chart1.xlsx"), CONTENT_TYPE.SML_SHEET, numbers, document.package)
    part.load_rel(RELATIONSHIP_TYPE.PACKAGE, workbook, "rId1")
    return document.relate_to(part, RELATIONSHIP_TYPE.CHART)


def _workbook(categories: Sequence[str], series: Mapping[str, Sequence[int]], *, drawn: bool) -> bytes:
    saved, last = io.BytesIO(), len(categories)
    with Workbook(saved, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(1, 0, categories)
        for column, (name, values) in enumerate(series.items(), start=1):
            sheet.write_column(0, column, [name, *values])
        if drawn:
            chart = workbook.add_chart({"type": "column"})
            for column, colour in enumerate(_COLOURS[: len(series)], start=1):
                chart.add_series(
                    {
                        "name": [sheet.name, 0, column],
                        "categories": [sheet.name, 1, 0, last, 0],
                        "values": [sheet.name, 1, column, last, column],
                        "fill": {"color": colour},
                        "gap": 60,
                        # A month with nothing has no label.
                        "data_labels": {"value": True, "num_format": "0;;", "font": _FONT},
                    }
                )
            chart.set_title({"none": True})
            chart.set_x_axis({"num_font": _FONT, "major_tick_mark": "none", "minor_tick_mark": "none"})
            chart.set_y_axis({"visible": False, "min": 0, "major_gridlines": {"visible": False}})
            chart.set_legend({"position": "bottom", "font": _FONT})
            chart.set_chartarea({"border": {"none": True}})
            sheet.insert_chart(0, len(series) + 2, chart)
    return saved.getvalue()
