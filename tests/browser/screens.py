"""Touch screens of all shapes, and what must hold on each."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as TimedOut

from tests.browser.prepared import found
from tests.browser.steps import MAP, PRIMARY, act, button, party_begins, until, use_tool
from tischrunde.engine import evolve
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.figures.roster import FigureAdded

UPRIGHT, TABLET, WIDE_TABLET = (390, 800), (820, 1180), (1180, 820)
SIDEWAYS = [(932, 342), (844, 390), (667, 375)]
# A notch at either side, and the bar that leads home.
SAFE_AREAS = {(932, 342): (0, 59, 21, 59), (844, 390): (0, 47, 21, 47), UPRIGHT: (47, 0, 34, 0)}
FAULTS = """([top, right, bottom, left]) => {
    const faults = [], root = [...document.querySelectorAll('.dialog')].at(-1) ?? document.body;
    const shown = (selector) => [...root.querySelectorAll(selector)]
        .filter((e) => e.checkVisibility({visibilityProperty: true}))
        .filter((e) => !e.closest('.map-first.in-table .log'));
    const note = (what, e) => faults.push(`${what}: ${e.className} ${e.textContent.slice(0, 30)}`);
    const scrolls = (e) => e && (
        (/auto|scroll/.test(getComputedStyle(e).overflowY) && e.scrollHeight > e.clientHeight)
        || scrolls(e.parentElement));
    const boxes = '.topbar, .playing, .actions, .log-scroller, .talk, .pane, .dialog-body, .notice';
    for (const e of [document.documentElement, ...shown(boxes)]) {
        if (e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1) note('scrolls sideways', e);
    }
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    for (const e of shown('.btn, .hexmap-buttons button')) {
        const box = e.getBoundingClientRect();
        if (Math.min(box.width, box.height) < 43.5) note('too small', e);
        const beside = box.left < left - 1 || box.right > innerWidth - right + 1;
        const beyond = box.top < top - 1 || box.bottom > innerHeight - bottom + 1;
        if (beside || (beyond && !pageScrolls && !scrolls(e))) note('outside the safe area', e);
    }
    for (const e of shown('input, textarea, select')) {
        if (parseFloat(getComputedStyle(e).fontSize) < 16) note('zooms the page', e);
    }
    return faults;
}"""
COVERING = """() => {
    const map = document.querySelector('.hexmap-window').getBoundingClientRect();
    return [...document.querySelectorAll('.topbar, .tabs, .actions')].filter((bar) => {
        const box = bar.getBoundingClientRect();
        return Math.min(box.right, map.right) - Math.max(box.left, map.left) > 1
            && Math.min(box.bottom, map.bottom) - Math.max(box.top, map.top) > 1;
    }).map((bar) => bar.className);
}"""


def field_with(places):
    """The drawing of a field of 40 by 30 hexes, with a symbol for some columns and rows."""
    return "\n".join(
        " " * (row % 2) + " ".join(places.get((column, row), ".") for column in range(40))
        for row in range(30)
    )


def found_fight(tmp_path, drawing, rules, **scene_fields):
    """Each capital is a character with a player of its own, and each digit a creature."""
    ruleset = ruleset_named(rules)
    _name, events = ruleset.skirmish(ruleset.load_tables())
    ready = [event.added for event in events if isinstance(event, FigureAdded)]
    hero, foe = ready[0], next(figure for figure in ready if figure.creature)
    figures = {mark: hero for mark in drawing if mark.isupper()}
    figures |= {m: evolve(foe, name=numbered(foe.name, int(m))) for m in drawing if m.isdigit()}
    return found(tmp_path, drawing, figures, rules=rules, apart=True, **scene_fields)


def begin_fight(master, player):
    act(master.locator(PRIMARY))
    party_begins(master, player)


def ask_for_a_check(master, how="Ask for the check"):
    dialog = use_tool(master, "Ask for a check")
    button(dialog, "DX").click()
    act(button(dialog, how))


def touch_screen(size):
    width, height = size
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


class Screen:
    """A page on a device that can be turned, or swapped for another."""

    def __init__(self, page):
        self.page, self._browser = page, page.context.new_cdp_session(page)
        self.turn_to(tuple(page.viewport_size.values()))

    def turn_to(self, size):
        self.size, self._safe = size, SAFE_AREAS.get(size, (0, 0, 0, 0))
        insets = dict(zip(("top", "right", "bottom", "left"), self._safe, strict=True))
        self._browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        self.page.set_viewport_size(touch_screen(size)["viewport"])
        self.page.wait_for_function("width => innerWidth === width", arg=size[0])

    def faults(self):
        self.page.wait_for_function("!document.querySelector('[class*=-enter-], [class*=-leave-]')")
        return [f"{self.size}: {fault}" for fault in self._lasting(FAULTS, self._safe)]

    def bars_over_the_map(self):
        return self._lasting(COVERING)

    def _lasting(self, finder, argument=None):
        """A page that has just been turned may wait for a font, or for the server's redraw."""
        with suppress(TimedOut):
            self.page.wait_for_function(f"a => !({finder})(a).length", arg=argument, timeout=5000)
        return self.page.evaluate(finder, argument)


def view_at_rest(page):
    return page.evaluate(
        f"""async () => {{
            const {{ camera }} = {MAP};
            for (let before; before !== camera.transform; ) {{
                before = camera.transform;
                for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
            }}
            return [camera.x, camera.y, camera.zoom];
        }}"""
    )


def expect_in_view(page, *labels, least=31.5):
    """At rest, the whole hex of each of these tokens shows, at least so many pixels wide."""
    until(page, "true")
    page.evaluate("async () => { window.geometry = await import('tischrunde-hexmap/geometry.js') }")
    page.wait_for_function(
        f"""([labels, least]) => {{
            const map = {MAP}, free = map.window.getBoundingClientRect();
            const surface = map.surface.getBoundingClientRect();
            const on = ([q, r]) => map.camera.toScreen(window.geometry.centre([q, r]));
            const width = Math.hypot(on([1, 0]).x - on([0, 0]).x, on([1, 0]).y - on([0, 0]).y);
            return !map.camera.gliding && width >= least && labels.every((label) => {{
                const at = on(map.parts.tokens.find((token) => token.id === label).at);
                const [x, y, room] = [surface.left + at.x, surface.top + at.y, width / 2 - 1];
                return x - room >= free.left && x + room <= free.right
                    && y - room >= free.top && y + room <= free.bottom;
            }});
        }}""",
        arg=[list(labels), least],
    )
