import re

from playwright.sync_api import expect

from tests.browser.steps import button, close_dialog, invitation, skirmish, use_tool

AT_THE_TABLE = re.compile("/t/")


def test_a_browser_keeps_its_seat_across_a_restart(server, desktop, phone):
    host = skirmish(server, desktop)
    button(host, "Invite").click()
    link = host.get_by_label("Invitation link").input_value()
    expect(button(host, "Let phones in")).to_be_visible()
    host.get_by_role("button", name="Copy the link").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.context.grant_permissions(["clipboard-read"])
    assert host.evaluate("navigator.clipboard.readText()") == link
    host.close()

    player = phone(link, "en")
    first = player.locator(".free-character").first
    name = first.locator(".heading").inner_text()
    first.click()
    expect(player.get_by_text("Who will you be?")).to_be_hidden()
    seat = player.url
    [cookie] = [c for c in player.context.cookies() if c["name"].startswith("seat-")]
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")

    player.goto("about:blank")
    server.kill()
    server.start()
    player.goto(link)
    assert player.url == seat
    player.goto(server.url)
    player.get_by_role("link", name=name).click()
    expect(player).to_have_url(seat)

    other = phone(server.url, "en")
    expect(other.get_by_text("You need a link to sit down")).to_be_visible()
    assert name not in other.content()
    other.goto(link)
    assert other.url != seat
    expect(other.locator(".free-character").first).to_be_visible()
    expect(other.locator(".free-character", has_text=name)).to_have_count(0)


def test_wrong_links_get_a_friendly_404(server, phone):
    page = phone(language="en")
    for path, title in (("host", "This link opens nothing"), ("join", "invitation is not valid")):
        assert page.goto(f"{server.url}/{path}/größer").status == 404
        expect(page.get_by_role("heading", name=title)).to_be_visible()


def test_the_start_page_founds_continues_and_explains(server, desktop):
    name = "Salz & <i>Asche</i>"
    host = desktop(server.host_link, "de")
    host.get_by_role("button", name="English").click()
    host.get_by_role("button", name="Begin with KERR").click()
    expect(host.get_by_text("Give the campaign a name first.")).to_be_visible()
    host.get_by_label("Name of the campaign").fill(name)
    host.get_by_role("button", name="Begin with KERR").click()
    expect(host).to_have_url(AT_THE_TABLE)
    table = host.url

    host.get_by_role("button", name="Figures").click()
    host.get_by_role("button", name="Add creatures").click()
    host.get_by_role("button", name="How many? +").click()
    host.get_by_role("button", name="Add: Ghoul").click()
    close_dialog(host)
    host.locator(".figures-list").get_by_role("button", name="Ghoul 2").click()
    expect(host.get_by_role("heading", name="Ghoul 2")).to_be_visible()
    expect(host.get_by_role("button", name="Never")).to_have_attribute("aria-pressed", "true")
    host.get_by_role("button", name="Health −").click()
    expect(host.locator(".figures-list")).to_contain_text("ST 9/10")
    host.get_by_role("button", name="Set …").click()
    host.get_by_label("Health, at most 10").fill("3")
    host.get_by_role("button", name="Set the value").click()
    expect(host.locator(".figures-list")).to_contain_text("ST 3/10")
    expect(host.locator(".folder .mark").first).to_be_visible()
    host.get_by_role("button", name="Remove from the table").click()
    expect(host.locator(".figures-list .btn")).to_have_count(1)

    host.goto("about:blank")
    server.kill()
    (server.data / "torn.tischrunde").write_text("not a campaign " * 20)
    server.start()
    host.goto(server.host_link)
    expect(host.get_by_text("torn.tischrunde", exact=True)).to_be_visible()
    host.get_by_role("button", name=name).click()
    expect(host).to_have_url(table)


def test_a_preview_of_the_invitation_takes_no_seat(server, desktop, phone):
    master = skirmish(server, desktop)
    link = invitation(master)
    assert master.request.get(link).ok
    unseen = phone(language="en")
    unseen.add_init_script(
        "Object.defineProperty(document, 'visibilityState', {get: () => 'hidden'})"
    )
    unseen.goto(link)
    seats = use_tool(master, "Who is here").get_by_role("region")
    expect(seats.get_by_role("heading")).to_have_text(["With you"])

    button(unseen, "Take a seat").click()
    expect(seats.get_by_role("heading")).to_have_text(["Guest 1", "With you"])
    alrik = unseen.locator(".free-character", has_text="Alrik")
    expect(alrik).to_be_visible()
    button(seats.get_by_role("group", name="Alrik"), "Play it myself").click()
    expect(alrik).to_have_count(0)
    button(seats, "Offer to the players").click()
    expect(alrik).to_be_visible()
