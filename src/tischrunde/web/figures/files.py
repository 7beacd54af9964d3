"""Downloading and uploading character files."""

from collections.abc import Callable

from tischrunde.campaign import character_files
from tischrunde.engine import FigureId
from tischrunde.i18n import Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.web.kit import send_file, toast
from tischrunde.web.kit.picker import file_button
from tischrunde.web.session import PageSession


def download(session: PageSession, figure_id: FigureId) -> None:
    def send() -> None:
        file = character_files.download(session.campaign, session.seat.id, figure_id)
        name = file_name(session.say(session.view.figure(figure_id)), "toml")
        send_file(file.content, name, "application/toml")
        if file.notice:
            toast(session.say(file.notice))

    session.attempt(send)


def upload_button(session: PageSession, done: Callable[[], None] = lambda: None) -> None:
    def add(data: bytes, source: str) -> None:
        try:
            command = character_files.upload(session.campaign, session.seat.id, data, source)
        except Refusal as refusal:
            toast(say(refusal), bad=True)
            return
        if session.send(command):
            done()

    say = session.say
    too_large = say(_("That file is larger than 1 MB. Choose a character file (.toml)."))
    file_button(say(_("Load from a file")), add, MAX_FILE_BYTES, too_large)
