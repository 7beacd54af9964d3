"""An author uploads the rules as a document, takes some of its tables, and gets a workbook."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import act, button, close_dialog, fits_sideways, skirmish
from tests.rulebook.documents import made

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def open_files(page):
    button(page, "Rules").click()
    button(page, "Files").click()


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a document …").click()
    chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": content})
    return page.get_by_role("dialog", name=name)


def test_the_author_ticks_the_tables_to_take(server, desktop):
    master = skirmish(server, desktop)
    edits = made.DRAFT | {"Speer;11;": "Hellebarde;13;;;;\nSpeer;11;", "a;-5": "a;viel"}
    tables = made.rule_text(edits) | {
        "Ideen": [["Name", "Preis"], ["<b>Zelt</b>", "30"]],
        "Termine": [["Tag", "Ort"]],
    }
    open_files(master)
    dialog = upload(master, "regeln.odt", made.odt(tables))
    cards, status = dialog.locator(".document-table"), dialog.get_by_role("status")
    expect(cards).to_have_count(7)
    expect(status).to_have_text("Changes: 5 · Tables with a fault: 1")
    expect(cards.nth(0)).to_contain_text("1d6+1 → 1d6+3")
    expect(cards.nth(0)).to_contain_text("(Hellebarde): Fill in “Damage”.")
    expect(cards.nth(1).get_by_role("alert")).to_contain_text("“viel” is not a number")
    expect(cards.nth(3)).to_contain_text("It agrees with the present rules.")
    expect(cards.nth(6).get_by_role("switch")).to_have_count(0)

    dialog.get_by_role("switch", name="Fertigkeiten").click()
    expect(status).to_contain_text("Changes: 4")
    cards.nth(5).get_by_role("combobox").click()
    master.get_by_role("option", name="Goods").click()
    expect(cards.nth(5)).to_contain_text("Goods: <b>Zelt</b>")
    expect(status).to_contain_text("Changes: 5")
    act(button(dialog, "Apply the changes"))
    expect(dialog).to_have_count(0)

    master.evaluate(DROP, ["regeln.docx", list(made.word(made.rule_text(made.DRAFT)))])
    dialog = master.get_by_role("dialog", name="regeln.docx")
    expect(dialog.get_by_role("status")).to_have_text("Changes: 2")
    expect(dialog).to_contain_text("Skills: Kochen")
    close_dialog(master)

    act(master.locator(".undo").first)
    dialog = upload(master, "regeln.ods", made.ods(made.rule_text(made.DRAFT)))
    expect(dialog.get_by_role("status")).to_have_text("Changes: 6")


@pytest.mark.parametrize("rules", ["KERR", "Alpha"])
def test_the_workbook_comes_back_unchanged_and_a_damaged_one_is_refused(server, phone, rules):
    master = skirmish(server, phone, rules=rules)
    master.locator(".tab-more").click()
    open_files(master)
    with master.expect_download() as download:
        button(master, "Download all tables").click()
    assert download.value.suggested_filename == f"{rules.lower()}-tables.xlsx"
    content = download.value.path().read_bytes()

    dialog = upload(master, "all.xlsx", content)
    expect(dialog.get_by_role("status")).to_have_text("Changes: 0")
    expect(dialog.get_by_role("switch", name="Weapons")).to_be_checked()
    expect(dialog.get_by_role("switch", checked=False)).to_have_count(0)
    expect(button(dialog, "Apply the changes")).to_be_disabled()
    assert fits_sideways(master)
    close_dialog(master)

    dialog = upload(master, "half.xlsx", content[:2000])
    expect(dialog.get_by_role("alert")).to_contain_text("The document is damaged")


def test_files_that_name_each_other_come_together(server, desktop):
    master = skirmish(server, desktop)
    files = {
        "traits.csv": "Name,When,Effects\nBite,hitting,condition Sick\nFever,turn,damage 1d4",
        "conditions.csv": "Name,Traits,Duration in turns\nSick,Fever,3",
    }
    open_files(master)
    with master.expect_file_chooser() as chooser:
        button(master, "Upload a document …").click()
    chooser.value.set_files(
        [{"name": n, "mimeType": "text/csv", "buffer": t.encode()} for n, t in files.items()]
    )
    dialog = master.get_by_role("dialog", name="traits.csv, conditions.csv")
    expect(dialog).to_contain_text("and brings “Fever” (each turn: it loses 1d4 ST).")
    expect(dialog.get_by_role("status")).to_have_text("Changes: 3")
    act(button(dialog, "Apply the changes"))
    button(master, "Table").click()
    expect(master.locator(".log")).to_contain_text("the target gets the condition “Sick”.")
