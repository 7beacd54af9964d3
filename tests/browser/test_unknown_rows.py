"""The game master makes a cursed knife, and a player learns of it by getting it."""

from playwright.sync_api import expect

from tests.browser.steps import act, button, fits_sideways, join_as_alrik, skirmish

SECRET = "Its bearer **cannot** let go of it."


def test_a_cursed_knife_is_known_once_held_and_its_note_never(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    button(master, "Rules").click()
    button(master, "House rules").click()
    button(master.locator(".rule-editor"), "Weapons").click()
    master.locator(".rule-entry", has_text="Knife").first.click()
    button(master, "Copy this row").click()
    form = master.get_by_role("dialog", name="New in “Weapons”")
    form.get_by_label("Name", exact=True).fill("Black knife")
    form.get_by_role("switch", name="Unknown until found").click()
    form.get_by_label("Secret note, only for you").fill(SECRET)
    form.get_by_label("Weight in kg").fill("0.4")
    act(button(form, "Save"))
    expect(master.locator(".dialog")).to_have_count(0)

    button(player, "Shop").click()
    player.get_by_label("Search the shop").fill("knife")
    expect(player.locator(".ware-name")).to_have_text(["Knife"])

    button(master, "Shop").click()
    master.get_by_label("Search the shop").fill("black")
    ware = master.locator(".ware", has_text="Black knife")
    expect(ware).to_contain_text("unknown to the players · Only for you: Its bearer")
    ware.locator(".ware-price").click()
    act(button(master, "Do it anyway"))

    button(player, "Sheet").click()
    expect(player.locator(".belongings .ware", has_text="Black knife")).to_contain_text("0.4")
    assert "let go" not in player.content()
    assert fits_sideways(player)
