"""The least that passes for a workbook. A sheet is its cells by name: `{"A1": "cat", "B1": 2}`."""

import io
import itertools
import struct
import zipfile

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _row(name):
    return int(name.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def xlsx(*sheets, strings="", hidden=()):
    """A cell is text, a number, or the rest of its XML as bytes. Sheets are S0, S1..."""

    def cell(name, value):
        if isinstance(value, bytes):
            return f'<c r="{name}" {value.decode()}</c>'
        if isinstance(value, str):
            return f'<c r="{name}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{name}"><v>{value}</v></c>'

    names = links = ""
    parts = {}
    for n, sheet in enumerate(sheets):
        state = "hidden" if n in hidden else "visible"
        names += f'<sheet name="S{n}" state="{state}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" '
        links += f'Target="worksheets/sheet{n}.xml"/>'
        rows = "".join(
            f'<row r="{row}">{"".join(cell(name, sheet[name]) for name in cells)}</row>'
            for row, cells in itertools.groupby(sorted(sheet, key=_row), _row)
        )
        parts[f"xl/worksheets/sheet{n}.xml"] = (
            f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        )
    book = f'<workbook xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>'
    start = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{start}</Relationships>",
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
            **parts,
        }
    )


def _place(name):
    column = 0
    for letter in name.rstrip("0123456789"):
        column = 26 * column + ord(letter) - ord("A") + 1
    return _row(name) - 1, column - 1


def ods(sheet, rows=""):
    """Each cell is text, and `rows` is XML to follow them."""
    body, next_row = "", 0
    for row, names in itertools.groupby(sorted(sheet, key=_place), lambda it: _place(it)[0]):
        if gap := row - next_row:
            body += f'<table:table-row table:number-rows-repeated="{gap}">'
            body += "<table:table-cell/></table:table-row>"
        body, next_row, next_column = body + "<table:table-row>", row + 1, 0
        for name in names:
            if gap := _place(name)[1] - next_column:
                body += f'<table:table-cell table:number-columns-repeated="{gap}"/>'
            body += '<table:table-cell office:value-type="string">'
            body += f"<text:p>{sheet[name]}</text:p></table:table-cell>"
            next_column = _place(name)[1] + 1
        body += "</table:table-row>"
    table = f'<table:table table:name="S0">{body}{rows}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


def xls(sheet):
    """Each cell is text. BIFF8 records, as the one stream of a compound file."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(part):
        return record(0x809, struct.pack("<HH12x", 0x600, part))

    stream = begin(5) + record(0x85, struct.pack("<I2xBB", 38, 2, 0) + b"S0") + record(0xA)
    stream += begin(16)
    for name, text in sheet.items():
        head = struct.pack("<HHHHB", *_place(name), 0, len(text), 1)
        stream += record(0x204, head + text.encode("utf-16-le"))
    stream = (stream + record(0xA)).ljust(4096, b"\0")

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBx3i36xiQ", name, len(name), kind, -1, -1, child, start, size)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x8i", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0
    )
    chain = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    folder = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    sectors = (header + bytes(4)).ljust(512, b"\xff") + chain.ljust(512, b"\xff")
    return sectors + folder.ljust(512, b"\0") + stream
