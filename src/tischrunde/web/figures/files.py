"""Characters leaving and reaching the table as files."""

from collections.abc import Callable

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign import character_files
from tischrunde.engine import FigureId
from tischrunde.rulebook.files import MOST_BYTES
from tischrunde.web.kit import FilePicker, toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, _
from tischrunde.wording.file_names import file_name


def download(sitting: Sitting, figure_id: FigureId) -> None:
    def send() -> None:
        file = character_files.download(sitting.campaign, sitting.seat.id, figure_id)
        name = file_name(sitting.say(sitting.view.figure(figure_id)), "toml")
        ui.download.content(file.content, name, "application/toml")
        if file.notice:
            toast(sitting.say(file.notice))

    sitting.attempt(send)


def upload_button(sitting: Sitting, done: Callable[[], None] = lambda: None) -> None:
    say, client = sitting.say, ui.context.client

    async def receive(file: FileUpload) -> None:
        data, source = await file.read(), file.name
        # Adding the character may take this button off the page.
        with client:
            try:
                command = character_files.upload(sitting.campaign, sitting.seat.id, data, source)
            except Refusal as refusal:
                toast(say(refusal), bad=True)
                return
            if sitting.send(command):
                done()

    def too_large() -> None:
        toast(say(_("That file is larger than 1 MB. Choose a character file (.toml).")), bad=True)

    FilePicker(receive, MOST_BYTES, too_large).button(say(_("Load from a file")))
