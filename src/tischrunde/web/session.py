"""The state of one open page: its seat, its view of the world, and how it sends commands."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.element import Element

from tischrunde.campaign import Campaign, Library, Seat
from tischrunde.engine import Command, RuleSet, Waivable, World
from tischrunde.i18n import Language, Refusal, Text, _
from tischrunde.web.book.dialog import open_link
from tischrunde.web.book.links import STYLE, refusal_link
from tischrunde.web.following import follow_soon
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.kit import Dialog, browser_language, button, stylesheet, text, toast
from tischrunde.web.kit.panels import alive_check
from tischrunde.web.kit.static_html import LINK_TAPPED
from tischrunde.web.kit.widgets import SECOND_TAP
from tischrunde.web.outlook import Outlook, outlook_on
from tischrunde.web.presence import forget_page, note_page
from tischrunde.web.selection import Selection


class PageSession:
    """One open page of one seat. Create it in the page function, before drawing anything."""

    def __init__(self, campaign: Campaign, seat: Seat, hosting: Hosting, library: Library) -> None:
        self.campaign = campaign
        self.library = library
        self.ruleset: RuleSet[Any] = campaign.ruleset
        self.hosting = hosting
        self.seat = seat
        self.say = Language(seat.language or browser_language().code, self.ruleset.id)
        self.view: World = campaign.view(seat.id)
        """The world as the page last drew it."""
        self._outlook: Outlook | None = None
        self.selection = Selection(campaign, seat)
        self._client = ui.context.client
        self._watchers: list[tuple[Element, Callable[[], bool], Callable[[], object]]] = []
        self.show_moves: Callable[[World], bool] = lambda _view: False
        """Moves the tokens to a newer view ahead of the redraw. Returns whether any moved."""
        self.show_sight: Callable[[World], bool] = lambda _view: False
        """The same for what the move has brought into view, which follows the tokens."""
        self.once_allowed: dict[str, Callable[[], object]] = {}
        """By petition id: the callback to run if the game master allows it."""
        self._stale = False
        self.revoked = False
        """Whether its link has ended. The page is empty then, but its browser may still report."""
        note_page(campaign, seat.id, self._client)
        self._client.on_delete(campaign.subscribers.add(self._on_campaign_change))
        self._client.on_connect(self.catch_up)
        stylesheet(STYLE)
        ui.on(LINK_TAPPED, lambda tapped: self.look_up(str(tapped.args)))

    @property
    def outlook(self) -> Outlook:
        """The view as all screens have it that know the same and speak the same language."""
        if self._outlook is None:
            self._outlook = outlook_on(self.campaign, self.view, self.say)
        return self._outlook

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back after each change, until the container that is open now is gone or redrawn."""
        owner = ui.context.slot.parent
        self._watchers.append((owner, alive_check(owner), callback))

    def watch(self, draw: Callable[[], object]) -> None:
        """Call `draw` now, and again after each change as `on_change` does."""
        self.on_change(draw)
        draw()

    def attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        """Run something that may be refused. A refusal becomes a toast, and gives `False`."""
        if SECOND_TAP.get():
            return False
        try:
            action(*arguments)
        except Refusal as refusal:
            self.refuse(refusal)
            return False
        return True

    def refuse(self, refusal: Refusal) -> None:
        link = refusal_link(self.ruleset.book(), refusal)
        with self._client:
            toast(self.say(refusal), bad=True, link=link, label=self.say(_("Look up the rule")))

    def look_up(self, link: str) -> None:
        """Open what a link into the rule book leads to."""
        if not self.revoked:
            with self._client:
                open_link(link, self.ruleset.book(), self.view.tables, self.say)

    def send(
        self,
        command: Command[Any],
        moment: str | None = None,
        *,
        then: Callable[[], object] | None = None,
    ) -> bool:
        """Play a command that was chosen at `moment`, by default the one on the screen.

        `then` is called once it is done, which may be after the game master has insisted.
        A double tap plays once, even if the first tap has put another button under the finger.
        """
        if SECOND_TAP.get():
            return False
        moment = self.view.moment if moment is None else moment
        command_id = secrets.token_hex(8)
        try:
            self.campaign.submit(self.seat.id, command, command_id=command_id, moment=moment)
        except Refusal as refusal:
            if self.may_waive(refusal) and not command.overrule:
                insist = partial(self.send, replace(command, overrule=True), moment, then=then)
                self._offer_exception(refusal, _("Do it anyway"), insist)
            elif isinstance(refusal, Waivable) and command.actor in self.seat.figures:
                ask = partial(self._petition, command, moment, then)
                self._offer_exception(refusal, _("Ask the game master"), ask, may_refuse=True)
            else:
                self.refuse(refusal)
            return False
        if then:
            with self._client:
                then()
        return True

    def may_waive(self, refusal: Refusal | None) -> bool:
        return isinstance(refusal, Waivable) and self.seat.is_game_master

    def _offer_exception(
        self, refusal: Refusal, label: Text, act: Callable[[], object], *, may_refuse: bool = False
    ) -> None:
        """Show why the rules refuse, with a button that overrules them or asks for that."""

        def accept() -> None:
            if dialog.is_open:
                dialog.close_and(act)

        say = self.say
        with self._client, Dialog(say(_("The rules say no")), say) as dialog:
            text(say(refusal))
            if link := refusal_link(self.ruleset.book(), refusal):
                button(say(_("Look up the rule")), lambda: self.look_up(link), "chip")
        with dialog.footer:
            button(say(_("Leave it")), dialog.close)
            button(say(label), partial(self.attempt, accept) if may_refuse else accept, "primary")

    def _petition(
        self, command: Command[Any], moment: str, then: Callable[[], object] | None
    ) -> None:
        petition = self.campaign.petitions.ask(self.seat.id, command, moment)
        self.once_allowed = {petition: then} if then else {}
        toast(self.say(_("The game master has been asked.")))

    def _revoke(self) -> None:
        """Empty and reload a page whose link has ended, so that it can neither act nor see more."""
        if not self.revoked:
            self.revoked, self._stale, self._watchers = True, False, []
            # The seat may live on under another link, and the page can still send events.
            self.seat = replace(self.seat, id="")
            forget_page(self.campaign, self._client)
            self._client.content.clear()
            with self._client:
                ui.navigate.reload()

    def _on_campaign_change(self) -> None:
        seats = self.campaign.seats
        if self.seat.id not in seats or seats[self.seat.id].token != self.seat.token:
            self._revoke()
            return
        # A closed tab lingers for minutes in case it returns, and should cost nothing meanwhile.
        self._stale = True
        if not self._client.has_socket_connection:
            return
        # The page that acts goes on from the new state, so it cannot wait.
        if ui.context.slot_stack and ui.context.client is self._client:
            self.catch_up()
        else:
            follow_soon(self.campaign, self)

    def send_moves(self) -> bool:
        return self._needs_refresh and self.show_moves(self.campaign.view(self.seat.id))

    def send_sight(self) -> bool:
        return self._needs_refresh and self.show_sight(self.campaign.view(self.seat.id))

    @property
    def _needs_refresh(self) -> bool:
        return self._stale and not self._client.is_deleted

    def catch_up(self) -> None:
        """Redraw what has changed since the page was last drawn, if anything has."""
        if not self._needs_refresh:
            return
        self._stale = False
        before, self.seat = self.seat, self.campaign.seats[self.seat.id]
        self.view, self._outlook = self.campaign.view(self.seat.id), None
        if self.seat.language != before.language:
            with self._client:
                ui.navigate.reload()
            return
        for owner, alive, callback in tuple(self._watchers):
            if alive():
                with owner.default_slot:
                    callback()
        self._watchers = [(owner, alive, call) for owner, alive, call in self._watchers if alive()]
