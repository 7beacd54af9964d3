"""Setting up a page: its theme, language and stylesheets, and the error page."""

import json
from pathlib import Path

from nicegui import app, ui

from tischrunde.i18n import Language, Localizable, _
from tischrunde.web.kit.connection import keep_connected
from tischrunde.web.kit.sources import source_of
from tischrunde.web.kit.widgets import box, heading, text

HERE = Path(__file__).parent
FAVICON = HERE / "favicon.svg"
VIEWPORT = "width=device-width, initial-scale=1, viewport-fit=cover"
LANGUAGE = "language"
"""The entry of a page's storage that holds the language in which it was drawn."""

app.add_static_files("/fonts", HERE / "fonts")


def browser_language(dialect: str = "") -> Language:
    return Language.preferred(ui.context.client.request.headers.get("accept-language"), dialect)


def stylesheet(path: Path) -> None:
    """Add a CSS file to this page, once. It travels inside the page, so no browser caches it."""
    added = ui.context.client.storage.setdefault("stylesheets", [])
    if str(path) not in added:
        added.append(str(path))
        ui.add_css(source_of(path))


def begin_page(title: str, language: Language) -> None:
    """Give the page its theme, title and language. Addresses hold tokens, so none is passed on."""
    ui.page_title(title)
    ui.context.client.storage[LANGUAGE] = language
    ui.add_head_html(
        '<meta name="referrer" content="no-referrer"><meta name="theme-color" content="#17140f">'
        f'<script>document.documentElement.lang = "{language.code}"</script>'
    )
    for script in ("drawn.js", "enter.js", "taps.js"):
        ui.add_head_html(f"<script>{source_of(HERE / script)}</script>")
    # A module runs after NiceGUI's script has loaded, and before the page is first rendered.
    ui.add_body_html(f'<script type="module">{source_of(HERE / "rendering.js")}</script>')
    # The thin bar that shows during an upload has no name of its own.
    bar = json.dumps({"aria-label": language(_("Sending"))})
    ui.add_head_html(f"<script>pageDrawn.then(() => Quasar.LoadingBar.setDefaults({bar}))</script>")
    stylesheet(HERE / "theme.css")
    keep_connected(language)


def error_page(title: Localizable, advice: Localizable, status: int = 404) -> None:
    """Draw a whole error page, such as for a link that leads nowhere."""
    say = browser_language()
    ui.status_code(status)
    begin_page("Tischrunde", say)
    with box("dead-end stack", "main"):
        heading(say(title), 1)
        text(say(advice), "muted")
