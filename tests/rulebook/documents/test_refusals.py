"""Documents that are encrypted, damaged, too large, or would have something fetched."""

import random
import subprocess
import sys

import pytest

from tests.rulebook.documents import made
from tests.rulebook.documents.made import FORMATS, Raw
from tests.rulebook.spreadsheets.one_file import import_file
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.documents import limits
from tischrunde.rulebook.documents.reading import read_document

MAIN_PARTS = {
    "odt": "content.xml",
    "ods": "content.xml",
    "docx": "word/document.xml",
    "xlsx": "xl/worksheets/sheet1.xml",
}
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
WIDE = f'<w:tc><w:tcPr><w:gridSpan w:val="{10**12}"/></w:tcPr><w:p/></w:tc>'
PRICES = {"Preise": [["Gegenstand", "Preis"], ["Fackel", "3"], ["Zelt", "40"]]}


def refusal(data, source="rules.odt"):
    with pytest.raises(Refusal) as caught:
        read_document(data, source)
    assert ENGLISH(caught.value).startswith(f"{source}: ")
    return caught.value


def with_parts(kind, parts):
    return made.zipped(made.parts_of(made.document(kind, PRICES)) | parts)


def test_an_encrypted_document_is_called_so():
    manifest = "<manifest><manifest:encryption-data/></manifest>"
    libre = with_parts("odt", {"META-INF/manifest.xml": manifest, "content.xml": b"\x8f\x02"})
    office = OLD_OFFICE + bytes(500) + "EncryptedPackage".encode("utf-16-le")
    locked = bytearray(made.odt(PRICES))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    assert {refusal(bytes(data)).code for data in (libre, office, locked)} == {"encrypted_document"}


@pytest.mark.parametrize("data", [OLD_OFFICE + bytes(500), b"%PDF-1.7", b"{\\rtf1"])
def test_another_format_is_told_what_to_save_as(data):
    assert "Save the document as .odt" in ENGLISH(refusal(data, "rules"))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_document_is_called_so(kind):
    whole, part = made.document(kind, PRICES), MAIN_PARTS[kind]
    parts = made.parts_of(whole)
    for data in (
        b"",
        whole[: len(whole) // 2],
        with_parts(kind, {part: parts[part][:-20]}),
        made.zipped({name: content for name, content in parts.items() if name != part}),
        made.zipped({"notes.txt": "hello"}),
    ):
        assert refusal(data, f"rules.{kind}").code == "damaged_document"


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("entity", ['"lol"', 'SYSTEM "{file}"'])
def test_no_entity_is_expanded_or_fetched(kind, entity, tmp_path):
    (file := tmp_path / "other.txt").write_text("words")
    part = made.parts_of(made.document(kind, PRICES))[MAIN_PARTS[kind]].decode()
    root = part.split("?>")[-1].replace("</", "&e;</", 1)
    declared = f"<!DOCTYPE x [<!ENTITY e {entity.format(file=file.as_uri())}>]>{root}"
    assert refusal(with_parts(kind, {MAIN_PARTS[kind]: declared})).code == "damaged_document"


@pytest.mark.parametrize(
    "parts",
    [
        lambda: {"styles.xml": b" " * (limits.MAX_XML + 1)},
        lambda: {"styles.xml": b"<a/>" * (limits.MAX_TAGS + 1)},
        lambda: {f"Pictures/{n}.png": bytes(limits.MAX_UNPACKED // 10) for n in range(11)},
        lambda: {f"{n}.xml": "" for n in range(limits.MAX_PARTS)},
    ],
    ids=["xml", "tags", "unpacked", "parts"],
)
def test_what_unpacks_past_a_limit_is_refused(parts):
    assert "100 MB unpacked" in ENGLISH(refusal(with_parts("odt", parts())))


def test_a_large_file_is_refused():
    assert "25 MB" in ENGLISH(refusal(bytes(limits.MAX_BYTES + 1)))


def repeated(attribute, count, text="x"):
    cell = (
        f'<table:table-cell table:{attribute}="{count}"><text:p>{text}</text:p></table:table-cell>'
    )
    return made.ods({"T": [[Raw(cell), "y"]]})


def far_apart():
    rows = "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(4, 100))
    return made.edited(
        made.excel(PRICES), MAIN_PARTS["xlsx"], "</sheetData>", rows + "</sheetData>"
    )


def many_rows():
    row = "<table:table-row"
    return made.edited(
        made.ods(PRICES), "content.xml", row, f'{row} table:number-rows-repeated="{10**12}"'
    )


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (lambda: repeated("number-columns-repeated", 10**12), "500,000 cells"),
        (lambda: repeated("number-columns-repeated", 10**12, ""), "500,000 cells"),
        (lambda: repeated("number-columns-repeated", 1000, "x" * 9000), "5,000,000 characters"),
        (many_rows, "500,000 cells"),
        (far_apart, "500,000 cells"),
        (lambda: made.word({"T": [[Raw(WIDE), "y"]]}), "500,000 cells"),
        (lambda: made.odt({"T": [["x" * 100_001]]}), "100,000 in a cell"),
        (lambda: made.odt({str(n): [["x"]] for n in range(201)}), "200 tables"),
    ],
)
def test_tables_past_a_limit_are_refused_before_they_are_built(data, limit):
    assert limit in ENGLISH(refusal(data()))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_document_damaged_at_random_is_read_or_refused(kind):
    tables, parts = ruleset_named("kerr").load_tables(), made.parts_of(made.document(kind, PRICES))
    parts = {name: part for name, part in parts.items() if len(part) < 20_000} | {
        name: b"<a/>" for name, part in parts.items() if len(part) >= 20_000
    }
    assert import_file(tables, made.zipped(parts), "rules").changes
    refused = 0
    for seed in range(40):
        rng = random.Random(seed)
        pieces = parts[MAIN_PARTS[kind]].split(b">")
        pieces[rng.randrange(len(pieces))] = rng.choice(pieces)
        try:
            import_file(tables, made.zipped(parts | {MAIN_PARTS[kind]: b">".join(pieces)}), "rules")
        except Refusal as problem:
            refused += bool(GERMAN(problem))
    assert refused


def test_the_libraries_wait_until_a_document_comes():
    script = (
        "import sys, tischrunde.cli.rules.tables, tischrunde.web.table.page;"
        "print(*{'docx', 'lxml', 'odfdo', 'openpyxl'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.split() == []
