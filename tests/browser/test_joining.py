import pytest
from playwright.sync_api import expect

from tests.browser.recording import record
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    commit_of,
    connected,
    join_as_alrik,
    skirmish,
)

PROXY = "https://table.example.org"


def shown_at(page, commit):
    expect(page.locator(".table-page")).to_have_attribute("data-commit", str(commit))


@pytest.mark.parametrize(
    ("rules", "serve_options"), [(r, ["--public-url", PROXY]) for r in ("KERR", "Alpha")]
)
def test_from_the_short_link_to_the_withdrawn_seat(server, desktop, phone, rules):
    def typed_link():
        shown = master.locator(".invitation-short").text_content()
        assert shown.startswith(f"{PROXY}/j/")
        return server.url + shown.removeprefix(PROXY).upper()

    master = skirmish(server, desktop, rules=rules)
    button(master, "Invite").click()
    expect(master.get_by_alt_text("QR code")).to_be_visible()
    invitation = typed_link()
    player = phone(invitation, "en")
    name = player.locator(".free-character .heading").first.inner_text()
    player.locator(".free-character").first.click()
    button(master, "Renew the invitation").click()
    expect(master.get_by_text("The old invitation no longer works")).to_be_visible()
    assert player.request.get(invitation).status == 404

    button(master, "Television").click()
    expect(master.get_by_text("Invite your players")).to_have_count(0)
    television = desktop(typed_link(), "de")
    expect(television.locator(".tv-party")).to_contain_text(name)
    close_dialog(master)
    act(master.locator(PRIMARY))
    expect(television.locator(".tv-title")).to_contain_text("Warte")
    expect(television.locator("button:visible, input:visible")).to_have_count(0)

    button(master, "Run the game").click()
    button(master, "Who is here").click()
    seat = master.get_by_role("region", name=name)
    expect(seat).to_contain_text("here now")
    tokens = television.locator(".token").count()
    button(seat, "Sit out").click()
    expect(television.locator(".token")).to_have_count(tokens - 1)
    button(seat, "Back into the game").click()
    expect(television.locator(".token")).to_have_count(tokens)
    television.close()
    expect(master.get_by_role("region", name="Television")).to_contain_text("not connected")
    button(master, f"Give to {name}").first.click()
    expect(seat.get_by_role("group")).to_have_count(2)

    button(seat, "Show this seat’s link").click()
    link = master.get_by_label("Link", exact=True).input_value().replace(PROXY, server.url)
    assert player.request.get(link).url == player.url
    close_dialog(master)
    button(seat, "Withdraw the link").click()
    expect(master.locator(".dialog").last).to_contain_text("ends for good, with its notes")
    assert player.request.get(link).status == 200
    button(master, "End the seat").click()
    expect(player.get_by_text("Nobody sits here")).to_be_visible()
    assert player.request.get(link).status == 404


def test_a_fight_that_starts_while_a_page_loads_is_shown(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    held = []
    player.route("**/socket.io*.js", lambda route: held.append(route), times=1)
    with player.expect_request("**/socket.io*.js"):
        player.reload(wait_until="commit")
    master.locator(PRIMARY).click()
    expect(master.locator(".table-page.fighting")).to_be_visible()
    held[0].continue_()
    expect(player.locator(".table-page.fighting")).to_be_visible()
    shown_at(player, commit_of(master))


def test_a_sleeping_phone_catches_up_with_its_text_and_only_its_own_game(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    frames = record(player)
    player.reload()
    button(player, "Chronicle").click()
    field = player.locator("input:visible").last
    field.fill("3W6 + Jörg")
    player.context.set_offline(True)
    expect(player.locator("#popup")).to_have_attribute("aria-hidden", "false")

    before = commit_of(player)
    act(master.locator(PRIMARY))
    newest = commit_of(master)
    master.goto(server.host_link)
    connected(master).get_by_label("Name of the campaign").fill("Faraway")
    master.get_by_role("button", name="Begin with KERR").click()
    expect(master.get_by_role("heading", name="Faraway")).to_be_visible()
    assert commit_of(player) == before < newest

    player.context.set_offline(False)
    shown_at(player, newest)
    expect(field).to_have_value("3W6 + Jörg")
    assert any("fighting" in frame for frame in frames)
    assert "Faraway" not in "".join(frames) + player.content()
