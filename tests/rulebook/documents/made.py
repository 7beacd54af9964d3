"""Small documents in each format, in the markup that LibreOffice, Word and Excel write.

A table is a list of rows. A cell is a text, a number, or one of the classes here.
"""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from openpyxl import Workbook
from openpyxl.comments import Comment

TEXTS, WORKBOOKS = ("odt", "docx"), ("ods", "xlsx")
FORMATS = (*TEXTS, *WORKBOOKS)
SHEETS = Path(__file__).parents[1] / "spreadsheets" / "sheets"
TITLES = {
    "waffen": "Waffen",
    "ruestung": "Rüstung",
    "fertigkeiten": "Fertigkeiten",
    "feldmagie": "Anwendungen von Feldmagie",
    "preise": "Allgemeine Preistabelle",
}
DRAFT = {
    "Rapier;9;1 W6+1": "Rapier;9;1 W6+3",
    "1-hd;;50": "1-hd;;65",
    "Morgenstern;": "Streithammer;13;1 W12;2-hd;4,5;1.100\nMorgenstern;",
    "2 h/a;-2": "2 h/a;-1",
    ";Schwimmen;": ";Schwimmen;\n;Kochen;",
    "Rucksack;;50": "Rucksack;;12,5",
}
DRAFTED = [
    "skills.kochen",
    "goods.backpack.price",
    "weapons.rapier.damage",
    "weapons.axe.price",
    "weapons.streithammer",
    "armour.leather.dx",
]


@dataclass
class Merged:
    """The cells that it covers stand in the table too, and what they hold is hidden."""

    text: str
    down: int = 1
    across: int = 1


@dataclass
class Tracked:
    old: str
    new: str


@dataclass
class Remarked:
    """A cell with a comment, and in a text with a footnote too."""

    text: str


@dataclass
class Listed:
    """Items with their nested items."""

    items: dict[str, list[str]]


@dataclass
class Raw:
    xml: str


def rule_text(edits=None):
    """KERR's five tables by title, with some of their text replaced."""
    tables = {}
    for name, title in TITLES.items():
        text = (SHEETS / f"{name}.csv").read_text(encoding="utf-8")
        for old, new in (edits or {}).items():
            text = text.replace(old, new)
        rows = list(csv.reader(io.StringIO(text), delimiter=";"))
        tables[title] = rows[1:] if rows[0][0] == title and not rows[0][1] else rows
    return tables


def document(kind, tables):
    return {"odt": odt, "docx": word, "ods": ods, "xlsx": excel}[kind](tables)


def zipped(parts):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, part, old, new):
    parts = parts_of(data)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def covered_cells(rows):
    """The merged cell that covers each place, with its column."""
    return {
        (r + down, c + across): (cell, c)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if isinstance(cell, Merged)
        for down in range(cell.down)
        for across in range(cell.across)
        if down or across
    }


def odt(tables):
    body = "".join(
        f"<text:h>{escape(title)}</text:h><text:p>(nur Beispiele)</text:p>"
        + _open_table("Table1", rows)
        for title, rows in tables.items()
    )
    deleted = "".join(
        f'<text:changed-region text:id="old"><text:deletion><text:p>{cell.old}</text:p>'
        "</text:deletion></text:changed-region>"
        for rows in tables.values()
        for row in rows
        for cell in row
        if isinstance(cell, Tracked)
    )
    return open_document("text", f"<text:tracked-changes>{deleted}</text:tracked-changes>{body}")


def ods(tables):
    return open_document("spreadsheet", "".join(map(_open_table, tables, tables.values())))


def open_document(kind, body, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table", "style")
    )
    content = (
        f"<office:document-content {spaces}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
        "</office:document-content>"
    )
    return zipped(
        {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}
    )


def _open_table(name, rows):
    covered = covered_cells(rows)
    lines = (
        "".join(
            f"<table:covered-table-cell><text:p>{cell}</text:p></table:covered-table-cell>"
            if (r, c) in covered
            else _open_cell(cell)
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(rows)
    )
    first, *rest = (f"<table:table-row>{line}</table:table-row>" for line in lines)
    return (
        f"<table:table table:name={quoteattr(name)}>"
        f"<table:table-header-rows>{first}</table:table-header-rows>{''.join(rest)}</table:table>"
    )


def _open_cell(cell):
    def item(text, nested=()):
        within = f"<text:list>{''.join(map(item, nested))}</text:list>" if nested else ""
        return f"<text:list-item><text:p>{text}</text:p>{within}</text:list-item>"

    attributes, text = "", ""
    match cell:
        case Raw(xml):
            return xml
        case Listed(items):
            listed = "".join(map(item, items, items.values()))
            return f"<table:table-cell><text:list>{listed}</text:list></table:table-cell>"
        case Merged(text, down, across):
            attributes = (
                f'table:number-rows-spanned="{down}" table:number-columns-spanned="{across}"'
            )
        case Tracked(_, new):
            text = (
                '<text:change text:change-id="old"/><text:change-start text:change-id="new"/>'
                f'{new}<text:change-end text:change-id="new"/>'
            )
        case Remarked(shown):
            text = (
                f"<office:annotation><text:p>9</text:p></office:annotation>{shown}<text:note>"
                "<text:note-citation>1</text:note-citation>"
                "<text:note-body><text:p>7</text:p></text:note-body></text:note>"
            )
        case str():
            text = escape(cell).replace("\n", "<text:line-break/>").replace(" ", "<text:s/>")
        case _:
            attributes, text = f'office:value-type="float" office:value="{cell}"', f"{cell:.0f} €"
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def word(tables):
    heading = '<w:p><w:pPr><w:pStyle w:val="berschrift2"/></w:pPr>{}</w:p><w:p>{}</w:p>'
    return word_document(
        "".join(
            heading.format(run(title), run("(nur Beispiele)")) + word_table(rows)
            for title, rows in tables.items()
        )
    )


def word_document(body):
    blank = io.BytesIO()
    docx.Document().save(blank)
    return edited(blank.getvalue(), "word/document.xml", "<w:body>", f"<w:body>{body}")


def run(text):
    lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in text.split("\n"))
    return f"<w:r>{'<w:br/>'.join(lines)}</w:r>"


def word_table(rows):
    covered, lines = covered_cells(rows), []
    for r, row in enumerate(rows):
        cells = []
        for c, cell in enumerate(row):
            merged, left = covered.get((r, c), (None, c))
            if merged is None:
                cells.append(_word_cell(cell))
            elif left == c:
                span = f'<w:gridSpan w:val="{merged.across}"/><w:vMerge/>'
                cells.append(f"<w:tc><w:tcPr>{span}</w:tcPr><w:p>{run(cell)}</w:p></w:tc>")
        lines.append(f"<w:tr>{''.join(cells)}</w:tr>")
    return f"<w:tbl>{''.join(lines)}</w:tbl>"


def _word_cell(cell):
    def item(text, level):
        numbering = f'<w:numPr><w:ilvl w:val="{level}"/></w:numPr>'
        return f"<w:p><w:pPr>{numbering}</w:pPr>{run(text)}</w:p>"

    properties = ""
    match cell:
        case Raw(xml):
            return xml
        case Listed(items):
            listed = (item(top, 0) + "".join(item(e, 1) for e in items[top]) for top in items)
            return f"<w:tc>{''.join(listed)}</w:tc>"
        case Merged(text, down, across):
            restart = '<w:vMerge w:val="restart"/>' if down > 1 else ""
            properties, runs = f'<w:gridSpan w:val="{across}"/>{restart}', run(text)
        case Tracked(old, new):
            runs = (
                f"<w:del><w:r><w:delText>{old}</w:delText></w:r></w:del><w:ins>{run(new)}</w:ins>"
            )
        case Remarked(text):
            marks = '<w:commentReference w:id="1"/><w:footnoteReference w:id="1"/>'
            runs = f"{run(text)}<w:r>{marks}</w:r>"
        case _:
            runs = run(str(cell))
    return f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p>{runs}</w:p></w:tc>"


def excel(tables):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in tables.items():
        sheet = workbook.create_sheet(title)
        for r, row in enumerate(rows, 1):
            for c, cell in enumerate(row, 1):
                sheet.cell(r, c, getattr(cell, "text", getattr(cell, "new", cell)))
                if isinstance(cell, Remarked):
                    sheet.cell(r, c).comment = Comment("9", "author")
                if isinstance(cell, Merged):
                    end = f"{chr(63 + c + cell.across)}{r + cell.down - 1}"
                    sheet.merged_cells.add(f"{chr(64 + c)}{r}:{end}")
    return saved(workbook)


def saved(workbook):
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
