"""The game master's start page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from tischrunde.board import Board
from tischrunde.campaign import Campaign, Library
from tischrunde.engine import RuleSet, Scene
from tischrunde.engine.validation import LONGEST_NAME
from tischrunde.i18n import Language, Name, Refusal, _
from tischrunde.i18n.language import Code
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening
from tischrunde.web.kit import StaticHtml, box, button, card, heading, text, toast
from tischrunde.web.lobby.campaign_list import Shelf
from tischrunde.web.lobby.layout import hall, table_path
from tischrunde.web.lobby.thumbnail import vignette

FIRST_SCENE = Scene(id="first", name=Name("Erste Szene", "First scene"), board=Board.blank(20, 15))
LANGUAGES: dict[Code, str] = {"de": "Deutsch", "en": "English"}


class StartPage:
    def __init__(self, library: Library, say: Language, *, keep_language: bool) -> None:
        """With `keep_language`, the table that is entered from here speaks `say` too."""
        self._library = library
        self._say = say
        self._keep_language = keep_language
        self._rulesets = [ruleset_named(name) for name in RULE_SETS]
        self._founded: dict[tuple[str, str], Campaign] = {}
        self._shelf = Shelf(library, say, lambda campaign: self._enter(lambda: campaign))

    def draw(self) -> None:
        say = self._say
        with hall(say):
            with box("cluster hall-languages", "nav", label=say(_("Language"))):
                for code, name in LANGUAGES.items():
                    switch = partial(ui.navigate.to, f"?lang={code}")
                    button(name, switch, "chip", pressed=code == say.code)
            self._shelf.draw()
            with box("stack", "section"):
                text(say(_("Ready to play")), "eyebrow", "h2")
                with box("skirmishes"):
                    for ruleset in self._rulesets:
                        self._skirmish(ruleset)
            with box("stack", "section"):
                text(say(_("A campaign of your own")), "eyebrow", "h2")
                self._new_campaign()
                self._shelf.import_button()
            folder = str(self._library.folder)
            text(say(_("Everything is saved as you play, in {folder}", folder=folder)), "muted")

    def _skirmish(self, ruleset: RuleSet[Any]) -> None:
        say, tables = self._say, self._library.tables_for(ruleset)
        name, events = ruleset.skirmish(tables)
        world = ruleset.world_type(tables=tables)
        for event in events:
            world = event.apply(world)
        start = partial(self._once, (ruleset.id, ""), lambda: self._library.start_skirmish(ruleset))
        with box("skirmish"):
            StaticHtml(vignette(world, say))
            with box("skirmish-text stack"):
                text(say(_("A skirmish for {rules}", rules=ruleset.name)), "eyebrow")
                heading(say(name), 3)
                if world.scene and world.scene.text:
                    text(say(world.scene.text), "skirmish-story")
                text(say(_("Characters, enemies and map are ready. Nothing to set up.")), "muted")
                button(say(_("Start the skirmish")), partial(self._enter, start), "primary")

    def _new_campaign(self) -> None:
        say = self._say

        def create(ruleset: RuleSet[Any]) -> Campaign:
            name = (field.value or "").strip()
            if not name:
                raise Refusal("no-name", "Give the campaign a name first.")
            if len(name) > LONGEST_NAME:
                raise Refusal("bad-name", "A name has 1 to {most} characters.", most=LONGEST_NAME)
            events = [
                *opening(self._library.tables_for(ruleset)),
                ScenePrepared(FIRST_SCENE),
                SceneShown(FIRST_SCENE.id),
            ]
            return self._once(
                (ruleset.id, name), lambda: self._library.create(ruleset, Name(name, name), events)
            )

        with card("stack founding"):
            text(say(_("Begin with an empty map, invite your group and build characters.")))
            with box("cluster"):
                field = ui.input(say(_("Name of the campaign"))).classes("grow")
                field.props["maxlength"] = LONGEST_NAME
                for ruleset in self._rulesets:
                    begin = partial(self._enter, partial(create, ruleset))
                    button(say(_("Begin with {rules}", rules=ruleset.name)), begin)

    def _once(self, key: tuple[str, str], found: Callable[[], Campaign]) -> Campaign:
        """A double click founds one campaign, not two."""
        if self._founded.get(key) not in self._library.campaigns.values():
            self._founded[key] = found()
        return self._founded[key]

    def _enter(self, which: Callable[[], Campaign]) -> None:
        try:
            campaign = which()
            seat = campaign.seats.game_master
            if self._keep_language:
                campaign.seating.set_preferences(seat.id, language=self._say.code)
        except Refusal as refusal:
            toast(self._say(refusal), bad=True)
        else:
            ui.navigate.to(table_path(seat))
