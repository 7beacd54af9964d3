"""The game master's overrides for one figure: visibility, conditions, modifiers and next roll."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tischrunde.engine import PARTY, Command, Condition, FigureId, evolve
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.tabletop.figures.conditions import (
    EndCondition,
    SetCondition,
    condition_text,
    time_left,
)
from tischrunde.tabletop.game_master.overrides import (
    DictateRoll,
    SetDarkvision,
    SetHidden,
    SetSecret,
    SwitchModifier,
)
from tischrunde.web.figures.condition_fields import condition_fields
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import present_figures
from tischrunde.web.kit import Dialog, Panel, Switch, box, button, icon_button, text
from tischrunde.web.session import PageSession


def open_overrides(session: PageSession, figure_id: FigureId | None = None) -> None:
    """Open the overrides of a figure. Without one, the dialog begins with a choice of them."""

    def choose(chosen: FigureId) -> None:
        panel.show(chosen)
        for key, chip in chips.items():
            chip.set_pressed(key == chosen)

    say, names = session.say, {} if figure_id else present_figures(session.view)
    title = session.view.figures[figure_id] if figure_id else _("Hide, conditions, dice")
    with Dialog(say(title), say):
        with box("cluster", label=say(_("Whom?"))).props("role=group"):
            chips = {k: button(say(name), partial(choose, k), "chip") for k, name in names.items()}
        panel: Panel[FigureId] = Panel(partial(OverridesPanel, session), "stack")
        if first := figure_id or next(iter(names), None):
            choose(first)
        else:
            text(say(_("Nobody is here yet. Add someone under “Figures”.")), "muted")


class SecrecySwitches:
    """The switches for what players see of a figure, and for what it has seen of them."""

    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._id, say = session, figure_id, session.say
        self._hidden = Switch(say(_("Hidden")), False, partial(self._send, SetHidden))
        self._secret = Switch(say(_("Secret values")), False, partial(self._send, SetSecret))
        self._darkvision = Switch(say(_("Darkvision")), False, partial(self._send, SetDarkvision))
        with box("") as self._for_others:
            self._unaware = Switch(say(_("Unaware")), False, partial(self._send, SetUnaware))
        session.watch(self._refresh)

    def _send(self, command: Callable[[FigureId, bool], Command[Any]], on: bool) -> None:
        if not self._session.send(command(self._id, on)):
            self._refresh()

    def _refresh(self) -> None:
        if figure := self._session.view.figures.get(self._id):
            self._hidden.show(figure.hidden)
            self._secret.show(figure.secret)
            self._darkvision.show(figure.darkvision)
            self._unaware.show(figure.unaware)
            self._for_others.set_visibility(figure.side != PARTY)


class OverridesPanel:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._id, say = session, figure_id, session.say
        self._kind = session.ruleset.figure_type
        with box("stack"):
            SecrecySwitches(session, figure_id)
            text(say(_("Conditions")), "eyebrow", "h3")
            self._conditions: Panel[tuple[Condition, ...]] = Panel(self._draw_conditions, "stack")
            text(say(_("The next roll")), "eyebrow", "h3")
            self._dictated: Panel[tuple[int | None]] = Panel(self._draw_dictated, "spread")
            text(say(_("Modifiers that count")), "eyebrow", "h3")
            self._modifiers = {
                key: Switch(say(label), True, partial(self._switch_modifier, key))
                for key, label in self._kind.switchable.items()
            }
            session.watch(self._refresh)

    def _refresh(self) -> None:
        view = self._session.view
        if figure := view.figures.get(self._id):
            self._conditions.show(figure.conditions)
            self._dictated.show((view.dictated.get(self._id),))
            for key, switch in self._modifiers.items():
                switch.show(key not in figure.switched_off)

    def _switch_modifier(self, key: str, counts: bool) -> None:
        if not self._session.send(SwitchModifier(self._id, key, counts)):
            self._refresh()

    def _draw_conditions(self, conditions: tuple[Condition, ...]) -> None:
        session, say = self._session, self._session.say
        for condition in conditions:
            left = time_left(session.view.tables, condition)
            applies_to = self._kind.modifiable.get(condition.applies_to)
            label = Joined(
                (condition_text(condition), applies_to if condition.modifier else None, left), " · "
            )
            with box("spread"):
                Switch(say(label), condition.active, partial(self._switch_condition, condition))
                end = partial(session.send, EndCondition(self._id, condition.name))
                icon_button("delete", say(_("Take off: {what}", what=condition.name)), end, "bare")
        button(say(_("Add a condition")), self._ask_condition)

    def _switch_condition(self, condition: Condition, active: bool) -> None:
        self._session.send(SetCondition(self._id, evolve(condition, active=active)))

    def _ask_condition(self) -> None:
        form = Form(self._session, _("Add a condition"))
        condition = condition_fields(self._session, form, self._kind.modifiable)
        form.submit(_("Put it on"), lambda: SetCondition(self._id, condition()))

    def _draw_dictated(self, dictated: tuple[int | None]) -> None:
        session, say, (shows,) = self._session, self._session.say, dictated
        if shows is None:
            button(say(_("Dictate a roll")), self._ask_roll)
        else:
            text(say(_("It will show {total}.", total=shows)))
            button(
                say(_("Leave it to the dice")), partial(session.send, DictateRoll(self._id, None))
            )

    def _ask_roll(self) -> None:
        form = Form(self._session, _("Dictate a roll"))
        shows = form.integer(_("What the dice show, without modifiers"))
        form.note(
            _(
                "It holds for the figure’s next roll that can show this number, except initiative. "
                "The log shows the total without single dice."
            )
        )
        form.submit(_("Dictate"), lambda: DictateRoll(self._id, shows()))
