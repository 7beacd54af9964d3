"""What a person does at the table page, for the journeys to be told in."""

from playwright.sync_api import expect

PRIMARY = ".actions .btn-primary"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def skirmish(server, screen, language="en", rules="KERR"):
    page = screen(server.host_link, language)
    page.locator(".skirmish", has_text=rules).locator(".btn-primary").click()
    page.locator(".table-page").wait_for()
    return page


def join_as_alrik(master, screen, language="en"):
    button(master, "Invite").click()
    link = master.locator(".dialog textarea").input_value()
    button(master, "Close").click()
    page = screen(link, language)
    page.locator(".free-character", has_text="Alrik").click()
    page.locator(".in-table").wait_for()
    return page


def use_real_dice(page):
    button(page, "Settings").click()
    page.get_by_role("switch").first.click()
    expect(page.get_by_role("switch").first).to_be_checked()
    button(page, "Close").click()
    expect(page.locator(".dialog")).to_have_count(0)


def tap(page, locator):
    """Tap a button of the bar, and wait until the bar has moved on from it."""
    tapped = locator.first.element_handle()
    tapped.click()
    page.wait_for_function("button => !button.isConnected", arg=tapped)


def throw(page, total):
    tap(page, page.locator(".pad").get_by_role("button", name=str(total), exact=True))


def start_with_the_party_first(master, player=None):
    """Real dice settle the initiative, so that nothing here depends on chance."""
    use_real_dice(master)
    tap(master, master.locator(PRIMARY))
    throw(player or master, 6)
    throw(master, 1)


def tap_hex(page, column, row):
    point = page.evaluate(
        "([q, r]) => document.querySelector('.hexmap').hexmap.pointOf(q, r)",
        [column - row // 2, row],
    )
    page.mouse.click(point["x"], point["y"])


def place_of(page, label):
    page.locator(".token").first.wait_for()
    tokens = page.evaluate("document.querySelector('.hexmap').hexmap.parts.tokens")
    q, r = next(token["at"] for token in tokens if token["label"] == label)
    return q + r // 2, r


def fits_sideways(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll('.actions, .topbar, .log')]
            .every(e => e.clientWidth < 2 || e.scrollWidth <= e.clientWidth)"""
    )


def commit_of(page):
    return int(page.locator(".table-page").get_attribute("data-commit"))


def act(locator, *pages):
    """Tap something that changes the game, and wait until these pages show the change."""
    before = commit_of(locator.page)
    locator.first.click()
    for page in (locator.page, *pages):
        page.wait_for_function(
            "n => document.querySelector('.table-page')?.dataset.commit > n", arg=before
        )
