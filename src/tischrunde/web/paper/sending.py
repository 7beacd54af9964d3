"""Sending a PDF to the browser."""

import asyncio
from collections.abc import Callable, Sequence

from nicegui import background_tasks, ui

from tischrunde.engine import FigureId
from tischrunde.printing.blocks import Document
from tischrunde.printing.pdf import render
from tischrunde.printing.sheets import sheets
from tischrunde.web.kit import Button, button
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, Wordable
from tischrunde.wording.file_names import file_name


def pdf_button(
    sitting: Sitting, label: Wordable, make: Callable[[], Document], name: str = ""
) -> Button:
    """Typesetting runs in a thread, and the button rests meanwhile."""
    say, client = sitting.say, ui.context.client

    async def send() -> None:
        try:
            document = make()
            content = await asyncio.to_thread(render, document, say)
            if not client.is_deleted:
                with client:
                    ui.download.content(
                        content, file_name(say(document.title), "pdf"), "application/pdf"
                    )
        except Refusal as refusal:
            sitting.refuse(refusal)
        finally:
            if not made.is_deleted:
                made.enable(True)

    def begin() -> None:
        made.enable(False)
        _unawaited = background_tasks.create(send(), name="pdf")

    made = button(say(label), begin, name=name)
    return made


def sheets_of(sitting: Sitting, ids: Sequence[FigureId]) -> Document:
    """From the seat's view, so that paper tells no more than the screen."""
    figures = [f for i in ids if (f := sitting.view.figures.get(i)) and not f.veiled]
    if not figures:
        raise Refusal("no-such-figure", "That figure is not at the table.")
    return sheets(sitting.ruleset, sitting.view.tables, figures)
