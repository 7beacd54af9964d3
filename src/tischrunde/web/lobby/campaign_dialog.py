"""The dialog that renames, exports, restores and deletes one campaign."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from babel.dates import format_datetime
from nicegui import background_tasks, ui

from tischrunde.campaign import Library
from tischrunde.campaign.pictures.cleanup import picture_bytes
from tischrunde.campaign.storage.backups import MINUTES_BETWEEN, Backup
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.i18n import Joined, Language, Localizable, Refusal, _
from tischrunde.rulebook.files.zip_contents import MEGABYTE
from tischrunde.web.kit import Dialog, box, button, text, toast


class CampaignDialog:
    """Manages one campaign. A file that does not open can only be restored or deleted."""

    def __init__(
        self, library: Library, key: str, say: Language, refresh: Callable[[], None]
    ) -> None:
        self._library, self._key, self._say, self._refresh = library, key, say, refresh
        file, campaign = library.path_of(key), library.campaigns.get(key)
        self._client = ui.context.client
        self._name = say(campaign.name) if campaign else file.name
        with Dialog(self._name, say) as self._dialog:
            if campaign:
                self._rename_row()
                self._pictures_row(picture_bytes(campaign.store))
            self._backup_list()
        with self._dialog.footer:
            button(say(_("Delete …")), self._ask_to_delete)
            if campaign:
                self._back_up_button = button(say(_("Back up now")), self._back_up)
                address = f"/host/{library.host_token}/export/{quote(key)}"
                button(say(_("Export")), partial(ui.download.from_url, address), "primary")

    def _rename_row(self) -> None:
        def rename() -> None:
            self._run(partial(self._library.rename, self._key, field.value or ""))

        with box("cluster"):
            field = ui.input(self._say(_("Name of the campaign")), value=self._name).classes("grow")
            field.on("keydown.enter", rename).props["maxlength"] = MAX_NAME_LENGTH
            button(self._say(_("Rename")), rename)

    def _pictures_row(self, size: int) -> None:
        def clear() -> Localizable:
            if cleared := self._library.clear_unused_pictures(self._key):
                return _("{size} MB of pictures were cleared out.", size=_megabytes(cleared))
            return _("No picture is unused.")

        if size:
            text(self._say(_("Pictures")), "eyebrow", "h3")
            explanation = _(
                "They take {size} MB. Clearing out keeps all that is in use or that can be "
                "brought back, and may pause the table for a few seconds.",
                size=_megabytes(size),
            )
            text(self._say(explanation), "muted")
            with box("cluster"):
                button(self._say(_("Clear out unused pictures")), partial(self._run, clear))

    def _back_up(self) -> None:
        """Back up in a thread, so that play goes on."""

        async def back_up() -> None:
            try:
                await asyncio.to_thread(self._library.back_up, self._key)
                outcome: Localizable = _("The present state is backed up.")
            except Refusal as refusal:
                outcome = refusal
            if not self._client.is_deleted:
                with self._client:
                    self._back_up_button.enable(True)
                    self._report(outcome)

        self._back_up_button.enable(False)
        _unawaited = background_tasks.create(back_up(), name="back up")

    def _backup_list(self) -> None:
        say, backups = self._say, self._library.backups(self._key)
        text(say(_("Backups")), "eyebrow", "h3")
        explanation = _(
            "One is made on starting, on stopping and every {minutes} minutes of play. "
            "Restoring backs up the present first, so nothing is lost.",
            minutes=MINUTES_BETWEEN,
        )
        text(say(explanation), "muted")
        if not backups:
            text(say(_("There is no backup yet.")))
        with box():
            for backup in backups:
                self._backup_row(backup)

    def _backup_row(self, backup: Backup) -> None:
        say, local = self._say, backup.made.astimezone().replace(tzinfo=None)
        when = format_datetime(local, "medium", locale=say.code)

        def restore() -> Localizable:
            lost = self._library.restore(self._key, backup)
            restored = _("The campaign is as it was on {when}.", when=when)
            lacking = _("Pictures that are missing from the backup folder: {count}", count=lost)
            return Joined((restored, lacking if lost else None), " ")

        with box("spread shelf-backup"):
            with box():
                text(when)
                if backup.before_restore:
                    text(say(_("Before a restore")), "muted")
            button(say(_("Restore")), partial(self._run, restore))

    def _ask_to_delete(self) -> None:
        say = self._say
        self._dialog.close()
        with Dialog(say(_("Are you sure?")), say) as self._dialog:
            text(say(_("“{name}” and its backups will be deleted for good.", name=self._name)))
        with self._dialog.footer:
            button(say(_("Keep it")), self._dialog.close)
            delete = partial(self._run, partial(self._library.delete, self._key))
            button(say(_("Delete for good")), delete, classes="shelf-danger")

    def _run(self, action: Callable[[], Localizable | None]) -> None:
        """Run an action, and show the message that it returns or its refusal."""
        if not self._dialog.is_open:
            return
        try:
            outcome = action()
        except Refusal as refusal:
            outcome = refusal
        self._report(outcome)

    def _report(self, outcome: Localizable | None) -> None:
        refused = isinstance(outcome, Refusal)
        if not refused:
            self._dialog.close()
        if outcome:
            toast(self._say(outcome), bad=refused)
        self._refresh()


def _megabytes(size: int) -> int:
    return math.ceil(size / MEGABYTE)
