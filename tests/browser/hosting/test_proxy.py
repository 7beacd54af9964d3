"""A friend far away plays through nginx, set up as the hosting page says."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, QUIET, find_browser
from tests.browser.steps import (
    PRIMARY,
    button,
    close_dialog,
    connected,
    skirmish,
    start_with_the_party_first,
    tap,
    throw,
    use_real_dice,
)
from tests.docs.nginx import NAME, needs_nginx, nginx

pytestmark = needs_nginx


@pytest.fixture
def friend(browser, server, tmp_path):
    """A phone for which the recipe's name leads to nginx."""
    (folder := tmp_path / "nginx").mkdir()
    with nginx(folder, server.port) as (plain, secure):
        rules = f"MAP {NAME}:80 127.0.0.1:{plain}, MAP {NAME}:443 127.0.0.1:{secure}"
        arguments = [*QUIET, "--no-proxy-server", f"--host-resolver-rules={rules}"]
        own = browser.browser_type.launch(executable_path=find_browser(), args=arguments)
        yield own.new_page(**PHONE, locale="en-GB", ignore_https_errors=True)
        own.close()


def test_a_friend_joins_at_the_outside_address_plays_and_is_shut_out(server, desktop, friend):
    master = skirmish(server, desktop)
    assert friend.goto(f"https://{NAME}").status == 403
    expect(friend.get_by_text(f"https://{NAME} under Invite")).to_be_visible()

    button(master, "Invite").click()
    master.get_by_text("A friend far away").click()
    master.get_by_label("Outside address").fill(f"https://{NAME}/table")
    button(master, "Use this address").click()
    expect(master.locator(".toast")).to_contain_text("nothing after the name")
    master.get_by_label("Outside address").fill(NAME)
    master.keyboard.press("Enter")
    expect(master.get_by_text("No device has got through yet.")).to_be_visible()
    link = master.get_by_label("Invitation link").input_value()
    assert link.startswith(f"https://{NAME}/join/")

    friend.goto(link.replace("https:", "http:"))
    connected(friend).locator(".free-character", has_text="Alrik").click()
    friend.locator(".in-table").wait_for()
    friend.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    [cookie] = [c for c in friend.context.cookies() if c["name"].startswith("seat-")]
    assert cookie["secure"]
    expect(master.get_by_text("One device has got through.")).to_be_visible()
    close_dialog(master)

    use_real_dice(friend)
    start_with_the_party_first(master, friend)
    tap(friend, friend.locator(PRIMARY))
    button(master, "More\u00a0…").click()
    master.locator(".offer-row", has_text="The rest do nothing").click()
    throw(friend, 10)
    throw(friend, 5)
    expect(master.locator(".log .log-card", has_text="10 against 11")).to_have_count(1)

    button(master, "Invite").click()
    master.get_by_text("A friend far away").click()
    with friend.expect_response(lambda response: response.status == 403):
        button(master, "Stop using it").click()
    expect(master.get_by_text("For now the link works only on this computer.")).to_be_visible()
    friend.wait_for_function("!window.socket?.connected")
