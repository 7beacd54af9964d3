"""Beginning a ready adventure from the start page."""

from tests.browser.steps import connected, invitation


def start_adventure(server, screen, language="en", rules="KERR"):
    """The game master's page at the opening scene. `screen` is the fixture `desktop` or `phone`."""
    master = screen(server.host_link, language)
    master.locator(".ready-adventure", has_text=rules).locator(".btn-primary").click()
    master.locator(".table-page").wait_for()
    return connected(master)


def join_as(master, name, screen, language="en"):
    """The page of a new player who has taken this ready character."""
    page = screen(invitation(master), language)
    page.locator(".free-character", has_text=name).click()
    page.locator(".in-table").wait_for()
    return page
