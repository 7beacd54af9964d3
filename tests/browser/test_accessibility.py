"""axe-core, with all its usual rules, finds no serious or critical fault on the main pages."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import dungeon_steps
from tests.browser.adventures import join_as, start_adventure
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    invitation,
    skirmish,
    until,
    use_real_dice,
    use_tool,
)
from tests.browser.taps import control_of

SIZES = DESKTOP["viewport"], PHONE["viewport"]
# What is still fading in has less contrast than it will have.
SETTLED = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const ending = (animation) => animation.effect.getComputedTiming().endTime < Infinity;
    await Promise.allSettled(document.getAnimations().filter(ending).map((a) => a.finished));
}"""
BOTH = pytest.mark.parametrize("rules", ["KERR", "Alpha"])


def faults(page):
    """The rule, the width and the element of each fault in what the page shows now."""
    own, found = page.viewport_size, []
    for size in sorted(SIZES, key=lambda size: size == own):
        page.set_viewport_size(size)
        page.evaluate(SETTLED)
        for violation in Axe().run(page).response["violations"]:
            found += [
                (violation["id"], size["width"], f"{node['html'][:200]} {node['failureSummary']}")
                for node in violation["nodes"]
                if node["impact"] in ("serious", "critical")
            ]
    return found


@pytest.fixture
def check():
    """`check(page, where)` notes the page's faults, and the test fails with all of them."""
    found = []
    yield lambda page, where: found.extend(f"{where}: {fault}" for fault in faults(page))
    assert not found, "\n".join(found)


def open_tab(page, name):
    if not button(page.locator(".tabs"), name).count():
        page.locator(".tab-more").click()
        button(page.locator(".dialog"), name).click()
        expect(page.locator(".dialog")).to_have_count(0)
    else:
        button(page.locator(".tabs"), name).click()
    expect(page.locator(".tabs [aria-pressed=true]").first).to_have_text(name)


def choose(within, name):
    """Taps one of several chips, and waits for what it brings."""
    button(within, name).click()
    expect(button(within, name)).to_have_attribute("aria-pressed", "true")


def check_dialog(check, page, where):
    expect(page.locator(".dialog")).to_be_visible()
    check(page, where)
    close_dialog(page)


def test_the_check_finds_faults_and_at_which_size(server, desktop):
    page = desktop(server.url, "en")
    page.locator(".hall").evaluate(
        """main => main.insertAdjacentHTML("afterbegin", `
            <style>@media (max-width: 500px) { .dim { color: #333; background: #000 } }</style>
            <button class="btn"></button><p class="dim">Hard to read on a phone</p>`)"""
    )
    assert {fault[:2] for fault in faults(page)} == {
        ("button-name", 1360),
        ("button-name", 390),
        ("color-contrast", 390),
    }


def test_the_way_to_the_table(server, desktop, phone, check):
    check(desktop(server.host_link), "first start page")
    master = skirmish(server, desktop)
    check(desktop(server.host_link, "en"), "start page with a campaign")
    player = join_as(master, "Alrik", phone)
    guest = phone(invitation(master), "en")
    check(guest, "choosing a character")
    guest.locator(".taken-character").click()
    expect(guest.locator(".reclaim-status")).to_contain_text("Your number")
    check(guest, "asking for a character back")
    check_dialog(check, master, "question to the game master")
    player.goto(server.url)
    check(player, "index")
    player.goto(f"{server.url}/t/nothing")
    check(player, "dead link")


def test_the_game_masters_dialogs(server, desktop, phone, check):
    master = skirmish(server, desktop)
    join_as(master, "Alrik", phone).close()
    for name in ("Invite", "Settings", "Run the game", "Ask for a check", "Give something"):
        button(master, name).click()
        check_dialog(check, master, name)
    for name in ("Who is here", "Television", "Add creatures"):
        use_tool(master, name)
        check_dialog(check, master, name)


@BOTH
def test_the_builder(server, desktop, phone, check, rules):
    player = phone(invitation(skirmish(server, desktop, rules=rules)), "en")
    button(player, "Build a character").click()
    steps = player.get_by_role("navigation", name="Steps").get_by_role("button")
    player.locator(".dialog .pick").or_(button(player, "Roll the attributes")).first.click()
    for step in steps.all():
        step.click()
        expect(step).to_have_attribute("aria-pressed", "true")
        check(player, step.inner_text())


@BOTH
def test_the_table_in_a_fight(server, desktop, phone, check, rules):
    master = skirmish(server, desktop, rules=rules)
    player = join_as(master, {"KERR": "Alrik", "Alpha": "Brandt"}[rules], phone)
    use_tool(master, "Television")
    television = desktop(master.get_by_label("Link", exact=True).input_value(), "en")
    close_dialog(master)
    use_real_dice(player)
    act(master.locator(PRIMARY))
    for _ in range(60):
        if player.locator(".actions .pad").count():
            break
        act(control_of(player) or master.locator(PRIMARY))
    expect(player.locator(".actions .pad")).to_be_visible()
    check(player, "real dice")
    for _ in range(60):
        if player.locator(PRIMARY).count() and not player.locator(".actions .pad").count():
            break
        act(control_of(player) or control_of(master))
    for page, who in ((master, "game master"), (player, "player"), (television, "television")):
        until(page, "parts.tokens.length")
        check(page, who)
    button(master, "More\u00a0…").click()
    check_dialog(check, master, "more actions")


@BOTH
def test_the_table_between_fights_and_each_tab(server, desktop, phone, check, rules):
    master = start_adventure(server, desktop, rules=rules)
    player = phone(invitation(master), "en")
    player.locator(".free-character").first.click()
    player.locator(".in-table").wait_for()
    for page, who in ((master, "game master"), (player, "player")):
        for name in page.locator(".tabs .btn:not(.tab-more)").all_text_contents():
            open_tab(page, name)
            check(page, f"{name} of the {who}")


def test_a_dungeon(server, desktop, phone, check):
    master = start_adventure(server, desktop, rules="Alpha")
    player = join_as(master, "Berta", phone)
    dungeon_steps.travel(master, "The salt mine", "1 h")
    act(button(player, "Make light"))
    check(master, "game master")
    check(player, "player")


@BOTH
def test_the_rule_editor_and_the_lab(server, desktop, check, rules):
    master = skirmish(server, desktop, rules=rules)
    open_tab(master, "Rules")
    master.get_by_label("Search the rule book").fill("sword")
    expect(master.locator(".book-table").first).to_be_visible()
    check(master, "rule book")
    for part in ("Files", "Paper", "House rules"):
        choose(master.locator(".rules-parts"), part)
        check(master, part)
    choose(master.locator(".rule-editor"), "Weapons")
    check(master, "a table in the editor")
    button(master, "Add a row").click()
    check_dialog(check, master, "a row in the editor")

    open_tab(master, "Lab")
    master.get_by_label("Dice, one expression on each line").fill("2d6+1")
    button(master, "Show the odds").click()
    expect(master.locator(".lab-chart svg").first).to_be_visible()
    check(master, "odds")
    for part in master.locator(".lab-parts .btn").all_inner_texts()[1:]:
        choose(master.locator(".lab-parts"), part)
        check(master, part)
