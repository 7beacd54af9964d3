"""The table's frame. One tree serves every screen; `table.css` lays it out."""

from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from tischrunde.engine import SceneId
from tischrunde.engine.scene import is_for_exploring
from tischrunde.i18n import _
from tischrunde.web.figures.approval import approval_banner
from tischrunde.web.hosting.banner import hosting_banner
from tischrunde.web.kit import Panel, begin_page, box, button, heading, stylesheet
from tischrunde.web.kit.sources import source_of
from tischrunde.web.map_import.picker import take_map_files
from tischrunde.web.phone import home_screen
from tischrunde.web.phone.calls import Calls
from tischrunde.web.seats.roster import seat_players_after_import
from tischrunde.web.session import PageSession
from tischrunde.web.shop.treasure import treasure_chip
from tischrunde.web.table.actions.bar import ActionBar
from tischrunde.web.table.answers import PetitionAnswers
from tischrunde.web.table.approvals import Approvals
from tischrunde.web.table.header import header_buttons, phone_headline
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_area import MapArea
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.narration import Narration
from tischrunde.web.table.notice import RequestBar
from tischrunde.web.table.party import PartyList
from tischrunde.web.table.rolls import Rolls
from tischrunde.web.table.tabs import FIGURES, TABLE, TabBar, has_figure, tabs_of
from tischrunde.web.talk.bar import talk_bar
from tischrunde.web.talk.scenes import SceneList
from tischrunde.web.talk.side_panel import SidePanel, general_tools
from tischrunde.web.talk.stage import enlarge_picture_on_tap, scene_sections
from tischrunde.web.talk.tool_buttons import ToolButtons

HERE = Path(__file__).parent


class TablePage:
    def __init__(self, session: PageSession) -> None:
        self._session, say = session, session.say
        self._has_figure = has_figure(session)
        self._tab = TABLE if self._has_figure else FIGURES
        self._wants_map = False
        self._dungeon: SceneId | None = None
        begin_page(say(session.campaign.name), say)
        for name in ("table.css", "phone.css", "notice.css", "../talk/talk.css", "sideways.css"):
            stylesheet(HERE / name)
        for name in ("focus.js", "bar_height.js", "screen_size.js", "../chronicle/chat.js"):
            ui.add_body_html(f'<script type="module">{source_of(HERE / name)}</script>')

        with box("table-page") as self._root:
            if session.seat.is_game_master:
                hosting_banner(session)
                Approvals(session)
            header = box("topbar", "header")
            with box("playing", "main") as playing:
                # Made first, because the map draws what the log has just read.
                log = Log(session)
                selection = self._selection = MapSelection(session)
                with box("left-column") as left:
                    PartyList(selection)
                if not session.seat.is_game_master:
                    Narration(session, log)
                area = MapArea(selection, log)
                with box("talk") as talk:
                    area.scene.move(talk)
                    enlarge_picture_on_tap(session, area.scene)
                    scene_sections(selection, log)
                with box("map-chips"):
                    treasure_chip(session)
                    self._map_switch = button("", self._switch_map, "chip")
                actions = ActionBar(selection)
                if session.seat.is_game_master:
                    panel = SidePanel(selection)
                    with left:
                        SceneList(session, panel.choose_scene)
                        ToolButtons(session, "panel-tools").show(general_tools(session))
                    with actions.root:
                        talk_bar(selection)
                log.root.move(playing)
                Rolls(selection)
            self._pane = Panel(self._draw_pane, "pane", "main")
            self._notice = RequestBar(selection, log)
        with header:
            heading(say(session.campaign.name), 1, "desktop-only")
            phone_headline(selection)
            self._tabs = TabBar(session, self._open)
            header_buttons(session)
        ui.on("phone", lambda report: selection.set_on_phone(report.args is True))
        ui.on("hover", lambda report: selection.set_can_hover(report.args is True))
        home_screen.offer_as_app(session)
        Calls(selection)
        approval_banner(session)
        if session.seat.is_game_master:
            take_map_files(session, self._show_new_map)
            seat_players_after_import(session)
        else:
            PetitionAnswers(session)
        self._show()
        session.on_change(self._show)

    def _draw_pane(self, draw: Callable[[PageSession], object]) -> None:
        with box("pane-page"):
            draw(self._session)

    def _open(self, tab: str) -> None:
        self._tab = tab
        _unawaited = ui.run_javascript(f"getHtmlElement({self._pane.id}).scrollTop = 0")
        self._show()

    def _show_new_map(self) -> None:
        self._wants_map = True
        self._open(TABLE)

    def _follow_into_dungeons(self) -> None:
        """A phone turns to the map where the party explores, and back to the scene afterwards."""
        view = self._session.view
        dungeon = view.shown if is_for_exploring(view.scene) else None
        if dungeon != self._dungeon:
            self._dungeon, self._wants_map = dungeon, dungeon is not None

    def _switch_map(self) -> None:
        self._wants_map = not self._wants_map
        self._show()

    def _show(self) -> None:
        session, view = self._session, self._session.view
        if has_figure(session) != self._has_figure:
            self._has_figure = not self._has_figure
            self._tab = TABLE if self._has_figure else FIGURES
        draw = None
        if self._tab != TABLE:
            draw = next(tab.draw for tab in tabs_of(session) if tab.key == self._tab)
        self._selection.set_table_hidden(draw is not None)
        self._pane.show(draw)
        self._notice.set_table_hidden(draw is not None)
        self._tabs.show(self._tab)
        self._follow_into_dungeons()
        self._map_switch.set_text(session.say(_("Scene") if self._wants_map else _("Show the map")))
        states = {
            "in-pane" if draw else f"in-{self._tab}": True,
            "fighting" if view.fight else "calm": True,
            "mapless": not view.has_map,
            "map-first": view.has_map and (view.fight is not None or self._wants_map),
        }
        self._root.props["data-commit"] = session.campaign.history.head.id
        wanted = ["table-page", *(state for state, holds in states.items() if holds)]
        if wanted != list(self._root.classes):
            self._root.classes(replace=" ".join(wanted))
