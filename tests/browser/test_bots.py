import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    fits_sideways,
    skirmish,
    start_with_the_party_first,
)

WORDS = {
    "en": ("Run the game", "Play alone against bots", "fast", "bold", "Suggestion", "Pause"),
    "de": ("Leiten", "Allein gegen Bots spielen", "schnell", "kühn", "Vorschlag", "Anhalten"),
}


@pytest.mark.parametrize(("rules", "language"), [("KERR", "en"), ("Alpha", "de")])
def test_playing_alone_and_leaving_the_rest_to_the_bots(server, desktop, rules, language):
    toolbox, alone, fast, bold, suggestion, pause = WORDS[language]
    page = skirmish(server, desktop, language, rules)
    if rules == "KERR":  # Else the bots might attack before they are paused.
        start_with_the_party_first(page)
    button(page, toolbox).click()
    button(page, alone).click()
    expect(page.locator(".party .eyebrow", has_text="· Bot")).to_have_count(1)

    button(page, pause).click()
    expect(page.locator(".bot-paused")).to_be_visible()
    page.locator(".party-card:has(.awaited-figure)").first.click()
    button(page, suggestion).click()
    expect(page.locator(".actions .caption-title").first).to_contain_text(f"{suggestion}: ")
    act(page.locator(PRIMARY))
    page.set_viewport_size({"width": 390, "height": 844})
    assert fits_sideways(page)

    button(page, toolbox).click()
    button(page, "Bots").click()
    page.locator(".bot-side").first.get_by_role("button", name=bold).click()
    button(page, fast).click()
    expect(page.locator(".table-page.calm")).to_be_attached(timeout=300_000)


MORALE_WORDS = {
    "en": ("low", "fearless", "flees|surrenders"),
    "de": ("niedrig", "furchtlos", "flieht|ergibt sich"),
}


@pytest.mark.parametrize(("rules", "language"), [("KERR", "de"), ("Alpha", "en")])
def test_bots_with_low_morale_give_up(server, desktop, rules, language):
    toolbox, alone, fast, bold, *_others = WORDS[language]
    low, fearless, gives_up = MORALE_WORDS[language]
    page = skirmish(server, desktop, language, rules)
    button(page, toolbox).click()
    button(page, "Bots").click()
    chips = page.get_by_role("button", name=fearless)
    expect(page.locator(".bot-morale")).to_have_count(2)
    expect(chips).to_have_count(0)
    for side in page.locator(".bot-morale").all():
        side.get_by_role("button", name=low).click()
    chips.first.click()
    expect(chips.first).to_have_attribute("aria-pressed", "true")
    page.set_viewport_size({"width": 390, "height": 844})
    assert fits_sideways(page)
    page.set_viewport_size({"width": 1360, "height": 900})
    page.locator(".bot-side").first.get_by_role("button", name=bold).click()
    button(page, fast).click()
    page.keyboard.press("Escape")
    button(page, toolbox).click()
    button(page, alone).click()
    expect(page.get_by_text(re.compile(gives_up)).first).to_be_attached(timeout=120_000)
