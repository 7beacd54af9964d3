"""Choosing a file with one of our own buttons."""

from collections.abc import Awaitable, Callable, Sequence

from nicegui import ui
from nicegui.elements.upload_files import FileUpload
from nicegui.events import MultiUploadEventArguments, UploadEventArguments

from tischrunde.web.kit.dialog import toast
from tischrunde.web.kit.widgets import Button, Look, button


class _Picker(ui.upload):
    def button(self, label: str, look: Look = "plain") -> Button:
        # Phones open the file chooser only within the tap itself, so the browser does it.
        choose = f"() => document.querySelector('#{self.html_id} input').click()"
        return button(label, lambda: None, look).on("click", js_handler=choose)


class FilePicker(_Picker):
    """A hidden upload field. It uploads a file as soon as one is chosen, and then resets."""

    def __init__(
        self,
        receive: Callable[[FileUpload], Awaitable[None]],
        max_bytes: int,
        too_large: Callable[[], object],
    ) -> None:
        async def uploaded(event: UploadEventArguments) -> None:
            self.reset()
            await receive(event.file)

        super().__init__(
            on_upload=uploaded, on_rejected=too_large, max_file_size=max_bytes, auto_upload=True
        )
        self.style("display: none")


class FilesPicker(_Picker):
    """Like `FilePicker`, for files that are chosen together and share `max_bytes`."""

    def __init__(
        self,
        receive: Callable[[Sequence[FileUpload]], Awaitable[None]],
        max_bytes: int,
        too_large: Callable[[], object],
    ) -> None:
        async def uploaded(event: MultiUploadEventArguments) -> None:
            self.reset()
            await receive(event.files)

        super().__init__(
            multiple=True,
            on_multi_upload=uploaded,
            on_rejected=too_large,
            max_file_size=max_bytes,
            max_total_size=max_bytes,
            auto_upload=True,
        )
        self.style("display: none")


def file_button(
    label: str, on_file: Callable[[bytes, str], object], max_bytes: int, too_large: str
) -> None:
    """A button that uploads a small file, and gives its content and name to `on_file`."""
    client = ui.context.client

    async def receive(file: FileUpload) -> None:
        data = await file.read()
        with client:  # The file may take this button off the page.
            on_file(data, file.name)

    FilePicker(receive, max_bytes, lambda: toast(too_large, bad=True)).button(label)
