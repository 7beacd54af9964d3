"""Every document, read back from its PDF."""

import io
import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.cli.characters import read_characters
from tischrunde.cli.dispatch import run
from tischrunde.engine import ONLOOKER, evolve
from tischrunde.i18n import ENGLISH, GERMAN, Name
from tischrunde.i18n.file_names import file_name
from tischrunde.printing.papers import PAPERS
from tischrunde.printing.pdf import render
from tischrunde.printing.sheets import sheets
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.tables.outline import columns

EXAMPLES = Path(__file__).parents[2] / "examples"
CHARACTERS = {"kerr": EXAMPLES / "ylva.toml", "alpha": EXAMPLES / "hilde.toml"}
A4 = (595, 842)
MARGIN = 45
"""The side margins, in points and rounded down."""

each_ruleset = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
each_language = pytest.mark.parametrize("language", [GERMAN, ENGLISH], ids=["de", "en"])


def pages_of(document, language=ENGLISH):
    return PdfReader(io.BytesIO(render(document, language))).pages


def squeezed(text):
    """Without what line breaks add and take."""
    return re.sub(r"[\s\u200b\u00ad-]", "", text).lower()


def words(pages):
    return squeezed("".join(page.extract_text() for page in pages))


def paper(key, rules, tmp_path=None, house_rules=""):
    ruleset, file = ruleset_named(rules), None
    if house_rules:
        file = tmp_path / "house.toml"
        file.write_text(f'rules = "{rules}"\n{house_rules}', encoding="utf-8")
    return PAPERS[key].make(ruleset, ruleset.load_tables(file))


def assert_inside(pages):
    for page in pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == A4
        starts = []

        def note(text, matrix, text_matrix, *_font, starts=starts):
            if text.strip():
                x, y = text_matrix[4:]
                starts.append((x * matrix[0] + matrix[4], y * matrix[3] + matrix[5]))

        page.extract_text(visitor_text=note)
        assert starts
        assert all(MARGIN <= x <= A4[0] - MARGIN and 20 <= y <= A4[1] - 30 for x, y in starts)


@each_ruleset
@each_language
@pytest.mark.parametrize("key", PAPERS)
def test_each_paper_stays_on_its_a4_pages(key, rules, language):
    pages = pages_of(paper(key, rules), language)
    assert_inside(pages)
    assert (len(pages) == 1) == (key in ("blank", "turn"))


@each_ruleset
@each_language
def test_an_overfull_sheet_loses_nothing_and_markup_stays_text(rules, language):
    ruleset, tables, (figure,) = read_characters(None, CHARACTERS[rules])
    name = '#panic("x") *a* $b$ [\\'.ljust(120, "W")
    items = {**figure.items, **dict.fromkeys(list(tables.wares)[:40], 3)}
    story = {"biography": "A long life, _told_ in #full. " * 300 + "The end."}
    figure = evolve(figure, name=Name(name, name), items=items, story=story)
    pages = pages_of(sheets(ruleset, tables, [figure]), language)
    assert_inside(pages)
    text = words(pages)
    for wanted in (name, "The end.", *(language(tables.wares[key]) for key in items)):
        assert squeezed(wanted) in text
    assert text.count("_told_") == 300
    assert "W" * 50 not in pages[0].extract_text().replace("\u200b", "")


@pytest.mark.parametrize(
    ("file", "changes", "wanted"),
    [
        ("ylva", {"school": "grey"}, "Effect +3 on the material"),
        ("ylva", {"items": {"spear": 1}, "weapon": None, "armour": None}, "×2 when charging"),
        ("hilde", {"skills": {}}, "Not yet spent"),
        ("hilde", {"max_health": 22}, "10,000 22"),
    ],
)
def test_a_sheet_has_what_its_player_needs_without_the_table(file, changes, wanted):
    ruleset, tables, (figure,) = read_characters(None, EXAMPLES / f"{file}.toml")
    assert squeezed(wanted) in words(pages_of(sheets(ruleset, tables, [evolve(figure, **changes)])))


def test_a_sheet_shows_the_derived_values():
    ruleset, tables, (gropp,) = read_characters(None, EXAMPLES / "gropp.toml")
    data = ruleset.sheet_data(tables, gropp, ENGLISH)
    assert data["adj_dx"] != data["dx"]
    assert f"adj.dx{data['adj_dx']}adj.ma{data['adj_ma']}" in words(
        pages_of(sheets(ruleset, tables, [gropp]))
    )


@pytest.mark.parametrize(
    ("rules", "switch", "default", "changed"),
    [
        ("kerr", "range_step = 7", "a step is 5 for shots", "a step is 7 for shots"),
        ("kerr", "triple_factor = 5", "damage × 3", "damage × 5"),
        ("alpha", "extremes_decide = false", "always hits", "only the total counts"),
        ("kerr", 'disengage = "parting_blow"', "until it has next acted", "gets a free blow"),
        ("alpha", 'armour = "soaks_damage"', "raises it too", "comes off the damage instead"),
        ("alpha", "base_armour = 10", "starts at 12", "starts at 10"),
        ("kerr", "forced_retreats = false", "4 Retreats", "does not strike back"),
    ],
)
def test_the_summary_follows_house_rules(tmp_path, rules, switch, default, changed):
    before = words(pages_of(paper("turn", rules)))
    after = words(pages_of(paper("turn", rules, tmp_path, f"[rulings]\n{switch}")))
    assert squeezed(default) in before
    assert squeezed(default) not in after
    assert squeezed(changed) in after


@each_language
def test_the_summary_gains_four_dice_criticals_and_stays_one_page(tmp_path, language):
    document = paper("turn", "kerr", tmp_path, "[rulings]\nfour_dice_criticals = true")
    (page,) = pages_of(document, language)
    catchword = squeezed(language(Name("4 Würfel:", "4 dice:")))
    assert catchword in words([page])
    assert catchword not in words(pages_of(paper("turn", "kerr"), language))


@each_ruleset
def test_the_tables_have_every_row_and_switch(rules):
    tables, text = ruleset_named(rules).load_tables(), words(pages_of(paper("tables", rules)))
    rows = [row for table in tables.by_table().values() for row in table.values()]
    switches = [column.label for column in columns(type(tables.rulings)).values()]
    assert [name for name in map(ENGLISH, (*rows, *switches)) if squeezed(name) not in text] == []


def test_the_tables_mark_house_rules(tmp_path):
    assert "777ss*" in words(
        pages_of(paper("tables", "kerr", tmp_path, "[weapons.club]\nprice = 777"))
    )


@each_ruleset
def test_a_players_papers_have_no_bestiary(rules):
    ruleset = ruleset_named(rules)
    world = ruleset.world_type(tables=ruleset.load_tables())
    seen = world.seen_by(ONLOOKER).tables
    assert "wolf" in words(pages_of(PAPERS["tables"].make(ruleset, world.tables)))
    assert "wolf" not in words(pages_of(PAPERS["tables"].make(ruleset, seen)))
    assert pages_of(PAPERS["rulings"].make(ruleset, seen))


@each_ruleset
def test_the_authors_are_asked_every_question(rules):
    questions = ruleset_named(rules).book().questions.values()
    text = words(pages_of(paper("rulings", rules)))
    assert all(squeezed(each.question.en) in text for each in questions)
    gaps = sum(each.answer is None for each in questions)
    assert text.count("leaveitopen") == gaps
    assert text.count("rightasitis") == len(questions) - gaps > 0


def test_a_question_shows_what_the_group_plays(tmp_path):
    text = words(pages_of(paper("rulings", "kerr", tmp_path, "[rulings]\ndead_below = -7")))
    assert text.count("thisgroupplays") == 1
    assert "−7*" in text


def test_print_puts_each_character_on_a_page(tmp_path, capsys):
    files, out = [str(EXAMPLES / f"{n}.toml") for n in ("gropp", "ylva")], tmp_path / "party.pdf"
    assert run(["print", *files, "--out", str(out), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"file": str(out)}
    first, second = PdfReader(out).pages
    assert "gropp" in words([first])
    assert "ylva" in words([second])


def test_sheet_writes_a_pdf_but_never_over_the_character(tmp_path):
    file, written = tmp_path / "ylva.toml", CHARACTERS["kerr"].read_bytes()
    file.write_bytes(written)
    assert run(["sheet", str(file), "--pdf", str(tmp_path / "y.pdf"), "--lang", "de"]) == 0
    assert "charakterbogen" in words(PdfReader(tmp_path / "y.pdf").pages)
    assert run(["sheet", str(file), "--pdf", str(file)]) == 2
    assert file.read_bytes() == written


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["turn", "--out", "missing/turn.pdf"], "cannot be written"),
        (["turn", "--out", "."], "cannot be written"),
        (["poster"], "blank, turn, book, tables, rulings"),
        ([str(CHARACTERS["kerr"]), "--rules", "alpha"], "Leave out --rules"),
    ],
)
def test_print_refuses(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["print", *arguments, "--lang", "en"]) == 2
    assert squeezed(message) in squeezed(capsys.readouterr().err)
    assert list(tmp_path.iterdir()) == []


def test_file_names_hold_only_words():
    assert file_name('../Jörg "der"\r\nGroße', "pdf") == "Jörg-der-Große.pdf"
    assert file_name("?!", "pdf") == "tischrunde.pdf"
