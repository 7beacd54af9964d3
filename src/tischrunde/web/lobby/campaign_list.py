"""The list of campaigns on the start page, with their import and export as archives."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from babel.dates import format_date
from fastapi import Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from nicegui import Client, app, ui
from nicegui.elements.upload_files import FileUpload
from starlette.background import BackgroundTask

from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.storage import dates
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import not_saved
from tischrunde.engine import PARTY
from tischrunde.i18n import Joined, Language, Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.rulebook.files.zip_contents import MEGABYTE
from tischrunde.web.kit import (
    FilePicker,
    box,
    button,
    card,
    icon_button,
    node,
    stylesheet,
    text,
    toast,
)
from tischrunde.web.lobby.campaign_dialog import CampaignDialog

STYLE = Path(__file__).with_name("campaign_list.css")


def register(library: Library) -> None:
    library.on_close.append(_reload_pages)

    @app.get("/host/{token}/export/{key}")
    async def export(token: str, key: str, request: Request) -> Response:
        if not library.is_host(token) or key not in library.campaigns:
            return Response(status_code=404)
        say = Language.preferred(request.headers.get("accept-language"))
        try:
            name, scratch = say(library.campaigns[key].name), tempfile.TemporaryDirectory()
        except OSError as error:
            return PlainTextResponse(say(not_saved(error)), 409)
        target, cleanup = Path(scratch.name) / "archive", BackgroundTask(scratch.cleanup)
        try:
            await asyncio.to_thread(write_archive, library.path_of(key), target)
        except Refusal as refusal:
            return PlainTextResponse(say(refusal), 409, background=cleanup)
        headers = {"Cache-Control": "no-store"}
        filename = file_name(name, "zip")
        return FileResponse(target, 200, headers, "application/zip", cleanup, filename)


def _reload_pages(campaign: Campaign) -> None:
    """Reload each page that holds one of the campaign's tokens, a sleeping one as it wakes."""
    tokens = {seat.token for seat in campaign.seats} | {campaign.seating.invitation}
    for client in tuple(Client.instances.values()):
        if tokens.intersection(client.request.path_params.values()):
            with client:
                ui.navigate.reload()


class CampaignList:
    def __init__(self, library: Library, say: Language, enter: Callable[[Campaign], None]) -> None:
        self._library, self._say, self._enter = library, say, enter
        stylesheet(STYLE)
        self._section = box("stack", "section")
        self._show()

    def import_button(self) -> None:
        say, client = self._say, ui.context.client
        free_bytes = max(1, shutil.disk_usage(self._library.folder).free)  # 0 would mean no limit.

        async def receive(file: FileUpload) -> None:
            with client:
                try:
                    with tempfile.TemporaryDirectory() as scratch:
                        await file.save(source := Path(scratch) / "archive")
                        path = await asyncio.to_thread(read_archive, source, self._library.folder)
                except (Refusal, OSError) as error:
                    toast(say(error if isinstance(error, Refusal) else not_saved(error)), bad=True)
                    return
                self._show()
                campaign = self._library.campaigns[path.stem]
                name = campaign.name
                toast(say(_("“{name}” was imported. Its players need new links.", name=name)))
                if any(seat.figures for seat in campaign.seats):
                    self._enter(campaign)

        def too_large() -> None:
            no_room = _(
                "The disk has room for {most} MB, and the archive is larger. "
                "Make room and reload the page.",
                most=free_bytes // MEGABYTE,
            )
            toast(say(no_room), bad=True)

        with box("cluster"):
            FilePicker(receive, free_bytes, too_large).button(say(_("Import an archive")))
            text(say(_("A campaign that was exported here or on another computer.")), "muted")

    def _show(self) -> None:
        library, say = self._library, self._say
        library.rescan()
        self._section.set_visibility(bool(library.campaigns or library.unreadable))
        self._section.clear()
        with self._section:
            if library.campaigns:
                text(say(_("Carry on playing")), "eyebrow", "h2")
                with box("campaigns"):
                    for key, campaign in reversed(library.campaigns.items()):
                        self._draw_campaign(key, campaign)
            if library.unreadable:
                text(say(_("Files that could not be opened")), "eyebrow", "h2")
            for path, refusal in library.unreadable.items():
                with card("stack"):
                    text(path.name, "tone-bad")
                    text(say(refusal), "muted")
                    with box("cluster"):
                        button(say(_("Restore a backup")), partial(self._open_dialog, path.stem))

    def _draw_campaign(self, key: str, campaign: Campaign) -> None:
        say, world = self._say, campaign.world
        party = [f for f in world.figures.values() if f.side == PARTY and not f.creature]
        fight = _("In a fight, turn {turn}", turn=world.fight.turn) if world.fight else None
        trouble = self._library.backup_failure(key)
        content = node(
            "campaign-text",
            node("heading", say(campaign.name)),
            node("tone-critical", say(Joined((campaign.ruleset.name, fight), " · "))),
            node("muted", say(Joined(party) or _("No character yet"))),
            *(node("muted", line) for line in self._dates(campaign)),
            node("tone-bad", say(trouble)) if trouble else None,
        )
        with box("shelf-item"):
            button(content, partial(self._open, key), classes="campaign")
            label = say(_("Rename, export, restore or delete"))
            icon_button("more_vert", label, partial(self._open_dialog, key), "bare")

    def _dates(self, campaign: Campaign) -> Iterator[str]:
        def local(moment: datetime) -> str:
            naive = moment.astimezone().replace(tzinfo=None)
            day = format_date(naive, "medium", locale=self._say.code)
            return f"{day}, {naive:%H:%M}"

        if played := dates.last_played(campaign.store):
            yield self._say(_("Last played: {when}", when=local(played)))
        if imported := dates.imported(campaign.store):
            yield self._say(_("Imported: {when}", when=local(imported)))

    def _open(self, key: str) -> None:
        if campaign := self._library.campaigns.get(key):
            self._enter(campaign)
        else:
            self._show()

    def _open_dialog(self, key: str) -> None:
        try:
            CampaignDialog(self._library, key, self._say, self._show)
        except Refusal:
            self._show()
