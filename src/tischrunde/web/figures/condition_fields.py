"""The fields in which the game master describes a condition."""

from collections.abc import Callable, Mapping

from tischrunde.engine import Condition
from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook.mechanisms.conditions import MAX_TURNS
from tischrunde.tabletop.figures.conditions import MAX_MODIFIER
from tischrunde.tabletop.typed_text import as_typed
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession


def condition_fields(
    session: PageSession,
    form: Form,
    modifiable: Mapping[str, Localizable],
    old: Condition | None = None,
) -> Callable[[], Condition]:
    was = old or Condition(Name("", ""))
    name = form.text(_("Name, such as “Blinded”"), session.say(was.name))
    modifier = form.stepper(_("Modifier"), was.modifier, least=-MAX_MODIFIER, most=MAX_MODIFIER)
    rolls = form.one_of(_("What does it bear on?"), modifiable, was.applies_to)
    # The running turn is the first of them.
    lasts = 0 if was.turns is None else was.turns + 1
    turns = form.stepper(_("Turns or rounds (0: until taken off)"), lasts, most=MAX_TURNS)
    return lambda: Condition(
        as_typed(name(), was.name), modifier(), rolls(), turns() - 1 if turns() else None
    )
