"""Printing from the browser."""

from pypdf import PdfReader

from tests.browser.steps import button, fits_sideways, join_as_alrik, skirmish


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    text = "".join(each.extract_text() for each in PdfReader(download.value.path()).pages)
    return download.value.suggested_filename, text


def test_each_seat_prints_what_it_may_see(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone, "de")

    button(master, "Rules").click()
    button(master, "Paper").click()
    name, text = downloaded(master, "The whole party")
    assert name == "The-whole-party.pdf"
    assert "Alrik" in text
    assert "Gargoyle" in downloaded(master, "The group's tables: Download as PDF")[1]

    button(player, "Bogen").click()
    assert downloaded(player, "Bogen als PDF")[0].startswith("Alrik")
    player.locator(".tab-more").click()
    button(player, "Regeln").click()
    button(player, "Papier").click()
    _name, text = downloaded(player, "Die Tabellen der Gruppe: Als PDF herunterladen")
    assert "Rapier" in text
    assert "Gargoyle" not in text
    assert fits_sideways(player)
