"""The installed Firefox, driven by Mozilla's own Marionette client, which needs no geckodriver."""

from contextlib import contextmanager

from marionette_driver.marionette import Marionette

# A Firefox window cannot be as narrow as a phone, so the page's frame in it is.
RESIZE = """
const { style } = window.gBrowser.selectedBrowser;
style.minWidth = style.maxWidth = `${arguments[0]}px`;
style.minHeight = style.maxHeight = `${arguments[1]}px`;
"""


class Firefox:
    def __init__(self, client):
        self._client = client

    def goto(self, url):
        self._client.navigate(url)

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self._client.execute_script(script, arguments, sandbox=None)

    def tap(self, x, y):
        pointer = self._client.actions.sequence("pointer", "pointer", {"pointerType": "mouse"})
        pointer.pointer_move(x, y).click().perform()

    def type(self, text):
        self._client.actions.sequence("key", "keyboard").send_keys(text).perform()

    def screenshot(self):
        return self._client.screenshot(format="binary", full=False)


@contextmanager
def window(program, size, folder, dead_proxy):
    preferences = {
        "intl.accept_languages": "en-GB",
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
    }
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = dead_proxy
    client = Marionette(
        port=0,
        app="fxdesktop",
        bin=program,
        headless=True,
        prefs=preferences,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        client.start_session()
        client.set_window_rect(width=1500, height=1000)
        with client.using_context(client.CONTEXT_CHROME):
            client.execute_script(RESIZE, [size["width"], size["height"]])
        yield Firefox(client)
    finally:
        client.cleanup()
