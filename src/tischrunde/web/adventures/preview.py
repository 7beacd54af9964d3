"""What an adventure would bring into the campaign, shown before anything changes."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from nicegui import background_tasks

from tischrunde.campaign.adventures.importing import Arrival, bring
from tischrunde.campaign.adventures.package import Package
from tischrunde.engine import SceneId
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook.tables.changes import apply_changes
from tischrunde.tabletop.adventures.bringing import new_tables, scene_names
from tischrunde.tabletop.adventures.summary import scene_summary
from tischrunde.web.kit import Dialog, Switch, box, button, card, text, toast
from tischrunde.web.rules.files_preview import draw_changes
from tischrunde.web.rules.updating import offer_update
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("adventures.css")


class Preview:
    def __init__(
        self, session: PageSession, package: Package, choose: Callable[[SceneId], object]
    ) -> None:
        self._session, self._package, self._choose = session, package, choose
        self._basis = session.view.tables
        self._arrivals: dict[bool, Arrival] = {}
        """By whether the campaign's house rules hold where they clash with the adventure's."""
        self._take_theirs = False
        self._with_characters = not session.view.party_with()
        say, entry = session.say, package.file.entry
        with Dialog(say(entry.title), say) as self._dialog:
            if entry.blurb:
                text(say(entry.blurb), "adventure-story")
            self._body = box("stack")
        with self._dialog.footer:
            button(say(_("Cancel")), self._dialog.close)
            self._confirm = button(say(_("Bring it in")), self._bring, "primary")
        self._begin_reading()

    def _begin_reading(self) -> None:
        self._take_theirs = False
        self._confirm.enable(False)
        with self._body.clear():
            text(self._session.say(_("Reading the file …")), "muted")
        _unawaited = background_tasks.create(self._read(), name="adventure")

    async def _read(self) -> None:
        say, world = self._session.say, self._session.view

        def both_ways() -> dict[bool, Arrival]:
            ours = Arrival.of(self._package, world, say)
            if not ours.rules.clashing:
                return {True: ours}
            return {True: ours, False: Arrival.of(self._package, world, say, keep_ours=False)}

        problem = None
        try:
            self._arrivals, self._basis = await asyncio.to_thread(both_ways), world.tables
        except Refusal as refusal:
            problem = refusal
        if not self._dialog.is_open:
            return
        with self._body.clear():
            if problem:
                text(say(problem), "card tone-bad").props("role=alert")
                text(say(_("Nothing has changed. Mend the file and upload it again.")), "muted")
            else:
                self._draw(self._arrivals[True])
        self._confirm.enable(problem is None)

    def _draw(self, arrival: Arrival) -> None:
        say, world, adventure = self._session.say, self._session.view, arrival.adventure
        if arrival.command.key in world.adventures:
            again = _("You have this adventure already. Its scenes come in anew.")
            text(say(again), "tone-critical")
        if arrival.rules.clashing:
            self._draw_clash(arrival)
        text(say(_("Scenes")), "eyebrow")
        with card("stack adventure-list"):
            for scene, name in zip(adventure.scenes, scene_names(world, adventure), strict=True):
                with box("spread"):
                    text(say(name))
                    text(say(scene_summary(adventure, scene)), "muted")
        if characters := adventure.characters:
            label = _("Add to the party: {names}", names=Joined(characters))
            Switch(say(label), self._with_characters, self._set_characters)
        self._list(_("Handouts"), [handout.title for handout in arrival.handouts])
        self._list(_("Random tables"), new_tables(world, adventure))
        if arrival.rules.free:
            text(say(_("House rules")), "eyebrow")
            draw_changes(arrival.rules.free, arrival.tables, say)
        hint = _(
            "Players see no scene and no handout until you show it. "
            "They do learn of house rules that are not secret. "
            "You can take it all back in one step."
        )
        text(say(hint), "muted")

    def _draw_clash(self, arrival: Arrival) -> None:
        say, rules = self._session.say, arrival.rules
        with card("stack adventure-clash"):
            clash = _(
                "Its house rules clash with yours here. Yours hold, unless you choose otherwise."
            )
            text(say(clash))
            theirs = apply_changes(self._basis, rules.chosen(keep_ours=False))
            draw_changes(rules.clashing, theirs, say)
            Switch(say(_("Take the adventure’s rules")), self._take_theirs, self._set_rules)

    def _list(self, title: Localizable, entries: Sequence[Localizable]) -> None:
        if entries:
            with box():
                text(self._session.say(title), "eyebrow")
                text(self._session.say(Joined(entries, " · ")))

    def _set_rules(self, theirs: bool) -> None:
        self._take_theirs = theirs

    def _set_characters(self, wanted: bool) -> None:
        self._with_characters = wanted

    def _bring(self) -> None:
        session, arrival = self._session, self._arrivals[not self._take_theirs]
        if session.view.tables != self._basis:
            stale = _("The rules have changed meanwhile. Check the preview again.")
            toast(session.say(stale), bad=True)
            return self._begin_reading()
        before = len(session.view.scenes)
        arrival = arrival if self._with_characters else arrival.without_characters()
        if self._dialog.is_open and session.attempt(
            bring, session.campaign, session.seat.id, arrival
        ):
            self._dialog.close()
            toast(
                session.say(_("“{name}” is among your scenes now.", name=arrival.adventure.title))
            )
            self._choose(list(session.view.scenes)[before + self._package.file.opening])
            offer_update(session, arrival.command.changes)
        return None
