"""Each format gives the cells that the author sees."""

import datetime

import pytest
from openpyxl import Workbook

from tests.rulebook.documents import made
from tests.rulebook.documents.made import FORMATS, TEXTS, Listed, Merged, Raw, Remarked, Tracked
from tischrunde.rulebook.documents.reading import read_document

SHEET = "xl/worksheets/sheet1.xml"


def cells_of(data, source="rules"):
    (grid,) = read_document(data, source)
    return {line.number: line.cells for line in grid.lines}


def cells(kind, *rows):
    return cells_of(made.document(kind, {"Waffen": list(rows)}))


@pytest.mark.parametrize("kind", FORMATS)
def test_tables_come_in_order_with_their_titles_and_row_numbers(kind):
    tables = {"Eins": [["a"], [""], ["", "b"]], "Leer": [[""]], "Zwei": [["c\nd  e"]]}
    one, two = read_document(made.document(kind, tables), f"rules.{kind}")
    assert (one.captions[0], two.captions[0]) == ("Eins", "Zwei")
    assert [line[:2] for line in one.lines] == [(1, ["a"]), (3, ["", "b"])]
    assert two.lines[0].cells == ["c\nd  e"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_merged_cell_stands_in_each_of_its_rows_and_hides_what_it_covers(kind):
    rows = [Merged("a", 3, 2), "x", "1"], ["x", "x", "2"], ["", "", "3"], ["b", "c", "4"]
    assert list(cells(kind, *rows).values()) == [*(["a", "", n] for n in "123"), ["b", "c", "4"]]


@pytest.mark.parametrize("kind", FORMATS)
def test_insertions_count_and_deletions_comments_and_footnotes_do_not(kind):
    assert cells(kind, [Tracked("50", "95"), Remarked("12")]) == {1: ["95", "12"]}


@pytest.mark.parametrize("kind", TEXTS)
def test_a_list_gives_lines_and_a_nested_list_their_parts(kind):
    listed = Listed({"Schaden 2W6": [], "Zustand": ["Dauer: 3", "Text: brennt"]})
    assert cells(kind, [listed]) == {1: ["Schaden 2W6\nZustand; Dauer: 3; Text: brennt"]}


@pytest.mark.parametrize("kind", FORMATS)
def test_invisible_signs_are_dropped_but_an_emoji_holds_together(kind):
    assert cells(kind, ["\u200dKriegs\u00adhammer", "👩\u200d🎨"])[1] == [
        "Kriegshammer",
        "👩\u200d🎨",
    ]


@pytest.mark.parametrize("kind", made.WORKBOOKS)
def test_a_stored_number_has_one_reading(kind):
    assert cells(kind, [1200, 2.125, 0.1 + 0.2, -1]) == {1: ["1200", "2,1250", "0,3", "-1"]}


def test_deleted_text_that_libreoffice_left_in_place_does_not_count():
    marked = (
        '<table:table-cell><text:p>9<text:change-start text:change-id="old"/>0</text:p>'
        '<text:p><text:span>7</text:span>1<text:change-end text:change-id="old"/></text:p>'
        "</table:table-cell>"
    )
    assert cells("odt", [Tracked("1", "2"), Raw(marked), "3"]) == {1: ["2", "9", "3"]}


def test_word_shows_no_deleted_row_moved_text_hidden_text_or_field_code():
    runs = (
        f"<w:moveFrom>{made.run('1')}</w:moveFrom><w:moveTo>{made.run('a')}</w:moveTo>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>2</w:t></w:r><w:r><w:instrText>=3</w:instrText></w:r>"
        f"<w:sdt><w:sdtContent><w:hyperlink>{made.run('b')}</w:hyperlink></w:sdtContent></w:sdt>"
    )
    joined = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{runs}</w:p><w:p>{made.run('c')}</w:p>"
    gone = Raw(f"<w:trPr><w:del/></w:trPr><w:tc><w:p>{made.run('gone')}</w:p></w:tc>")
    assert cells("docx", [gone], [Raw(f"<w:tc>{joined}</w:tc>")]) == {1: ["abc"]}


@pytest.mark.parametrize("kind", TEXTS)
def test_a_table_within_a_table_is_one_of_its_own(kind):
    inner = {
        "docx": f"<w:tc>{made.word_table([['inner']])}<w:p/></w:tc>",
        "odt": "<table:table-cell><table:table><table:table-row><table:table-cell>"
        "<text:p>inner</text:p></table:table-cell></table:table-row></table:table>"
        "</table:table-cell>",
    }
    grids = read_document(made.document(kind, {"T": [["outer", Raw(inner[kind])]]}), "rules")
    assert [grid.lines[0].cells for grid in grids] == [["outer"], ["inner"]]


def test_calc_gives_a_formulas_value_and_repeats_cells():
    def cell(attributes, text=""):
        shown = text and f"<text:p>{text}</text:p>"
        return Raw(f"<table:table-cell {attributes}>{shown}</table:table-cell>")

    row = [
        cell('table:formula="of:=5*6" office:value-type="float" office:value="30"', "30,00 Ss"),
        cell('table:formula="of:=1/0" office:value-type="float" office:value="0"', "#DIV/0!"),
        cell('table:formula="of:=5*6"'),
        cell('office:value-type="percentage" office:value="0.4"', "40 %"),
        cell('office:value-type="boolean" office:boolean-value="true"', "VRAI"),
        cell('table:number-columns-repeated="2"', "x"),
        cell('table:number-columns-repeated="16000"'),
    ]
    assert cells("ods", row) == {1: ["30", "#DIV/0!", "=5*6", "40", "true", "x", "x"]}


def test_excel_gives_a_formulas_value_and_neither_a_date_nor_a_lost_value_as_a_number():
    workbook = Workbook()
    workbook.active.append(["=5*6", "=7*8", datetime.date(2026, 4, 3), 0.4, True])
    workbook.active["D1"].number_format = "0%"
    data = made.edited(made.saved(workbook), SHEET, "5*6</f><v>", "5*6</f><v>30")
    assert cells_of(data) == {1: ["30", "=7*8", "2026-04-03", "40", "true"]}


def test_empty_rows_and_a_declared_size_cost_nothing():
    sheet = made.excel({"T": [["a"]]})
    sheet = made.edited(sheet, SHEET, 'ref="A1:A1"', 'ref="A1:XFD1048576"')
    last = '<row r="1048576"><c r="XFD1048576"/></row></sheetData>'
    merged = '<mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>'
    assert cells_of(made.edited(sheet, SHEET, "</sheetData>", last + merged))[1][0] == "a"
    filler = (
        '<table:table-row table:number-rows-repeated="1048570">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    calc = made.edited(made.ods({"T": [["a"]]}), "content.xml", "</table:table>", filler)
    assert cells_of(calc) == {1: ["a"]}


def test_a_flat_file_reads_like_the_zipped_one():
    content = made.parts_of(made.odt({"T": [["a", "b"]]}))["content.xml"]
    assert cells_of(content, "rules.fodt") == {1: ["a", "b"]}


def test_a_hidden_sheet_is_marked():
    excel = made.excel({"Alt": [["a"]], "Neu": [["b"]]})
    shown = 'name="Alt" sheetId="1" state="visible"'
    excel = made.edited(excel, "xl/workbook.xml", shown, shown.replace("visible", "hidden"))
    style = '<style:style style:name="h"><style:table-properties table:display="false"/>'
    calc = made.ods({"Alt": [["a"]], "Neu": [["b"]]})
    calc = made.edited(calc, "content.xml", '"Alt"', '"Alt" table:style-name="h"')
    end = "</office:automatic-styles>"
    calc = made.edited(calc, "content.xml", end, f"{style}</style:style>{end}")
    for data in (excel, calc):
        assert [grid.hidden for grid in read_document(data, "rules")] == [True, False]
