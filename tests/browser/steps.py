"""What a person does at the table page, for the journeys to be told in."""

from playwright.sync_api import expect

from tischrunde.hexes import Hex

PRIMARY = ".actions .btn-primary"
MAP = "[...document.querySelectorAll('.hexmap')].at(-1)?.hexmap"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def connected(page):
    page.wait_for_function("window.socket?.connected")
    return page


def close_dialog(page):
    """Closes the one on top, which has no size for a moment after it has opened."""
    dialogs = page.locator(".dialog")
    dialogs.first.wait_for(state="attached")
    below = dialogs.count() - 1
    dialogs.nth(below).locator(".dialog-head .btn").click()
    expect(dialogs).to_have_count(below)


def use_tool(master, name):
    """Gives the dialog that the tool opens."""
    expect(master.locator(".dialog")).to_have_count(0)
    button(master, "Run the game").click()
    button(master.locator(".toolbox"), name).click()
    expect(master.locator(".toolbox")).to_have_count(0)
    return master.locator(".dialog")


def invitation(master):
    button(master, "Invite").click()
    link = master.get_by_label("Invitation link").input_value()
    close_dialog(master)
    return link


def skirmish(server, screen, language="en", rules="KERR"):
    page = screen(server.host_link, language)
    page.locator(".skirmish", has_text=rules).locator(".btn-primary").click()
    page.locator(".table-page").wait_for()
    return connected(page)


def join_as_alrik(master, screen, language="en"):
    page = screen(invitation(master), language)
    page.locator(".free-character", has_text="Alrik").click()
    page.locator(".in-table").wait_for()
    return page


def use_real_dice(page, settings="Settings"):
    button(page, settings).click()
    page.get_by_role("switch").first.click()
    expect(page.get_by_role("switch").first).to_be_checked()
    close_dialog(page)


def tap(page, locator):
    """Tap a button of the bar, and wait until all screens have moved on from it."""
    tapped = locator.first.element_handle()
    tapped.click()
    page.wait_for_function("button => !button.isConnected", arg=tapped)
    all_catch_up(page)


def throw(page, total):
    tap(page, page.locator(".pad").get_by_role("button", name=str(total), exact=True))


def party_begins(master, player):
    """Real dice settle the initiative, so that nothing here depends on chance."""
    throw(player, 6)
    throw(master, 1)


def start_with_the_party_first(master, player=None):
    use_real_dice(master)
    tap(master, master.locator(PRIMARY))
    party_begins(master, player or master)


def rest_do_nothing(master):
    button(master, "More\u00a0…").click()
    act(master.locator(".offer-row", has_text="The rest do nothing"))
    expect(master.locator(".dialog")).to_have_count(0)


def until(page, condition):
    """Wait for the map's `parts`, which arrive apart from the rest of the page."""
    page.wait_for_function(f"(parts => parts?.rows && {condition})({MAP}?.parts)")


def point(page, column, row):
    """Two frames let the map follow a change of the layout."""
    until(page, "true")
    place = page.evaluate(
        f"""async (hex) => {{
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return {MAP}.pointOf(...hex);
        }}""",
        list(Hex.at(column, row)),
    )
    return place["x"], place["y"]


def tap_hex(page, column, row):
    page.mouse.click(*point(page, column, row))


def carry(master, player, figure, column, row):
    """The game master drags a token."""
    until(master, "true")
    master.evaluate(f"hex => {MAP}.send('carry', [hex], '{figure}')", list(Hex.at(column, row)))
    until(player, f"parts.tokens.some(t => String(t.at) === String({list(Hex.at(column, row))}))")


def tap_object(page, object_id):
    """Taps a door on its leaf, or a fixture on its hex."""
    until(page, f"parts.objects.some(object => object.id === '{object_id}')")
    place = page.evaluate(
        f"""async (id) => {{
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            return {MAP}.pointOfObject(id);
        }}""",
        object_id,
    )
    page.mouse.click(place["x"], place["y"])


def token(label):
    return f"parts.tokens.find(token => token.label === '{label}')"


def place_of(page, label):
    until(page, token(label))
    at = Hex(*page.evaluate(f"(parts => {token(label)}.at)({MAP}.parts)"))
    return at.column, at.row


def expect_place(page, label, column, row):
    until(page, f"String({token(label)}.at) === String({list(Hex.at(column, row))})")


def fits_sideways(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll('.actions, .topbar, .log')]
            .every(e => e.clientWidth < 2 || e.scrollWidth <= e.clientWidth)"""
    )


def commit_of(page):
    return int(page.locator(".table-page").get_attribute("data-commit"))


def all_catch_up(page):
    """A tap on a screen that is behind may hit a button that the server has just replaced."""
    caught_up = """commit => {
        const table = document.querySelector('.table-page');
        return !table || !navigator.onLine || table.dataset.commit >= commit;
    }"""
    commit = commit_of(page)
    for profile in page.context.browser.contexts:
        for other in profile.pages:
            other.wait_for_function(caught_up, arg=commit)


def act(locator):
    """Tap something that changes the game, and wait until all screens show the change."""
    page = locator.page
    before = commit_of(page)
    locator.first.click()
    page.wait_for_function(
        "n => document.querySelector('.table-page')?.dataset.commit > n", arg=before
    )
    all_catch_up(page)
