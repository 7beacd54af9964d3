"""The cards of those whom the party meets in a scene."""

from functools import partial
from typing import NamedTuple

from nicegui.element import Element

from tischrunde.engine import PARTY, Figure, FigureId
from tischrunde.i18n import _
from tischrunde.web.kit import Button, Keyed, Node, StaticHtml, box, button, node, text
from tischrunde.web.scenes.drawing import initials
from tischrunde.web.scenes.pictures import picture_url
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.talk.person import caption, card_tools
from tischrunde.web.talk.riding import saddle_tools
from tischrunde.web.talk.tool_buttons import ToolButtons


class PersonCard(NamedTuple):
    face: StaticHtml
    select: Button | None
    tools: ToolButtons


class People:
    """Beside a map the tokens show who is there, so only those who offer something get a card."""

    def __init__(self, selection: MapSelection, log: Log) -> None:
        self._selection, self._session, self._log = selection, selection.session, log
        self._cards: dict[FigureId, PersonCard] = {}
        with box("people", "section"):
            self._title = text("", "eyebrow", "h2")
            self._list: Keyed[FigureId] = Keyed(self._draw, "people-cards")
            self._hint = text("", "muted")
        selection.watch(self._show)

    def _present(self) -> list[Figure]:
        session, view = self._session, self._session.view
        if view.fight or view.scene is None:
            return []
        here = [f for f in view.figures.values() if f.scene == view.shown and f.side != PARTY]
        if view.scene.board is None:
            party = (f for f in view.figures.values() if f.scene == view.shown and f.side == PARTY)
            here += (figure for figure in party if any(saddle_tools(session, figure)))
            # A player's phone has room for few cards, so those with a button come first.
            return sorted(here, key=lambda figure: not any(card_tools(session, figure)))
        if session.seat.is_game_master:
            return []
        return [figure for figure in here if any(card_tools(session, figure))]

    def _show(self) -> None:
        session, say, here = self._session, self._session.say, self._present()
        if session.view.fight and not (self._cards or self._hint.text):
            return  # It is empty, and stays so during the fight.
        scene, words = session.view.scene, self._last_words()
        invites = session.seat.is_game_master and not here and scene and not scene.board
        self._title.set_text(say(_("Who is here")) if here else "")
        self._hint.set_text(
            say(_("The party is alone here. “Person” brings somebody in.")) if invites else ""
        )
        self._list.show({figure.id: figure.id for figure in here})
        self._cards = {figure.id: self._cards[figure.id] for figure in here}
        for figure, letters in zip(here, initials([say(f.name) for f in here]), strict=True):
            card = self._cards[figure.id]
            card.face.show(self._face(figure, letters, words.get(figure.id)))
            card.tools.show(card_tools(session, figure))
            if card.select:
                card.select.set_pressed(figure.id == self._selection.selected)

    def _last_words(self) -> dict[FigureId | None, str]:
        """What each has last said aloud since the scene began. Only players get it."""
        words: dict[FigureId | None, str] = {}
        for entry in () if self._session.seat.is_game_master else self._log.entries:
            if entry.lines[0].heading:
                words.clear()
            elif entry.post and entry.post.kind == "chat":
                words[entry.post.speaker.figure] = entry.post.text
        return words

    def _draw(self, figure: FigureId) -> Element:
        session, select = self._session, None
        with box("card person") as card:
            if session.seat.is_game_master:
                choose = partial(self._selection.select, figure)
                select = button("", choose, "bare", classes="person-select")
            with select or card:
                face = StaticHtml(node(""))
            self._cards[figure] = PersonCard(face, select, ToolButtons(session, "person-tools"))
        return card

    def _face(self, figure: Figure, letters: str, words: str | None) -> Node:
        session, say = self._session, self._session.say
        url = picture_url(session, figure.portrait)
        look = "unseen" if figure.hidden else session.view.attitude(figure.side)
        portrait = node(
            f"portrait {look}",
            None if url else letters,
            style=f"background-image: url({url})" if url else "",
        )
        return node(
            "person-face" if figure.up else "person-face out",
            portrait,
            node(
                "person-words",
                node("person-name", say(figure.name)),
                node("muted", say(caption(session, figure))),
                node("person-said", say(_("“{words}”", words=words))) if words else None,
            ),
        )
