"""The tables of Word's texts: .docx."""

import re
from collections.abc import Iterator
from io import BytesIO

from docx.opc.package import OpcPackage
from docx.oxml.ns import qn
from lxml.etree import _Element

from tischrunde.rulebook.documents.layout import Captions, GridBuilder, Paragraph, cell_text
from tischrunde.rulebook.documents.limits import Budget
from tischrunde.rulebook.documents.package import damaged, parse_xml
from tischrunde.rulebook.spreadsheets.grid import Grid

TABLE, ROW, CELL, PARAGRAPH, RUN = map(qn, ("w:tbl", "w:tr", "w:tc", "w:p", "w:r"))
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), _FALLBACK}
_SIGNS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}
_HEADING = re.compile("heading|berschrift", re.IGNORECASE)
_OFF = ("0", "false", "off")


def read_grids(packed: BytesIO, budget: Budget) -> list[Grid]:
    # python-docx's own tables show neither tracked insertions nor content controls.
    root = parse_xml(OpcPackage.open(packed).main_document_part.blob)
    if (body := root.find(qn("w:body"))) is None:
        raise damaged()
    grids, captions = [], Captions()
    for block in _blocks(body):
        if block.tag == PARAGRAPH:
            style = _setting(block, "w:pPr", "w:pStyle") or ""
            captions.add(_text(block), heading=bool(_HEADING.search(style)))
        else:
            grids.append(_table(block, budget).grid(captions.take()))
    return grids


def _blocks(parent: _Element, *, in_table: bool = False) -> Iterator[_Element]:
    """The tables, also those in text boxes and in other tables, and the paragraphs between them."""
    for child in parent:
        if child.tag == TABLE or (child.tag == PARAGRAPH and not in_table):
            yield child
        if len(child) and child.tag not in _UNSEEN:
            yield from _blocks(child, in_table=in_table or child.tag == TABLE)


def _parts(parent: _Element, tag: str) -> Iterator[_Element]:
    """The parent's own rows, cells, paragraphs or runs, through insertions, links and controls."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif len(child) and child.tag not in _UNSEEN and child.tag != TABLE:
            yield from _parts(child, tag)


def _setting(element: _Element, *path: str) -> str | None:
    """A property's value. One that is only switched on has an empty one."""
    found = element.find("/".join(map(qn, path)))
    return None if found is None else found.get(qn("w:val"), "")


def _table(table: _Element, budget: Budget) -> GridBuilder:
    builder = GridBuilder(budget)
    sizes: dict[tuple[int, int], tuple[int, int]] = {}
    """How far each cell reaches, down and across."""
    tops: dict[int, int] = {}
    """By column, the row in which its latest cell begins."""
    rows = (row for row in _parts(table, ROW) if _setting(row, "w:trPr", "w:del") is None)
    for number, row in enumerate(rows, 1):
        column = left = max(int(_setting(row, "w:trPr", "w:gridBefore") or 0), 0)
        for cell in _parts(row, CELL):
            across = max(int(_setting(cell, "w:tcPr", "w:gridSpan") or 1), 1)
            if _continues(cell, "w:vMerge") and (top := tops.get(column)):
                sizes[top, column] = number - top + 1, sizes[top, column][1]
            elif _continues(cell, "w:hMerge") and (number, left) in sizes:
                sizes[number, left] = 1, column + across - left
            else:
                builder.put(number, column, cell_text(_paragraphs(cell)))
                sizes[number, column], tops[column], left = (1, across), number, column
            column += across
    for (number, column), (down, across) in sizes.items():
        builder.merge(number, column, down=down, across=across)
    return builder


def _continues(cell: _Element, merge: str) -> bool:
    return _setting(cell, "w:tcPr", merge) in ("", "continue")


def _paragraphs(cell: _Element) -> Iterator[Paragraph]:
    """One whose end was deleted runs on into the next."""
    pieces = []
    for paragraph in _parts(cell, PARAGRAPH):
        pieces.append(_text(paragraph))
        if _setting(paragraph, "w:pPr", "w:rPr", "w:del") is None:
            level = _setting(paragraph, "w:pPr", "w:numPr", "w:ilvl")
            yield Paragraph("".join(pieces), nested=level not in (None, "0"))
            pieces.clear()
    yield Paragraph("".join(pieces))


def _text(paragraph: _Element) -> str:
    """Fields give their saved result. Footnotes, comments and hidden text give nothing."""
    return "".join(
        (part.text or "") if part.tag == qn("w:t") else _SIGNS.get(part.tag, "")
        for run in _parts(paragraph, RUN)
        if _setting(run, "w:rPr", "w:vanish") in (None, *_OFF)
        for part in run
    )
