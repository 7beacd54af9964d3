from importlib.metadata import version

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PRIMARY, button, commit_of, invitation, skirmish, tap


@pytest.mark.parametrize("websockets", [True, False])
def test_quit_tells_every_page_and_the_next_start_goes_on(server, desktop, phone, websockets):
    master = skirmish(server, desktop)
    player = phone(language="de")
    if not websockets:
        player.route_web_socket("**/*", lambda socket: socket.close())
    player.goto(invitation(master))
    player.locator(".free-character", has_text="Alrik").click()
    player.locator(".in-table").wait_for()
    tap(master, master.locator(PRIMARY))
    played = commit_of(master)

    start = desktop(server.host_link, "en")
    expect(start.locator("footer")).to_contain_text(f"Tischrunde {version('tischrunde')}")
    expect(start.locator("footer")).to_contain_text(str(server.data))
    button(start, "Quit").click()
    button(start, "Quit Tischrunde").click()
    assert server.wait() == 0
    assert "ERROR" not in server.output
    for page, words in [(start, "Everything is saved"), (player, "Alles ist gespeichert")]:
        expect(page.locator(".farewell")).to_contain_text(words)

    with player.expect_event("load"):
        server.start()
    expect(player.locator(".table-page")).to_have_attribute("data-commit", str(played))
    expect(player.locator(".farewell")).to_have_count(0)
