"""Phones upright and on their side, and tablets: everything fits, and turning loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.adventures import join_as, start_adventure
from tests.browser.dungeon_steps import travel
from tests.browser.prepared import found_village
from tests.browser.screens import (
    SIDEWAYS,
    TABLET,
    UPRIGHT,
    WIDE_TABLET,
    Screen,
    begin_fight,
    expect_in_view,
    found_fight,
    touch_screen,
)
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    connected,
    fits_sideways,
    tap_hex,
)
from tests.browser.test_mechanisms import Author
from tischrunde.campaign import Role

SHAPES = [*SIDEWAYS, TABLET, WIDE_TABLET, UPRIGHT]
FIELD = """
. . . . . . . . . .
 . . . . . . . . . .
. . A . . 1 . . . .
 . . . . . . . . . .
. . . . . . . . . .
"""
CARD_IS_CLEAR = """(others) => [...document.querySelectorAll(others)].every((other) => {
    const [a, b] = [document.querySelector('.newest'), other].map((e) => e.getBoundingClientRect());
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) <= 1
        || Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) <= 1;
})"""
BOTH = pytest.mark.parametrize("rules", ["kerr", "alpha"])


@pytest.fixture
def prepared(rules, tmp_path):
    return found_village(tmp_path) if rules == "village" else found_fight(tmp_path, FIELD, rules)


@pytest.fixture
def sit(server, prepared, open_page):
    return lambda who, language: Screen(
        open_page(touch_screen(UPRIGHT), server.url + prepared[who], language)
    )


def expect_fit(screen, *, with_map=False):
    faults = []
    for shape in SHAPES:
        screen.turn_to(shape)
        faults += screen.faults()
        if with_map:
            expect_in_view(screen.page, "A", "1")
            faults += [f"{shape}: {bar} covers the map" for bar in screen.bars_over_the_map()]
            is_phone = shape != WIDE_TABLET
            expect(screen.page.locator(".left-column")).to_be_visible(visible=not is_phone)
    assert faults == []


def visit_tabs(screen):
    page = screen.page
    for index in range(1, page.locator(".tabs .btn:not(.tab-more)").count()):
        tab = page.locator(".tabs .btn").nth(index)
        tab.dispatch_event("click")
        expect(tab).to_have_attribute("aria-pressed", "true")
        expect_fit(screen)


@BOTH
def test_a_fight_fits_and_its_aim_outlasts_turning(sit):
    master, player = sit(Role.GAME_MASTER, "en"), sit("A", "de")
    page = player.page
    page.locator(".tile").first.click()
    expect(page.locator(".pad")).to_be_visible()
    expect_fit(player)
    act(button(page, "Für mich würfeln"))

    begin_fight(master.page, page)
    tap_hex(page, 5, 2)
    aimed = button(page, "Zurück zum Vorschlag")
    expect(aimed).to_be_visible()
    for screen in (player, master):
        expect_fit(screen, with_map=True)
    for shape in SIDEWAYS:
        player.turn_to(shape)
        for control in (aimed, page.locator(PRIMARY), page.locator(".tab-more")):
            expect(control).to_be_in_viewport(ratio=1)
    act(page.locator(PRIMARY))


@BOTH
def test_a_players_tabs_fit(sit):
    visit_tabs(sit("A", "de"))


@BOTH
def test_sideways_a_waiting_roll_leaves_the_other_tabs_their_height(sit):
    player = sit("A", "de")
    page = player.page
    page.locator(".tile").first.click()
    expect(page.locator(".pad")).to_be_visible()
    visit_tabs(player)
    button(page, "Chronik").click()
    for shape in SIDEWAYS:
        player.turn_to(shape)
        expect(page.locator(".notice .pad")).to_be_visible()
        expect(page.locator(".chronicle .chat-field")).to_be_in_viewport(ratio=1)
        page.wait_for_function(
            "document.querySelector('.chronicle .log-scroller')?.offsetHeight > 100"
        )


@pytest.mark.parametrize("rules", ["village"])
def test_talk_and_the_game_masters_tabs_fit(sit):
    master, player = sit(Role.GAME_MASTER, "en"), sit(Role.PLAYER, "en")
    button(player.page, "Talk").click()
    field = player.page.locator(".rolls input")
    field.fill("Well met")
    expect_fit(player)
    expect(field).to_have_value("Well met")
    expect_fit(master)
    button(master.page, "Settings").click()
    button(master.page.locator(".dialog"), "Invite").click()
    expect(master.page.get_by_label("Invitation link")).to_be_visible()
    expect_fit(master)
    close_dialog(master.page)
    visit_tabs(master)


@BOTH
def test_the_builder_and_the_start_page_fit(server, sit):
    master = sit(Role.GAME_MASTER, "en")
    page = master.page
    button(page, "Figures").click()
    button(page, "New character").click()
    for step in (
        page.locator(".dialog").locator(".builder-nav").element_handle().query_selector_all(".btn")
    ):
        step.click()
        expect_fit(master)
    page.goto(server.host_link)
    connected(page)
    expect_fit(master)


@BOTH
def test_sideways_the_builders_button_stays_in_view_beside_the_steps(sit):
    master = sit(Role.GAME_MASTER, "de")
    page = master.page
    button(page, "Figuren").click()
    button(page, "Neuer Charakter").click()
    button(page, "Ganze Figur auswürfeln").click()
    for step, label in ((5, "An den Tisch bringen"), (4, "Nächster Schritt")):
        page.locator(".builder-nav .btn").nth(step).click()
        for shape in SIDEWAYS:
            master.turn_to(shape)
            for top in (9999, 0):
                page.locator(".dialog-body").evaluate("(e, top) => e.scrollTo(0, top)", top)
                expect(button(page, label)).to_be_in_viewport(ratio=1)
            steps = page.locator(".builder-steps").bounding_box()
            assert steps["x"] + steps["width"] <= button(page, label).bounding_box()["x"]


@pytest.mark.parametrize("rules", ["alpha"])
def test_sideways_the_newest_card_keeps_off_the_map_and_the_scenes_text(server, desktop, phone):
    master = start_adventure(server, desktop, rules="Alpha")
    player = Screen(join_as(master, "Berta", phone, "de"))
    travel(master, "The salt mine", "1 h")
    expect(player.page.locator(".narration")).to_contain_text("Hinter dem Mundloch")
    for screen, others in ((player, ".narration, .actions"), (Screen(master), ".actions")):
        for shape in SIDEWAYS:
            screen.turn_to(shape)
            expect(screen.page.locator(".newest .heading")).to_be_in_viewport(ratio=1)
            screen.page.wait_for_function(CARD_IS_CLEAR, arg=f".hexmap-window, {others}")


@pytest.mark.parametrize("rules", ["kerr"])
def test_a_full_bar_keeps_to_one_row_on_a_laptop(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    Author(master, "en").open_mechanisms()
    button(master, "Start from an example").click()
    master.locator(".rule-entry", has_text="A shield bash that pushes").click()
    act(button(master, "Add to the house rules"))
    expect(master.locator(".dialog")).to_have_count(0)
    button(master, "Table").click()
    begin_fight(master, desktop(server.url + prepared["A"], "en"))

    def expect_one_row(manoeuvres):
        master.locator(".party-card", has_text="Alrik").click()
        others = master.locator(".action-others .btn:visible")
        expect(others.filter(has_text=manoeuvres)).to_be_visible()
        expect(others).to_have_count(5)
        assert len({other.bounding_box()["y"] for other in others.all()}) == 1
        assert fits_sideways(master)

    expect_one_row("Manoeuvres")
    button(master, "Settings").click()
    button(master, "Deutsch").click()
    expect(button(master, "Einstellungen")).to_be_visible()
    expect_one_row("Manöver")
