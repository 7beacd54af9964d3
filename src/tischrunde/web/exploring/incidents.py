"""A row for each incident, which the game master decides with one tap."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from nicegui.element import Element

from tischrunde.board import Door
from tischrunde.engine import Command, Figure, World
from tischrunde.engine.objects import Exit, Trap
from tischrunde.engine.world.incident import Incident
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.exploring.exits import DenyExit, TakeExit, leaving_text
from tischrunde.tabletop.exploring.searching import SettleSearch, hidden_near, searching_text
from tischrunde.tabletop.exploring.traps import LetPass, effects_text
from tischrunde.tabletop.objects.wording import Mention, label
from tischrunde.web.exploring import STYLE
from tischrunde.web.kit import Keyed, box, button, stylesheet, text
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession

_Answer = tuple[Localizable, Command[Any]]


class _Choice(NamedTuple):
    title: Localizable
    detail: Localizable
    answers: tuple[_Answer, ...]
    """The likeliest comes first."""


def _trap(session: PageSession, figure: Figure, trap: Trap) -> _Choice:
    spring = screens_of(session).spring_trap
    springing = ((_("Spring it"), spring(figure.id, trap.id)),) if spring else ()
    return _Choice(
        _("{name} touches {what}", name=figure, what=Mention.of(trap).in_sentence),
        effects_text(session.view, trap),
        (*springing, (_("Let it pass"), LetPass(figure.id, trap.id))),
    )


def _exit(view: World, figure: Figure, way_out: Exit) -> _Choice:
    title = leaving_text(figure, Mention.of(way_out))
    few, everyone = TakeExit(figure.id, way_out.id), TakeExit(figure.id, way_out.id, party=True)
    no = _("Not now"), DenyExit(figure.id, way_out.id)
    if refusal := few.refusal(view):
        return _Choice(title, refusal, (no,))
    going = few.going(view)
    left_behind = (f for f in view.party_with(figure) if f.id not in going)
    splits = any(f.master not in going and not view.rider_of(f.id) for f in left_behind)
    names = Joined(view.figures[key] for key in going)
    return _Choice(
        title,
        _("{names} to: {scene}", names=names, scene=few.destination(view)[0].name),
        (
            (in_context("exit", "Let them go"), few),
            *([(_("The whole party"), everyone)] if splits else []),
            no,
        ),
    )


def _hidden_name(hidden: Door | Trap | Figure) -> Localizable:
    if isinstance(hidden, Door):
        return hidden.name or _("Secret door")
    return label(hidden) if isinstance(hidden, Trap) else hidden


def _search(view: World, figure: Figure, search: Incident) -> _Choice:
    hidden = hidden_near(view, search)
    finds: list[_Answer] = [
        (_("Finds: {what}", what=_hidden_name(it)), SettleSearch(figure.id, (key,)))
        for key, it in hidden.items()
    ]
    if len(hidden) > 1:
        finds.insert(0, (_("Finds all of it"), SettleSearch(figure.id, tuple(hidden))))
    nothing = _("Finds nothing"), SettleSearch(figure.id)
    return _Choice(
        Joined((searching_text(figure), search.grade), ": "),
        _("Something is hidden nearby.") if hidden else _("Nothing is hidden nearby."),
        (*finds, nothing) if search.grade and search.grade.succeeds else (nothing, *finds),
    )


def _choices(session: PageSession) -> Iterator[tuple[Incident, _Choice]]:
    view = session.view
    for incident in view.incidents:
        figure = view.figure(incident.figure)
        match view.find_object(incident.object)[1] if incident.object else None:
            case Trap() as trap:
                yield incident, _trap(session, figure, trap)
            case Exit() as way_out:
                yield incident, _exit(view, figure, way_out)
            case _:
                yield incident, _search(view, figure, incident)


class _Row(NamedTuple):
    title: str
    detail: str
    answers: tuple[tuple[str, Command[Any]], ...]


class IncidentRows:
    """The rows are no dialog, since the game master decides with an eye on the map."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        stylesheet(STYLE)
        self._rows: Keyed[_Row] = Keyed(self._draw, "incidents")
        self._rows.props["aria-live"] = "polite"

    def show(self, *, wanted: bool = True) -> None:
        say, rows = self._session.say, {}
        for incident, (title, detail, answers) in _choices(self._session) if wanted else ():
            rows[incident] = _Row(say(title), say(detail), tuple((say(a), c) for a, c in answers))
        self._rows.show(rows)

    def _draw(self, row: _Row) -> Element:
        with box("incident") as made:
            with box("incident-words"):
                text(row.title, "incident-title")
                text(row.detail, "muted")
            with box("incident-answers"):
                for place, (words, command) in enumerate(row.answers):
                    send = partial(self._session.send, command)
                    button(words, send, "plain" if place else "primary")
        return made
