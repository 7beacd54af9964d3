"""Choosing what goes into an adventure file, and downloading it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeVar

from nicegui import background_tasks, ui

from tischrunde.campaign.adventures.exporting import Choice, departure
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.rulebook.files.values import MAX_TEXT_LENGTH
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.tabletop.typed_text import as_typed
from tischrunde.web.kit import Dialog, Switch, box, button, card, send_file, text
from tischrunde.web.session import PageSession

K = TypeVar("K")


class SavingForm:
    def __init__(self, session: PageSession) -> None:
        self._session, self._client = session, ui.context.client
        say, view = session.say, session.view
        handouts = session.campaign.journal.handouts(session.seat.id)
        with Dialog(say(_("Save scenes as a file")), say) as self._dialog:
            self._title = ui.input(say(_("Title")), value=say(session.campaign.name))
            self._title.props["maxlength"] = MAX_NAME_LENGTH
            self._blurb = ui.textarea(say(_("What it is about"))).props("autogrow")
            self._blurb.props["maxlength"] = MAX_TEXT_LENGTH
            self._scenes = self._switches(_("Scenes"), {k: s.name for k, s in view.scenes.items()})
            self._handouts = self._switches(_("Handouts"), {h.id: h.title for h in handouts})
            self._tables = self._switches(_("Random tables"), view.random_tables)
            extras: dict[str, Localizable] = {}
            if any(not figure.creature for figure in view.party_with()):
                extras["characters"] = _("The party, as ready characters")
            if changes_between(session.ruleset.load_tables(), view.tables):
                extras["rules"] = _("All house rules, not only the rows that it uses")
            self._extras = self._switches(_("Besides"), extras, on=False)
            hint = _(
                "Scenes go out as they were prepared, with their people, things and your notes. "
                "The file is for game masters: it holds every secret."
            )
            text(say(hint), "muted")
        with self._dialog.footer:
            button(say(_("Cancel")), self._dialog.close)
            self._save = button(say(_("Download")), self._begin, "primary")

    def _switches(
        self, title: Localizable, options: Mapping[K, Localizable], *, on: bool = True
    ) -> Callable[[], list[K]]:
        """Draw a switch for each option, and return the function that says which are on."""
        say, switches = self._session.say, dict[K, Switch]()

        def flip_all() -> None:
            wanted = not any(switch.value for switch in switches.values())
            for switch in switches.values():
                switch.show(wanted)

        if options:
            with box():
                with box("spread"):
                    text(say(title), "eyebrow")
                    if len(options) > 2:
                        button(say(_("All or none")), flip_all, "chip").repeating()
                with card("stack adventure-list"):
                    for key, label in options.items():
                        switches[key] = Switch(say(label), on, lambda _value: None)
        return lambda: [key for key, switch in switches.items() if switch.value]

    def _choice(self) -> Choice:
        blurb, extras = (self._blurb.value or "").strip(), self._extras()
        return Choice(
            title=as_typed(self._title.value or "", self._session.campaign.name),
            blurb=Name(blurb, blurb) if blurb else None,
            scenes=self._scenes(),
            handouts=self._handouts(),
            random_tables=self._tables(),
            characters="characters" in extras,
            all_house_rules="rules" in extras,
        )

    def _begin(self) -> None:
        self._save.enable(False)
        _unawaited = background_tasks.create(self._download(), name="adventure")

    async def _download(self) -> None:
        session = self._session
        try:
            leaving = departure(session.campaign, session.seat.id, self._choice())
            name, content = await asyncio.to_thread(leaving.file, session.say)
        except Refusal as refusal:
            session.refuse(refusal)
            self._save.enable(True)
            return
        if self._dialog.is_open:
            with self._client:
                send_file(content, name, "application/octet-stream")
            self._dialog.close()
