"""The game master's start page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tischrunde.board import Board
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.adventures.importing import start_adventure
from tischrunde.campaign.adventures.package import Package
from tischrunde.campaign.adventures.ready import ready_adventures
from tischrunde.engine import RuleSet, Scene
from tischrunde.engine.validation import MAX_NAME_LENGTH, check_name
from tischrunde.i18n import Language, Name, Refusal, _
from tischrunde.i18n.language import Code
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.hosting.start_page import program_facts, quit_button
from tischrunde.web.kit import StaticHtml, box, button, card, heading, node, text, toast
from tischrunde.web.lobby.campaign_list import CampaignList
from tischrunde.web.lobby.cover import cover
from tischrunde.web.lobby.layout import lobby_page, table_path
from tischrunde.web.lobby.thumbnail import map_thumbnail

FIRST_SCENE = Scene(id="first", name=Name("Erste Szene", "First scene"), board=Board.blank(20, 15))
LANGUAGES: dict[Code, str] = {"de": "Deutsch", "en": "English"}


class StartPage:
    def __init__(
        self, library: Library, hosting: Hosting, say: Language, *, keep_language: bool
    ) -> None:
        """With `keep_language`, the table that is entered from here speaks `say` too."""
        self._library = library
        self._say = say
        self._keep_language = keep_language
        self._rulesets = [ruleset_named(name) for name in RULE_SETS]
        self._created: dict[tuple[str, str], Campaign] = {}
        with lobby_page(say):
            with box("hall-quit"):
                quit_button(hosting, say)
            with box("cluster hall-languages", "nav", label=say(_("Language"))):
                for code, name in LANGUAGES.items():
                    switch = partial(ui.navigate.to, f"?lang={code}")
                    button(name, switch, "chip", pressed=code == say.code)
            campaigns = CampaignList(library, say, lambda campaign: self._enter(lambda: campaign))
            with box("stack", "section"):
                text(say(_("Ready to play")), "eyebrow", "h2")
                with box("skirmishes"):
                    for ruleset in self._rulesets:
                        self._draw_skirmish(ruleset)
                    for ruleset in self._rulesets:
                        for package in ready_adventures(ruleset).values():
                            self._draw_adventure(package)
            with box("stack", "section"):
                text(say(_("A campaign of your own")), "eyebrow", "h2")
                self._draw_new_campaign()
                campaigns.import_button()
            program_facts(library.folder, say)

    def _draw_skirmish(self, ruleset: RuleSet[Any]) -> None:
        say, tables = self._say, self._library.tables_for(ruleset)
        name, events = ruleset.skirmish(tables)
        world = ruleset.world_type(tables=tables)
        for event in events:
            world = event.apply(world)
        create = partial(self._library.start_skirmish, ruleset)
        start = partial(self._create_once, (ruleset.id, ""), create)
        with box("skirmish"):
            StaticHtml(map_thumbnail(world, say))
            with box("skirmish-text stack"):
                text(say(_("A skirmish for {rules}", rules=ruleset.name)), "eyebrow")
                heading(say(name), 3)
                if world.scene and world.scene.text:
                    text(say(world.scene.text), "skirmish-story")
                text(say(_("Characters, enemies and map are ready. Nothing to set up.")), "muted")
                button(say(_("Start the skirmish")), partial(self._enter, start), "primary")

    def _draw_adventure(self, package: Package) -> None:
        say, entry, ruleset = self._say, package.file.entry, package.file.ruleset
        create = partial(start_adventure, self._library, package, say)
        start = partial(self._create_once, (package.key, ""), create)
        with box("ready-adventure"):
            # Making it means playing the adventure's opening, which the page does not wait for.
            picture = StaticHtml(node("vignette"))
            picture.client.on_connect(lambda: picture.show(cover(package, say)))
            with box("skirmish-text stack"):
                text(say(_("An adventure for {rules}", rules=ruleset.name)), "eyebrow")
                heading(say(entry.title), 3)
                text(say(entry.blurb or ""), "skirmish-story")
                text(say(_("Characters are ready, and its notes guide you.")), "muted")
                button(say(_("Start the adventure")), partial(self._enter, start), "primary")

    def _draw_new_campaign(self) -> None:
        say = self._say

        def create(ruleset: RuleSet[Any]) -> Campaign:
            name = (field.value or "").strip()
            if not name:
                raise Refusal("no-name", "Give the campaign a name first.")
            check_name(name)
            events = [
                *opening_events(self._library.tables_for(ruleset)),
                ScenePrepared(FIRST_SCENE),
                SceneShown(FIRST_SCENE.id),
            ]
            return self._create_once(
                (ruleset.id, name), lambda: self._library.create(ruleset, Name(name, name), events)
            )

        with card("stack founding"):
            text(say(_("Begin with an empty map, invite your group and build characters.")))
            with box("cluster"):
                field = ui.input(say(_("Name of the campaign"))).classes("grow")
                field.props["maxlength"] = MAX_NAME_LENGTH
                for ruleset in self._rulesets:
                    begin = partial(self._enter, partial(create, ruleset))
                    button(say(_("Begin with {rules}", rules=ruleset.name)), begin)

    def _create_once(self, key: tuple[str, str], make: Callable[[], Campaign]) -> Campaign:
        """Create the campaign for this key only once, also on a double click."""
        if self._created.get(key) not in self._library.campaigns.values():
            self._created[key] = make()
        return self._created[key]

    def _enter(self, get_campaign: Callable[[], Campaign]) -> None:
        try:
            campaign = get_campaign()
            seat = campaign.seats.game_master
            if self._keep_language:
                campaign.seating.set_preferences(seat.id, language=self._say.code)
        except Refusal as refusal:
            toast(self._say(refusal), bad=True)
        else:
            ui.navigate.to(table_path(seat))
