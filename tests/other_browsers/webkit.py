"""WebKitGTK's small browser, driven by Selenium on a virtual display."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy

# Its toolbar would keep the window wider than a phone.
NARROW_TOOLBAR = "button, entry { min-width: 0; margin: 0; padding: 0; }"


class WebKit:
    def __init__(self, driver):
        self._driver = driver

    def goto(self, url):
        self._driver.get(url)

    def evaluate(self, function, *arguments):
        return self._driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def tap(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self._driver.switch_to.active_element.send_keys(text)

    def screenshot(self):
        return self._driver.get_screenshot_as_png()


@contextmanager
def virtual_display():
    """Gives the name of an X display of its own. WebKitGTK has no headless mode."""
    options = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1500x1000x24"]
    with subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def window(program, size, folder, dead_proxy):
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text(NARROW_TOOLBAR, encoding="utf-8")
    options, closed = webdriver.WebKitGTKOptions(), f"127.0.0.1:{dead_proxy}"
    options.add_argument("--automation")
    options.proxy = Proxy({"httpProxy": closed, "sslProxy": closed, "noProxy": ["127.0.0.1"]})
    with virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        environment |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(folder))
        service = webdriver.WebKitGTKService(
            program, log_output=str(folder / "webkit.log"), env=environment
        )
        with webdriver.WebKitGTK(options, service) as driver:
            toolbar = driver.get_window_size()["height"] - driver.execute_script(
                "return innerHeight"
            )
            driver.set_window_size(size["width"], size["height"] + toolbar)
            yield WebKit(driver)
