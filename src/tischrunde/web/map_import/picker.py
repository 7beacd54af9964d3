"""Choosing a map file with a button, or dropping it anywhere on the game master's page.

A dropped document goes to the preview of its rule tables.
"""

from collections.abc import Callable
from pathlib import Path

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.i18n import Language, _
from tischrunde.rulebook.documents.reading import SUFFIXES
from tischrunde.tabletop.map_files.reading import MAX_BYTES, too_large
from tischrunde.web.kit import FilePicker, button, icon_button, stylesheet, text
from tischrunde.web.kit.sources import source_of
from tischrunde.web.map_import.preview import open_map_file
from tischrunde.web.rules.documents import open_documents
from tischrunde.web.session import PageSession

HERE = Path(__file__).parent
# Phones open the file chooser only within the tap itself, so the browser does it.
CHOOSE = "() => document.querySelector('.map-picker input').click()"


def take_map_files(session: PageSession, on_shown: Callable[[], object]) -> None:
    """Put the picker on the page that `map_file_button` and dropped files use."""

    async def receive(file: FileUpload) -> None:
        try:
            if file.name.lower().endswith((*SUFFIXES, ".csv")):
                busy.set_visibility(False)
                await open_documents(session, [(await file.read(), file.name)])
            else:
                await open_map_file(session, await file.read(), file.name, on_shown)
        finally:
            busy.set_visibility(False)

    stylesheet(HERE / "map_import.css")
    script = source_of(HERE / "drop.js")
    ui.add_body_html(f'<script type="module">{script}</script>')
    hint = _("Drop a map file or a picture to make a scene of it, or a document with rule tables.")
    text(session.say(hint), "drop-hint")
    busy = text(session.say(_("Reading the map …")), "map-busy").props("role=status")
    busy.set_visibility(False)
    picker = FilePicker(receive, MAX_BYTES, lambda: session.refuse(too_large()))
    picker.classes("map-picker")
    picker.on("uploading", lambda: busy.set_visibility(True), [])
    picker.on("failed", lambda: busy.set_visibility(False), [])


def map_file_button(say: Language, *, small: bool = False) -> None:
    label = say(_("Map file"))
    made = icon_button("map", label, lambda: None, "bare") if small else button(label, lambda: None)
    made.on("click", js_handler=CHOOSE)
