"""The dialog that renames, exports, restores and deletes one campaign."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from babel.dates import format_datetime
from nicegui import ui

from tischrunde.campaign import Library
from tischrunde.campaign.backups import MINUTES_BETWEEN, Backup
from tischrunde.engine.bounds import LONGEST_NAME
from tischrunde.web.kit import Dialog, box, button, text, toast
from tischrunde.wording import Language, Refusal, Wordable, _


class Upkeep:
    """A file that does not open has only its backups and the way to delete it."""

    def __init__(self, library: Library, key: str, say: Language, done: Callable[[], None]) -> None:
        self._library, self._key, self._say, self._done = library, key, say, done
        file, campaign = library.path_of(key), library.campaigns.get(key)
        self._name = say(campaign.name) if campaign else file.name
        with Dialog(self._name, say) as self._dialog:
            if campaign:
                self._rename_row()
            self._backup_list()
        with self._dialog.footer:
            button(say(_("Delete …")), self._ask_to_delete)
            if campaign:
                back_up = partial(library.back_up, key)
                saved = _("The present state is backed up.")
                button(say(_("Back up now")), partial(self._do, back_up, saved))
                address = f"/host/{library.host_token}/export/{quote(key)}"
                button(say(_("Export")), partial(ui.download.from_url, address), "primary")

    def _rename_row(self) -> None:
        def rename() -> None:
            self._do(partial(self._library.rename, self._key, field.value or ""), None)

        with box("cluster"):
            field = ui.input(self._say(_("Name of the campaign")), value=self._name).classes("grow")
            field.on("keydown.enter", rename).props["maxlength"] = LONGEST_NAME
            button(self._say(_("Rename")), rename)

    def _backup_list(self) -> None:
        say, backups = self._say, self._library.backups(self._key)
        text(say(_("Backups")), "eyebrow", "h3")
        how = _(
            "One is made on starting, on stopping and every {minutes} minutes of play. "
            "Restoring backs up the present first, so nothing is lost.",
            minutes=MINUTES_BETWEEN,
        )
        text(say(how), "muted")
        if not backups:
            text(say(_("There is no backup yet.")))
        with box():
            for backup in backups:
                self._backup_row(backup)

    def _backup_row(self, backup: Backup) -> None:
        say, local = self._say, backup.made.astimezone().replace(tzinfo=None)
        when = format_datetime(local, "medium", locale=say.code)
        restore = partial(self._library.restore, self._key, backup)
        restored = _("The campaign is as it was on {when}.", when=when)
        with box("spread shelf-backup"):
            with box():
                text(when)
                if backup.before_restore:
                    text(say(_("Before a restore")), "muted")
            button(say(_("Restore")), partial(self._do, restore, restored))

    def _ask_to_delete(self) -> None:
        say = self._say
        self._dialog.close()
        with Dialog(say(_("Are you sure?")), say) as self._dialog:
            text(say(_("“{name}” and its backups will be deleted for good.", name=self._name)))
        with self._dialog.footer:
            button(say(_("Keep it")), self._dialog.close)
            delete = partial(self._do, partial(self._library.delete, self._key), None)
            button(say(_("Delete for good")), delete, classes="shelf-danger")

    def _do(self, action: Callable[[], None], message: Wordable | None) -> None:
        if not self._dialog.is_open:
            return
        try:
            action()
        except Refusal as refusal:
            toast(self._say(refusal), bad=True)
        else:
            self._dialog.close()
            if message:
                toast(self._say(message))
        self._done()
