"""The game master's way to adventure files: bringing one in, or saving scenes as one."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign.adventures.package import MAX_BYTES, Package, too_large
from tischrunde.campaign.adventures.ready import ready_adventures
from tischrunde.engine import SceneId
from tischrunde.i18n import Refusal, _
from tischrunde.web.adventures.preview import STYLE, Preview
from tischrunde.web.adventures.saving import SavingForm
from tischrunde.web.kit import Dialog, FilePicker, button, node, stylesheet, text
from tischrunde.web.session import PageSession


def open_adventures(session: PageSession, choose: Callable[[SceneId], object]) -> None:
    """`choose` gets the opening scene of an adventure that has come in."""
    say, client = session.say, ui.context.client

    def preview(package: Package) -> None:
        dialog.answer(lambda: Preview(session, package, choose))

    def refuse(refusal: Refusal) -> None:
        problem.set_text(say(refusal))
        problem.set_visibility(True)

    async def receive(file: FileUpload) -> None:
        try:
            data = await file.read()
            package = await asyncio.to_thread(Package.uploaded, data, file.name, session.ruleset)
        except Refusal as refusal:
            refuse(refusal)
        else:
            with client:
                preview(package)

    stylesheet(STYLE)
    with Dialog(say(_("Adventures")), say) as dialog:
        about = _(
            "An adventure is one file with scenes and all that belongs to them. "
            "It comes into any campaign of these rules, and you see first what it brings."
        )
        text(say(about), "muted")
        problem = text("", "card tone-bad").props("role=alert")
        problem.set_visibility(False)
        if ready := ready_adventures(session.ruleset):
            text(say(_("Ready to play")), "eyebrow")
        for package in ready.values():
            entry = package.file.entry
            face = node(
                "stack", node("heading", say(entry.title)), node("muted", say(entry.blurb or ""))
            )
            button(face, partial(preview, package), classes="adventure-ready")
        picker = FilePicker(receive, MAX_BYTES, lambda: refuse(too_large()))
    with dialog.footer:
        button(say(_("Save scenes as a file")), lambda: dialog.answer(partial(SavingForm, session)))
        picker.button(say(_("Load from a file")), "primary")
