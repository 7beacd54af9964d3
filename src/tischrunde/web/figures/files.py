"""Characters leaving and reaching the table as files."""

from collections.abc import Callable

from nicegui import ui
from nicegui.events import UploadEventArguments

from tischrunde.engine import FigureId
from tischrunde.rulebook import parse_toml
from tischrunde.rulebook.files import MOST_BYTES
from tischrunde.tabletop.figures import AddCharacter
from tischrunde.web.kit import button, toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, _
from tischrunde.wording.file_names import file_name


def download(sitting: Sitting, figure_id: FigureId) -> None:
    def send() -> None:
        figure = sitting.view.figure(figure_id)
        content = sitting.ruleset.write_character(figure, sitting.view.tables)
        ui.download.content(content, file_name(sitting.say(figure), "toml"), "application/toml")

    sitting.attempt(send)


def upload_button(sitting: Sitting, done: Callable[[], None] = lambda: None) -> None:
    say, client = sitting.say, ui.context.client

    async def receive(event: UploadEventArguments) -> None:
        data, source = await event.file.read(), event.file.name
        picker.reset()
        # Adding the character may take this button off the page.
        with client:
            try:
                document = parse_toml(data, source)
                figure = sitting.ruleset.read_character(document, sitting.view.tables, source)
            except Refusal as refusal:
                toast(say(refusal), bad=True)
                return
            if sitting.send(AddCharacter(figure, overrule=sitting.seat.is_game_master)):
                done()

    def too_large() -> None:
        toast(say(_("That file is larger than 1 MB. Choose a character file (.toml).")), bad=True)

    picker = ui.upload(
        on_upload=receive, on_rejected=too_large, max_file_size=MOST_BYTES, auto_upload=True
    ).style("display: none")
    # Phones open the file chooser only within the tap itself, so the browser does it.
    button(say(_("Load from a file")), lambda: None).on(
        "click", js_handler=f"() => document.querySelector('#{picker.html_id} input').click()"
    )
