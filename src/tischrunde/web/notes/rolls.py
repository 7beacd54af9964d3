"""What comes of a tap on dice, a check or a random table in a text."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from nicegui.events import GenericEventArguments

from tischrunde.campaign import Entry
from tischrunde.engine import GAME_MASTER, Command, Event, Reader
from tischrunde.engine.random_table import RandomTable
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.checks.mentions import checks_in
from tischrunde.tabletop.free_rolls import DiceRolled, RollDice
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.piles import pile_text
from tischrunde.tabletop.random_tables import results
from tischrunde.tabletop.random_tables.asides import split_asides
from tischrunde.web.checks import check_kinds, open_check
from tischrunde.web.chronicle.cards import card_of
from tischrunde.web.kit import Node, Panel, StaticHtml, box, button, icon_button, node, text
from tischrunde.web.notes.vocabulary import Vocabulary
from tischrunde.web.session import PageSession
from tischrunde.web.table.actions.pad import draw_pad, pad_question

COMMITS_SHOWN = 40
"""For how many commits a roll's result stays on the screen."""
TAPPED = """event => {
    const link = event.target.closest('[data-link]')?.dataset.link;
    if (link && !event.again) emit(link);
}"""


class _Waiting(NamedTuple):
    request: str
    title: str
    question: str
    outcomes: range


class _Outcome(NamedTuple):
    card: Node
    offers: tuple[tuple[str, Command[Any]], ...] = ()


class Rolls:
    """Rolls secretly for the game master, and shows the newest roll where it was asked for."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._action: str | None = None
        self._panel: Panel[_Waiting | _Outcome] = Panel(self._draw, "note-roll")
        self._panel.props["aria-live"] = "polite"
        session.on_change(self._show)

    def tappable(self, tree: Node) -> StaticHtml:
        """Draw a text that a `Vocabulary` has marked."""
        return StaticHtml(tree).on("click", self._tapped, js_handler=TAPPED)

    def roll(self, command: Command[Any]) -> None:
        if self._session.send(command):
            self._action = self._session.campaign.history.head.action
            self._show()

    def resume(self) -> None:
        """Show the newest roll on a random table again."""
        rolls = (action for action, e in self._recent() if isinstance(e, results.TableRolled))
        self._action = next(rolls, None)
        self._show()

    def _tapped(self, tapped: GenericEventArguments) -> None:
        session = self._session
        with self._panel.client:
            match str(tapped.args).split(" ", 2):
                case [_link, "dice", dice]:
                    self.roll(RollDice(dice, seen_by="game master"))
                case [_link, "table", table]:
                    self.roll(results.RollRandomTable(table))
                case [_link, "check", words]:
                    for check in islice(checks_in(words, check_kinds(session)), 1):
                        open_check(session, check.on)

    def _recent(self) -> Iterator[tuple[str, Event[Any]]]:
        for commit in islice(self._session.campaign.history.backwards(), COMMITS_SHOWN):
            yield from ((step.action, event) for step in commit.steps for event in step.events)

    def _close(self) -> None:
        self._action = None
        self._show()

    def _show(self) -> None:
        self._panel.show((self._waiting() or self._outcome()) if self._action else None)

    def _waiting(self) -> _Waiting | None:
        session, say = self._session, self._session.say
        for asked in session.campaign.asked(session.seat.id):
            if asked.action == self._action and asked.dice is not None:
                question = say(pad_question(asked.dice))
                return _Waiting(asked.id, say(asked.prompt.title), question, asked.dice.outcomes)
        return None

    def _outcome(self) -> _Outcome | None:
        view, say = self._session.view, self._session.say
        for event in (event for action, event in self._recent() if action == self._action):
            if isinstance(event, DiceRolled):
                line = event.log_line(Reader(view, GAME_MASTER))
                return _Outcome(card_of(Entry("", 0, (line,)), say))
            if isinstance(event, results.TableRolled) and event.table in view.random_tables:
                return self._result(view.random_tables[event.table])
        return None

    def _result(self, table: RandomTable) -> _Outcome | None:
        say, mark = self._session.say, Vocabulary.of(self._session).mark
        if (result := table.result) is None:
            return None
        pieces = split_asides(say(result.text))
        parts = (node("note-aside" if aside else "", *mark(words)) for words, aside in pieces)
        title = node("heading", say(table), tag="h3")
        line = node(
            "log-line", node("die", say(result.total)), node("log-words", *parts), tag="div"
        )
        told = node("log-detail", say(_("Read out to the players")), tag="div")
        offers = tuple((say(label), command) for label, command in self._offers(table))
        card = node("card log-card", title, line, told if result.read_out else None, tag="article")
        return _Outcome(card, offers)

    def _offers(self, table: RandomTable) -> Iterator[tuple[Localizable, Command[Any]]]:
        view, result = self._session.view, table.result
        assert result
        if not result.read_out:
            yield _("Read it out"), results.ReadOutResult(table.id)
        bring: Any = self._session.campaign.history.codec.commands.get(results.BRING_CREATURES)
        if result.creatures and bring:
            rows = view.tables.by_table()["creatures"]
            creatures = (count_text(rows.get(k, k), n) for k, n in result.creatures.items())
            yield _("Bring in: {what}", what=Joined(creatures)), bring(table.id)
        if result.loot:
            loot = pile_text(Reader(view, GAME_MASTER), result.loot)
            yield _("Lay out: {what}", what=loot), results.LayOutLoot(table.id)

    def _draw(self, shown: _Waiting | _Outcome) -> None:
        session, say = self._session, self._session.say
        if isinstance(shown, _Waiting):
            campaign, seat = session.campaign, session.seat.id
            answer = partial(session.attempt, campaign.answer, seat, shown.request)
            text(shown.title, "heading", "h3")
            draw_pad(session, shown.question, shown.outcomes, answer)
            button(say(_("Roll for me")), partial(answer, None))
            return
        self.tappable(shown.card)
        icon_button("close", say(_("Close")), self._close, "bare", "note-roll-close")
        with box("cluster"):
            for label, command in shown.offers:
                button(label, partial(session.send, command))
