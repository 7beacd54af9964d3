"""The game master's word on one figure: who sees it, its conditions, modifiers and next roll."""

from functools import partial

from tischrunde.engine import Condition, FigureId, evolve
from tischrunde.tabletop.conditions import (
    MOST_MODIFIER,
    MOST_TURNS,
    EndCondition,
    SetCondition,
    described,
)
from tischrunde.tabletop.overruling import DictateRoll, SetHidden, SetSecret, SwitchModifier
from tischrunde.web.form import Form
from tischrunde.web.improvising.present import present
from tischrunde.web.kit import Dialog, Panel, Switch, box, button, icon_button, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Name, _


def open_overruling(sitting: Sitting, figure_id: FigureId | None = None) -> None:
    """Without a figure, the dialog begins with a choice of them."""

    def choose(chosen: FigureId) -> None:
        panel.show(chosen)
        for key, chip in chips.items():
            chip.press(key == chosen)

    say, names = sitting.say, {} if figure_id else present(sitting.view)
    title = sitting.view.figures[figure_id] if figure_id else _("Hide, conditions, dice")
    with Dialog(say(title), say):
        with box("cluster", label=say(_("Whom?"))).props("role=group"):
            chips = {k: button(say(name), partial(choose, k), "chip") for k, name in names.items()}
        panel: Panel[FigureId] = Panel(partial(Overruling, sitting), "stack")
        if first := figure_id or next(iter(names), None):
            choose(first)
        else:
            text(say(_("Nobody is here yet. Add someone under “Figures”.")), "muted")


class Secrecy:
    """The two switches for what players see of a figure."""

    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._id = sitting, figure_id
        self._hidden = Switch(sitting.say(_("Hidden")), False, partial(self._send, SetHidden))
        self._secret = Switch(
            sitting.say(_("Secret values")), False, partial(self._send, SetSecret)
        )
        sitting.on_change(self._refresh)
        self._refresh()

    def _send(self, command: type[SetHidden | SetSecret], on: bool) -> None:
        if not self._sitting.send(command(self._id, on)):
            self._refresh()

    def _refresh(self) -> None:
        if figure := self._sitting.view.figures.get(self._id):
            self._hidden.show(figure.hidden)
            self._secret.show(figure.secret)


class Overruling:
    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._id, say = sitting, figure_id, sitting.say
        self._kind = sitting.ruleset.figure_type
        with box("stack"):
            Secrecy(sitting, figure_id)
            text(say(_("Conditions")), "eyebrow", "h3")
            self._conditions: Panel[tuple[Condition, ...]] = Panel(self._draw_conditions, "stack")
            text(say(_("The next roll")), "eyebrow", "h3")
            self._dictated: Panel[tuple[int | None]] = Panel(self._draw_dictated, "spread")
            text(say(_("Modifiers that count")), "eyebrow", "h3")
            self._modifiers = {
                key: Switch(say(label), True, partial(self._switch_modifier, key))
                for key, label in self._kind.switchable.items()
            }
            sitting.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view = self._sitting.view
        if figure := view.figures.get(self._id):
            self._conditions.show(figure.conditions)
            self._dictated.show((view.dictated.get(self._id),))
            for key, switch in self._modifiers.items():
                switch.show(key not in figure.switched_off)

    def _switch_modifier(self, key: str, counts: bool) -> None:
        if not self._sitting.send(SwitchModifier(self._id, key, counts)):
            self._refresh()

    def _draw_conditions(self, conditions: tuple[Condition, ...]) -> None:
        sitting, say = self._sitting, self._sitting.say
        for condition in conditions:
            turns = condition.turns
            left = None if turns is None else _("Duration left: {count}", count=turns)
            bears_on = self._kind.modifiable.get(condition.applies_to)
            label = Joined(
                (described(condition), bears_on if condition.modifier else None, left), " · "
            )
            with box("spread"):
                Switch(say(label), condition.active, partial(self._switch_condition, condition))
                end = partial(sitting.send, EndCondition(self._id, condition.name))
                icon_button("delete", say(_("Take off: {what}", what=condition.name)), end, "bare")
        button(say(_("Add a condition")), self._ask_condition)

    def _switch_condition(self, condition: Condition, active: bool) -> None:
        self._sitting.send(SetCondition(self._id, evolve(condition, active=active)))

    def _ask_condition(self) -> None:
        def command() -> SetCondition:
            # The running turn is the first of them.
            further = turns() - 1 if turns() else None
            return SetCondition(
                self._id, Condition(Name(name(), name()), modifier(), rolls(), further)
            )

        form = Form(self._sitting, _("Add a condition"))
        name = form.text(_("Name, such as “Blinded”"))
        modifier = form.whole(_("Modifier"), least=-MOST_MODIFIER, most=MOST_MODIFIER)
        rolls = form.one_of(_("What does it bear on?"), self._kind.modifiable)
        turns = form.whole(_("Turns or rounds (0: until taken off)"), most=MOST_TURNS)
        form.submit(_("Put it on"), command)

    def _draw_dictated(self, dictated: tuple[int | None]) -> None:
        sitting, say, (shows,) = self._sitting, self._sitting.say, dictated
        if shows is None:
            button(say(_("Dictate a roll")), self._ask_roll)
        else:
            text(say(_("It will show {total}.", total=shows)))
            button(
                say(_("Leave it to the dice")), partial(sitting.send, DictateRoll(self._id, None))
            )

    def _ask_roll(self) -> None:
        form = Form(self._sitting, _("Dictate a roll"))
        shows = form.typed_whole(_("What the dice show, without modifiers"))
        form.note(
            _(
                "It holds for the figure’s next roll that can show this number, except initiative. "
                "The log shows the total without single dice."
            )
        )
        form.submit(_("Dictate"), lambda: DictateRoll(self._id, shows()))
