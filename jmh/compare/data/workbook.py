"""Writes a table as an XLSX workbook, with shared texts and dates as numbers, as a spreadsheet saves it."""

import datetime
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pyarrow as pa

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
DAY_ZERO = datetime.date(1899, 12, 30)


def links(targets: dict[str, str]) -> str:
    each = (f'<Relationship Id="{kind}" Type="{LINK}/{kind}" Target="{target}"/>' for kind, target in targets.items())
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'


def write_workbook(path: Path, table: pa.Table) -> None:
    texts: dict[str, int] = {}

    def cell(reference: str, value: object) -> str:
        if isinstance(value, str):
            return f'<c r="{reference}" t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'
        if isinstance(value, datetime.date):
            return f'<c r="{reference}" s="1"><v>{(value - DAY_ZERO).days}</v></c>'
        return f'<c r="{reference}"><v>{value}</v></c>'

    def row(number: int, values: list[object]) -> str:
        cells = (cell(f"{chr(ord('A') + column)}{number}", value) for column, value in enumerate(values))
        return f'<row r="{number}">{"".join(cells)}</row>'

    records = [table.column_names, *(list(record.values()) for record in table.to_pylist())]
    rows = "".join(row(number, values) for number, values in enumerate(records, 1))
    sheets = f'<sheets><sheet name="Table" sheetId="1" xmlns:r="{LINK}" r:id="worksheet"/></sheets>'
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
        "_rels/.rels": links({"officeDocument": "xl/workbook.xml"}),
        "xl/workbook.xml": f"<workbook {MAIN}>{sheets}</workbook>",
        "xl/_rels/workbook.xml.rels": links({name: f"{name}.xml" for name in ("worksheet", "styles", "sharedStrings")}),
        "xl/worksheet.xml": f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>",
        "xl/styles.xml": f'<styleSheet {MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
        "xl/sharedStrings.xml": f"<sst {MAIN}>{''.join(f'<si><t>{escape(text)}</t></si>' for text in texts)}</sst>",
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
