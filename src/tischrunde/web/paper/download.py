"""Sending a PDF to the browser."""

import asyncio
from collections.abc import Callable, Sequence

from nicegui import background_tasks, ui

from tischrunde.engine import FigureId
from tischrunde.i18n import Localizable, Refusal
from tischrunde.i18n.file_names import file_name
from tischrunde.printing.blocks import Document
from tischrunde.printing.pdf import render
from tischrunde.printing.sheets import sheets
from tischrunde.web.kit import Button, button, send_file
from tischrunde.web.session import PageSession


def pdf_button(
    session: PageSession, label: Localizable, make: Callable[[], Document], name: str = ""
) -> Button:
    """A button that downloads a PDF. It is disabled while a thread does the typesetting."""
    say, client = session.say, ui.context.client

    async def send() -> None:
        try:
            document = make()
            content = await asyncio.to_thread(render, document, say)
            if not client.is_deleted:
                with client:
                    send_file(content, file_name(say(document.title), "pdf"), "application/pdf")
        except Refusal as refusal:
            session.refuse(refusal)
        finally:
            if not made.is_deleted:
                made.enable(True)

    def begin() -> None:
        made.enable(False)
        _unawaited = background_tasks.create(send(), name="pdf")

    made = button(say(label), begin, name=name)
    return made


def sheets_of(session: PageSession, ids: Sequence[FigureId]) -> Document:
    """These figures' sheets from the seat's view, so that paper shows no more than the screen."""
    figures = [f for i in ids if (f := session.view.figures.get(i)) and not f.veiled]
    if not figures:
        raise Refusal("no-such-figure", "That figure is not at the table.")
    return sheets(session.ruleset, session.view.tables, figures)
