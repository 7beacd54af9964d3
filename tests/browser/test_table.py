"""The table page, played as a game master and a player would play it."""

from playwright.sync_api import expect

from tests.browser.steps import (
    MAP,
    PRIMARY,
    button,
    expect_place,
    fits_sideways,
    join_as_alrik,
    place_of,
    skirmish,
    start_with_the_party_first,
    tap,
    tap_hex,
    throw,
    use_real_dice,
)
from tischrunde.web.scenes.drawing import initials

PLACES = f"String({MAP}.parts.tokens.map(token => token.at))"
COUNT_GLIDES = """() => {
    window.glides = 0;
    SVGElement.prototype.animate = () => glides++;
}"""


def test_tokens_are_told_apart_by_their_initials():
    names = ["Alrik", "Gropp der Grobe", "Ghul 3", "Ghul 12", "7"]
    assert initials(names) == ["Al", "Gr", "G3", "G12", "7"]
    assert initials(["Ghul 1", "Gargoyle 1", "Wolf 1"]) == ["Gh1", "Ga1", "W1"]
    assert initials(["Old Tom", "Old Meg", "Fat Ned"]) == ["OT", "OM", "Fa"]


def test_the_third_click_is_the_first_move_and_enter_makes_the_next(server, desktop):
    master = skirmish(server, desktop)
    tap(master, master.locator(PRIMARY))
    expect(master.locator(".strip")).to_contain_text("Turn 1")
    selected = master.locator(".party-card[aria-pressed=true] .party-name")
    first = selected.inner_text()
    tap(master, master.locator(PRIMARY))
    expect(selected).not_to_have_text(first)

    second = selected.inner_text()
    master.keyboard.press("Tab")
    master.locator(PRIMARY).focus()
    master.keyboard.press("Enter")
    expect(selected).not_to_have_text(second)
    expect(master.locator(PRIMARY)).to_be_focused()


def test_a_tablet_that_is_turned_gets_the_party_as_it_is_now(server, desktop):
    master = skirmish(server, desktop)
    wide = master.viewport_size
    master.set_viewport_size({"width": 820, "height": 1180})
    tap(master, master.locator(PRIMARY))
    expect(master.locator(".fighting")).to_be_visible()
    master.set_viewport_size(wide)
    expect(master.locator(".party .eyebrow", has_text="to move")).to_be_visible()


def test_moves_made_behind_another_tab_are_not_played_again(server, desktop, phone):
    master = skirmish(server, desktop)
    start_with_the_party_first(master)
    player = join_as_alrik(master, phone)
    player.evaluate(COUNT_GLIDES)
    tap(master, master.locator(PRIMARY))
    player.wait_for_function("glides === 1")
    button(player, "Sheet").click()
    player.wait_for_function(f"!{MAP}.ground.room")
    places = player.evaluate(PLACES)
    tap(master, master.locator(PRIMARY))
    button(player, "Table").click()
    player.wait_for_function(f"places => {PLACES} !== places", arg=places)
    assert player.evaluate("glides") == 1


def test_each_seat_reads_the_table_in_its_own_language(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone, "de")
    expect(player.locator(".tabs")).to_have_text("TischBogenLadenChronikRegelnLaborMehr")
    expect(player.locator(".tile").first).to_contain_text("62,5 %")
    player.locator(".tile").first.click()
    expect(master.locator(".log-card").last).to_contain_text("against 11")
    expect(player.locator(".log-card").last).to_contain_text("gegen 11")
    assert fits_sideways(player)

    button(player, "Einstellungen").click()
    button(player, "English").click()
    expect(player.locator(".tile").first).to_contain_text("62.5%")
    expect(player.locator("html")).to_have_attribute("lang", "en")


def test_undo_and_redo_reach_both_screens_and_spare_half_typed_text(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    button(player, "Chronicle").click()
    player.locator(".chronicle").get_by_label("Message or dice").fill("2d")
    master.get_by_label("Message or dice").fill("/w 3d6+2")
    master.keyboard.press("Enter")
    for count, then in [(1, "Take back"), (0, "Bring back"), (1, None)]:
        for page in (master, player):
            expect(page.locator(".log .log-card", has_text="3d6+2")).to_have_count(count)
        if then:
            button(master, then).click()
    expect(player.locator(".chronicle").get_by_label("Message or dice")).to_have_value("2d")
    expect(button(player, "Take back")).to_have_count(0)


def test_a_bad_expression_is_explained_and_stays_in_the_field(server, desktop):
    master = skirmish(server, desktop)
    master.get_by_label("Message or dice").fill("/r 3d6 <b>x</b>")
    master.keyboard.press("Enter")
    expect(master.locator(".toast")).to_be_visible()
    expect(master.locator(".toast b")).to_have_count(0)
    expect(master.get_by_label("Message or dice")).to_have_value("/r 3d6 <b>x</b>")


def test_four_taps_play_a_turn_with_real_dice_even_across_a_restart(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    use_real_dice(player)
    start_with_the_party_first(master, player)
    expect(player.locator(".whose-title")).to_have_text("Your turn, Alrik")
    expect(player.locator(".whose-health")).to_be_visible()
    expect(player.locator(PRIMARY)).to_contain_text("62.5%")
    assert fits_sideways(player)
    tap(player, player.locator(PRIMARY))
    expect(player.locator(".whose-title")).to_contain_text("Waiting for")
    button(master, "More …").click()
    master.locator(".offer-row", has_text="The rest do nothing").click()
    expect(player.locator(".pad .tone-good")).to_have_text([str(n) for n in range(3, 12)])
    expect(master.locator(".actions")).to_contain_text("Waiting for Alrik")

    with player.expect_event("load"):
        server.kill()
        server.start()
    throw(player, 10)
    throw(player, 5)
    expect(player.locator(".log-card", has_text="10 against 11").first).to_be_attached()
    expect(master.locator(".log .log-card", has_text="10 against 11")).to_contain_text("real dice")


def test_the_game_master_answers_for_a_player(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    use_real_dice(player)
    use_real_dice(master)
    tap(master, master.locator(PRIMARY))
    throw(master, 1)
    expect(player.locator(".pad .btn")).to_have_count(6)
    tap(master, button(master, "Answer for them"))
    throw(master, 6)
    expect(player.locator(".pad")).to_have_count(0)
    expect(player.locator(".newest .die")).to_have_text(["6", "1"])


def test_two_taps_on_a_hex_place_a_figure_and_make_a_move(server, desktop):
    master = skirmish(server, desktop)
    column, row = place_of(master, "Al")
    tap_hex(master, column, row)
    expect(master.locator(".party-card[aria-pressed=true]")).to_contain_text("Alrik")
    tap_hex(master, column - 2, row)
    expect(master.locator(PRIMARY)).to_have_text("Put here")
    assert place_of(master, "Al") == (column, row)
    tap_hex(master, column - 2, row)
    expect(master.locator(PRIMARY)).to_have_text("Start the fight")
    expect_place(master, "Al", column - 2, row)

    start_with_the_party_first(master)
    tap_hex(master, column + 1, row - 1)
    expect(master.locator(".caption-detail.tone-bad")).to_have_text("Nobody can stand there.")
    tap_hex(master, column - 1, row)
    expect(master.locator(PRIMARY)).to_have_text("Run")
    tap_hex(master, column - 1, row)
    expect(master.locator(".party-card[aria-pressed=true]")).to_contain_text("Gropp")
    expect_place(master, "Al", column - 1, row)


def test_an_unknown_link_gets_a_friendly_page_and_nothing_else(server, desktop):
    master = skirmish(server, desktop)
    name = master.title()
    response = master.goto(f"{server.url}/t/unknown")
    assert response.status == 404
    expect(master.get_by_role("heading")).to_have_text("Nobody sits here")
    assert name not in response.text()
    assert "/t/" not in server.output
