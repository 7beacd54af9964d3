"""What a person does in a window of either engine. Taps and keys are the browser's real input."""

import time

from tests.browser.conftest import PATIENCE_SECONDS
from tests.browser.steps import MAP

DOUBLE_CLICK_SECONDS = 0.6
"""Both engines count a click that follows sooner as part of a double click, which acts once."""
FIND = """(selector, words) => [...document.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length)
    .find((element) => element.textContent.replaceAll("\u00a0", " ").includes(words))"""
# Its middle, once that has stopped moving and nothing lies over it.
MIDDLE = f"""async (...sought) => {{
    const element = ({FIND})(...sought);
    if (!element || element.disabled || !window.socket?.connected) return null;
    element.scrollIntoView({{ block: "nearest", behavior: "instant" }});
    const middle = () => {{
        const {{ x, y, width, height }} = element.getBoundingClientRect();
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }};
    const before = middle();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const still = String(middle()) === String(before);
    return still && element.contains(document.elementFromPoint(...before)) ? before : null;
}}"""
MIDDLE_OF_HEX = f"""async (hex) => {{
    const before = {MAP}.pointOf(...hex);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const {{ x, y }} = {MAP}.pointOf(...hex);
    const still = x === before.x && y === before.y;
    const free = document.elementFromPoint(x, y)?.closest(".hexmap");
    return still && free ? [Math.round(x), Math.round(y)] : null;
}}"""


class Page:
    def __init__(self, window):
        self.window = window
        self._clicked = 0.0

    def until(self, function, *arguments):
        """The function's result, as soon as it is one that counts as true."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := self.window.evaluate(function, *arguments)):
            shown = self.window.evaluate("() => document.body?.innerText")
            assert time.monotonic() < deadline, f"{arguments or function}\n{self.errors}\n{shown}"
            time.sleep(0.05)
        return result

    @property
    def errors(self):
        return self.window.evaluate("() => sessionStorage.errors ?? ''").splitlines()

    @property
    def commit(self):
        return int(self.until("() => document.querySelector('.table-page')?.dataset.commit"))

    def reach(self, commit):
        self.until("(n) => document.querySelector('.table-page')?.dataset.commit >= n", commit)

    def has(self, selector, words=""):
        return self.window.evaluate(f"(...sought) => !!({FIND})(...sought)", selector, words)

    def shows(self, selector, words=""):
        self.until(f"(...sought) => !!({FIND})(...sought)", selector, words)

    def tap(self, selector, words=""):
        self._click(MIDDLE, selector, words)

    def tap_hex(self, at):
        self._click(MIDDLE_OF_HEX, list(at))

    def _click(self, place, *arguments):
        time.sleep(max(0, self._clicked + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self.window.tap(*self.until(place, *arguments))
        self._clicked = time.monotonic()

    def close_dialog(self):
        self.tap(".dialog-head .btn")
        self.until("() => !document.querySelector('.dialog')")
