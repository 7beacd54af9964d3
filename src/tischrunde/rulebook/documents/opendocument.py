"""The tables of LibreOffice's texts and spreadsheets: .odt and .ods."""

from collections.abc import Iterator

from lxml.etree import _Element
from odfdo import Cell, Row

from tischrunde.rulebook.documents.layout import (
    Captions,
    GridBuilder,
    Paragraph,
    cell_text,
    number_text,
)
from tischrunde.rulebook.documents.limits import Budget
from tischrunde.rulebook.documents.package import damaged
from tischrunde.rulebook.spreadsheets.grid import Grid

OFFICE, TABLE, TEXT, STYLE, DRAW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing")
)
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PARAGRAPHS = (f"{TEXT}p", f"{TEXT}h")
_CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
_ROW_GROUPS = (f"{TABLE}table-header-rows", f"{TABLE}table-rows", f"{TABLE}table-row-group")
_ASIDES = {
    f"{OFFICE}annotation",
    f"{TEXT}note",
    f"{TEXT}number",
    f"{TEXT}tracked-changes",
    f"{TABLE}tracked-changes",
    f"{TABLE}dde-links",
    f"{DRAW}object",  # A chart has its own copy of the numbers.
}
_SPACES = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}
_WHITE_SPACE = str.maketrans("\t\r\n", "   ")
_MAX_SPACES = 100


def read_grids(root: _Element, budget: Budget) -> list[Grid]:
    """`root` is that of content.xml, or of a flat file."""
    if (body := root.find(f"{OFFICE}body")) is None:
        raise damaged()
    _drop_deletions(body)
    hidden = {
        style.get(f"{STYLE}name")
        for style in root.iter(f"{STYLE}style")
        if any(part.get(f"{TABLE}display") == "false" for part in style)
    }
    has_sheets = body.find(f"{OFFICE}spreadsheet") is not None
    grids, captions = [], Captions()
    for block in _blocks(body):
        if block.tag in _PARAGRAPHS:
            captions.add(_text(block), heading=block.tag == f"{TEXT}h")
        else:
            titles = (block.get(f"{TABLE}name", ""),) if has_sheets else captions.take()
            unseen = block.get(f"{TABLE}style-name") in hidden
            grids.append(_table(block, budget).grid(titles, hidden=unseen))
    return grids


def _drop_deletions(body: _Element) -> None:
    """Deleted text mostly lies apart, among the tracked changes. This empties what stayed."""
    deletions = {
        region.get(f"{TEXT}id") or region.get(_XML_ID)
        for region in body.iter(f"{TEXT}changed-region")
        if region.find(f"{TEXT}deletion") is not None
    }
    within: set[str | None] = set()

    def visit(element: _Element) -> None:
        if element.tag == f"{TEXT}change-start" and element.get(f"{TEXT}change-id") in deletions:
            within.add(element.get(f"{TEXT}change-id"))
        elif element.tag == f"{TEXT}change-end":
            within.discard(element.get(f"{TEXT}change-id"))
        if within:
            element.text = None
            element.attrib.pop(f"{OFFICE}value-type", "")
        for child in element:
            visit(child)
        if within:
            element.tail = None

    if deletions:
        visit(body)


def _blocks(parent: _Element, *, in_table: bool = False) -> Iterator[_Element]:
    """The tables, also those in frames and in other tables, and the paragraphs between them."""
    for child in parent:
        is_table = child.tag == f"{TABLE}table"
        if is_table or (child.tag in _PARAGRAPHS and not in_table):
            yield child
        if len(child) and child.tag not in _ASIDES:
            yield from _blocks(child, in_table=in_table or is_table)


def _table(table: _Element, budget: Budget) -> GridBuilder:
    builder, number = GridBuilder(budget), 1
    for row in _rows(table):
        down, column = max(Row(tag_or_elem=row).repeated or 1, 1), 0
        for element in row.iterchildren(*_CELLS):
            cell = Cell(tag_or_elem=element)
            across, (wide, high) = max(cell.repeated or 1, 1), cell.span_area()
            if element.tag == f"{TABLE}table-cell":
                builder.put(number, column, _value(cell, element), down=down, across=across)
                builder.merge(number, column, down=max(high, 1), across=max(wide, 1))
            column += across
        number += down
    return builder


def _rows(parent: _Element) -> Iterator[_Element]:
    for child in parent:
        if child.tag == f"{TABLE}table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _rows(child)


def _value(cell: Cell, element: _Element) -> str:
    """A formula gives its saved value, or else its own text, which fits nowhere."""
    shown, number = cell_text(_paragraphs(element)), cell.get_attribute_string("office:value")
    if shown.startswith(("#", "Err:", "Fehler:")) and cell.formula:
        return shown
    if cell.type in ("float", "currency", "percentage") and number:
        return number_text(float(number), percent=cell.type == "percentage")
    if cell.type == "boolean":
        return cell.get_attribute_string("office:boolean-value") or shown
    if cell.type == "date":
        return cell.get_attribute_string("office:date-value") or shown
    unsaved = cell.formula and cell.type is None and not len(element)
    return "=" + str(cell.formula).partition("=")[2] if unsaved else shown


def _paragraphs(parent: _Element, depth: int = 0) -> Iterator[Paragraph]:
    for child in parent:
        if child.tag in _PARAGRAPHS:
            yield Paragraph(_text(child), nested=depth > 1)
        elif child.tag.startswith(TEXT) and child.tag not in _ASIDES:
            yield from _paragraphs(child, depth + (child.tag == f"{TEXT}list"))


def _text(element: _Element) -> str:
    pieces = [(element.text or "").translate(_WHITE_SPACE)]
    for child in element:
        if child.tag == f"{TEXT}s":
            pieces.append(" " * min(int(child.get(f"{TEXT}c", "1")), _MAX_SPACES))
        elif child.tag.startswith(TEXT) and child.tag not in _ASIDES:
            pieces.append(_SPACES.get(child.tag) or _text(child))
        pieces.append((child.tail or "").translate(_WHITE_SPACE))
    return "".join(pieces)
