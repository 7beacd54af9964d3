"""Counting what a job costs in taps."""

from collections import Counter
from contextlib import contextmanager

from tests.browser.steps import PRIMARY, act, button

PLAYER_TAPS, MASTER_TAPS = 4, 10
COUNT = """() => {
    if (window.taps === undefined) addEventListener("pointerdown", () => window.taps++, true);
    window.taps = 0;
}"""


@contextmanager
def at_most(budget, page, job):
    """The browser counts the taps. Type with `type_in`, since `fill` needs no tap on its field."""
    page.evaluate(COUNT)
    yield
    taps = page.evaluate("window.taps")
    print(f"{job}: {taps}")
    assert 0 < taps <= budget, job


def type_in(page, words):
    """Type into the field that has the focus by itself."""
    page.wait_for_function("document.activeElement.matches('input, textarea')")
    page.keyboard.insert_text(words)


def control_of(page):
    """What a player taps if called: the proposal, or dice that hit."""
    pad = page.locator(".actions .pad")
    if pad.count():
        good = pad.locator(".tone-good")
        return good.last if good.count() else pad.locator(".btn").nth(3)
    primary = page.locator(PRIMARY)
    return primary if primary.count() and "Force back" not in primary.inner_text() else None


def play_the_first_turn(master, players, already=0):
    """Everyone takes what the table proposes, within the budget. Gives each one's taps."""
    taps = Counter(master=already)
    while master.locator(".strip-title").inner_text().endswith(" 1"):
        called = ((mark, control_of(page)) for mark, page in players.items())
        own = (button(master, name) for name in ("Next turn", "All attack"))
        who, control = next(((m, c) for m, c in called if c), ("master", None))
        control = control or next((b for b in own if b.count()), master.locator(PRIMARY))
        taps[who] += 1
        assert taps[who] <= (MASTER_TAPS if who == "master" else PLAYER_TAPS), taps
        act(control)
    print(dict(taps))
    return taps
