import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.steps import act, button, close_dialog, connected, invitation, skirmish

NAME = "Jörg Süßholz & Söhne <b>"


@pytest.fixture
def host(server, desktop):
    return skirmish(server, desktop)


@pytest.fixture
def player(host, phone):
    return phone(invitation(host), "en")


def pick(page, name, group=None):
    within = page.get_by_role("region", name=group) if group else page
    return within.locator(".pick", has=page.get_by_text(name, exact=True))


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("button", name=name).click()


def approve(host):
    button(host, "Review").click()
    button(host, "Approve").click()
    expect(host.locator(".dialog")).to_have_count(0)


def spend(page, attribute, values):
    stepper = page.get_by_role("group", name=attribute, exact=True)
    for value in values:
        stepper.get_by_role("button", name="+").click()
        expect(stepper.locator("output")).to_have_text(str(value))


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_player_builds_a_character_on_a_phone(host, player):
    player.get_by_role("button", name="Build a character").click()
    summary = player.get_by_label("Summary")
    pick(player, "Elf").click()
    expect(summary).to_contain_text("With ST 6 no weapon can be used")
    pick(player, "Human").click()
    step(player, "Points")
    expect(player.locator(".attribute").first).to_contain_text("with one more point 37.5%")
    spend(player, "ST", range(9, 12))
    spend(player, "DX", range(9, 14))
    expect(player.get_by_role("button", name="IQ +")).to_be_disabled()
    step(player, "Shopping")
    expect(pick(player, "Sword", "Weapons")).to_contain_text("Needs ST 12.")
    pick(player, "Medium sword").click()
    pick(player, "Leather armour").click()
    expect(pick(player, "Heavy plate armour")).to_contain_text("You are 300 Ss short.")
    expect(summary).to_contain_text("without the skill Sword")
    step(player, "Skills")
    expect(pick(player, "Sword", "Skills")).to_contain_text("for your gear")
    pick(player, "Sword", "Skills").click()
    close_dialog(player)
    expect(summary).to_be_hidden()
    player.reload()
    connected(player).get_by_role("button", name="Build a character").click()
    expect(summary.locator(".number-value")).to_have_text(["11", "9", "2", "62.5%", "140 Ss"])
    expect(summary).to_be_in_viewport()
    assert player.locator(".dialog-body").evaluate("e => e.scrollWidth <= e.clientWidth")

    step(player, "Story")
    player.get_by_label("Quirks").fill("Hums")
    player.get_by_role("button", name="Bring to the table").click()
    expect(player.get_by_text("Give your character a name first.")).to_be_visible()
    player.get_by_label("Name", exact=True).fill(NAME)
    player.get_by_role("button", name="Bring to the table").click()
    expect(summary).to_be_hidden()

    expect(player.locator(".approvals")).to_contain_text("is waiting for the game master")
    approve(host)
    expect(player.locator(".approvals")).to_be_hidden()

    player.get_by_role("button", name="Sheet").click()
    expect(player.locator(".story-words")).to_have_text("Hums")
    expect(player.locator(".folder-title h1")).to_have_text(NAME)
    expect(player.locator(".folder b")).to_have_count(0)
    player.locator(".sheet .entry", has_text="Medium sword").locator(".mark").click()
    expect(player.get_by_text("Unless marked, a melee weapon takes one hand")).to_be_visible()
    close_dialog(player)

    with player.expect_download() as download:
        player.get_by_role("button", name="Download as a file").click()
    file = tomllib.loads(download.value.path().read_text(encoding="utf-8"))
    assert (file["name"], file["st"], file["dx"], file["money"]) == (NAME, 11, 13, 140)


@pytest.mark.parametrize("rules", ["KERR", "Alpha"])
def test_a_half_built_character_outlasts_rolling_up_and_a_restart(server, desktop, phone, rules):
    player = phone(invitation(host := skirmish(server, desktop, rules=rules)), "en")
    host.close()
    button(player, "Build a character").click()
    step(player, "Story")
    player.get_by_label("Name", exact=True).fill("Tova")
    player.get_by_label("Biography").fill("Born in a storm")
    step(player, "Shopping")
    spend(player, "Torch", range(1, 4))
    numbers = player.get_by_label("Summary").locator(".number-value")
    by_hand = numbers.all_inner_texts()
    step(player, "Story")
    for ways_back in (1, 2):
        button(player, "Roll up a whole character").click()
        expect(player.locator(".way-back")).to_have_count(ways_back)
    expect(numbers).not_to_have_text(by_hand)

    link = player.url
    player.goto("about:blank")
    server.kill()
    server.start()
    player.goto(link)
    button(connected(player), "Build a character").click()
    player.locator(".way-back").last.click()
    expect(numbers).to_have_text(by_hand)
    step(player, "Story")
    expect(player.get_by_label("Biography")).to_have_value("Born in a storm")
    assert player.locator(".dialog-body").evaluate("e => e.scrollWidth <= e.clientWidth")


@pytest.mark.parametrize("rules", ["KERR", "Alpha"])
def test_a_character_that_is_turned_down_goes_back_to_its_builder(server, desktop, phone, rules):
    player = phone(invitation(host := skirmish(server, desktop, rules=rules)), "en")
    button(player, "Build a character").click()
    button(player, "Roll up a whole character").click()
    player.get_by_label("Biography").fill("Born in a storm")
    player.get_by_label("Name", exact=True).fill("Tova")
    button(player, "Bring to the table").click()
    if rules == "Alpha":
        player.locator(".in-table").wait_for()
        button(player, "Sheet").click()
        act(button(player, "Roll new attributes in the open"))
        act(back := button(player, "Back to the values from before the rolls"))
        expect(back).to_have_count(0)
    button(host, "Review").click()
    link = player.url
    player.goto("about:blank")
    expect(host.locator(".dialog-foot .btn")).to_have_text(["Turn down", "Approve"])
    button(host, "Turn down").click()
    host.get_by_label("What should be changed?").fill("Another name, please")
    expect(host.locator(".dialog")).to_have_count(1)
    host.locator(".dialog-head .btn").click()
    button(host, "Keep it").click()
    button(host, "Send it back").click()
    expect(host.locator(".approvals")).to_be_hidden()

    player.goto(link)
    button(connected(player).locator(".approvals"), "Rework").click()
    expect(player.locator(".turned-down")).to_have_text("Game master: Another name, please")
    step(player, "Story")
    expect(player.get_by_label("Biography")).to_have_value("Born in a storm")
    player.get_by_label("Name", exact=True).fill("Runa")
    button(player, "Bring to the table").click()
    expect(host.locator(".approvals")).to_contain_text("Runa would like to join")
    approve(host)
    expect(player.locator(".approvals")).to_be_hidden()


def test_a_character_arrives_as_a_file_and_is_handed_back(player):
    upload(player, "torn.toml", b'name = "Ylva')
    expect(player.get_by_text("torn.toml, line 1")).to_be_visible()
    upload(player, "huge.toml", b"#" * 1_000_001)
    expect(player.get_by_text("larger than 1 MB")).to_be_visible()
    upload(player, "tova.toml", b'name = "Tova"\nspecies = "Elf"\nst = 9\ndx = 12\niq = 11')
    expect(player.get_by_text("Who will you be?")).to_be_hidden()

    player.get_by_role("button", name="Sheet").click()
    expect(player.locator(".folder-title h1")).to_have_text("Tova")
    always = player.get_by_role("button", name="Always")
    always.click()
    expect(always).to_have_attribute("aria-pressed", "true")
    player.get_by_role("button", name="Hand back").click()
    expect(player.locator(".free-character", has_text="Tova")).to_be_visible()


def test_a_rolled_up_character_gets_a_dog_and_the_game_master_makes_a_dire_one(host, player):
    button(player, "Build a character").click()
    button(player, "Roll up a whole character").click()
    player.get_by_label("Quirks").wait_for()
    player.get_by_label("Name", exact=True).fill("Tova")
    button(player, "Bring to the table").click()
    approve(host)

    button(host, "Figures").click()
    host.locator(".figures-list .btn", has_text="Tova").click()
    expect(host.locator(".folder-title h1")).to_have_text("Tova")
    button(host, "Give a companion").click()
    host.locator(".dialog").get_by_label("Name", exact=True).fill("Bello")
    host.locator(".dialog-foot .btn").click()
    host.locator(".figures-list .btn", has_text="Bello").click()
    expect(host.locator(".folder-title h1")).to_have_text("Bello")
    button(host, "Change values").click()
    host.get_by_label("Its damage").fill("1W12")
    button(host, "Keep the changes").click()
    expect(host.locator(".dialog")).to_have_count(0)
    button(host, "Add to the bestiary").click()
    host.locator(".dialog-foot .btn").click()
    expect(host.locator(".dialog")).to_have_count(0)
    button(host, "Add creatures").click()
    expect(host.locator(".creature", has_text="Bello")).to_contain_text("1d12")

    button(player, "Sheet").click()
    expect(player.locator(".figures-list")).to_contain_text("Bello")

    player.locator(".figures-list .btn", has_text="Tova").click()
    with player.expect_download() as download:
        button(player, "Download as a file").click()
    assert "Bello" in download.value.path().read_text(encoding="utf-8")
    close_dialog(host)
    upload(host, "tova.toml", download.value.path().read_bytes())
    expect(host.locator(".figures-list .btn", has_text="Bello")).to_have_count(2)
