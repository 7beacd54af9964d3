"""Characters leaving and reaching the table as files."""

from collections.abc import Callable

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign import character_files
from tischrunde.engine import FigureId
from tischrunde.i18n import Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.rulebook.files.toml_files import MOST_BYTES
from tischrunde.web.kit import FilePicker, toast
from tischrunde.web.session import PageSession


def download(session: PageSession, figure_id: FigureId) -> None:
    def send() -> None:
        file = character_files.download(session.campaign, session.seat.id, figure_id)
        name = file_name(session.say(session.view.figure(figure_id)), "toml")
        ui.download.content(file.content, name, "application/toml")
        if file.notice:
            toast(session.say(file.notice))

    session.attempt(send)


def upload_button(session: PageSession, done: Callable[[], None] = lambda: None) -> None:
    say, client = session.say, ui.context.client

    async def receive(file: FileUpload) -> None:
        data, source = await file.read(), file.name
        # Adding the character may take this button off the page.
        with client:
            try:
                command = character_files.upload(session.campaign, session.seat.id, data, source)
            except Refusal as refusal:
                toast(say(refusal), bad=True)
                return
            if session.send(command):
                done()

    def too_large() -> None:
        toast(say(_("That file is larger than 1 MB. Choose a character file (.toml).")), bad=True)

    FilePicker(receive, MOST_BYTES, too_large).button(say(_("Load from a file")))
