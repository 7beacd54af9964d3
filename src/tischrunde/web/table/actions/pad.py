"""The pad on which somebody enters what real dice show."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from tischrunde.dice import Dice, Pool
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import parse_whole
from tischrunde.web.kit import box, button, text
from tischrunde.web.session import PageSession

MAX_PAD_KEYS = 24


def pad_question(dice: Dice | Pool) -> Localizable:
    if isinstance(dice, Pool):
        return _("Throw {dice}. How many {counted}?", dice=dice.dice, counted=dice.counts)
    return _("Throw {dice}. What do the dice show?", dice=dice.plus(-dice.bonus))


def draw_pad(
    session: PageSession,
    question: str,
    outcomes: range,
    answer: Callable[[int], object],
    good: frozenset[int] | None = None,
) -> None:
    """Draw a key for each total, or a field where there are too many."""
    say = session.say
    text(question, "muted")
    if len(outcomes) > MAX_PAD_KEYS:
        _draw_number_field(session, question, outcomes, answer)
        return
    with box("pad"):
        for total in outcomes:
            key = button(say(total), partial(answer, total))
            if good is not None:
                key.classes("tone-good" if total in good else "tone-bad")
                key.props["title"] = say(_("succeeds") if total in good else _("fails"))


def _draw_number_field(
    session: PageSession, question: str, outcomes: range, answer: Callable[[int], object]
) -> None:
    def enter() -> None:
        try:
            total = parse_whole(field.value or "", session.say)
        except Refusal as refusal:
            session.refuse(refusal)
        else:
            answer(total)

    with box("answers"):
        field = ui.input(placeholder=f"{outcomes[0]} … {outcomes[-1]}").classes("grow")
        field.props.update({"aria-label": question, "inputmode": "numeric"})
        field.on("keydown.enter", enter, [])
        button(session.say(_("Enter the total")), enter, "primary")
