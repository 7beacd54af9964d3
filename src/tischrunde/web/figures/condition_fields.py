"""The fields in which the game master describes a condition."""

from collections.abc import Callable, Mapping

from tischrunde.engine import Condition, evolve
from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook.mechanisms.conditions import MAX_TURNS
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.figures.conditions import MAX_MODIFIER
from tischrunde.tabletop.typed_text import as_typed
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered


def condition_fields(
    session: PageSession,
    form: Form,
    modifiable: Mapping[str, Localizable],
    old: Condition | None = None,
) -> Callable[[], Condition]:
    """Under rules with conditions of their own, one of those is a tap."""
    rules, was = mechanisms_of(session.view.tables), old or Condition(Name("", ""))
    known = rules.condition_named(was.name)
    rows = offered(rules.conditions, known.key if known else None)
    # A new one begins as the first of the table, and `None` is one in the game master's words.
    first = known.key if known else None if old else next(iter(rows), None)
    row = (
        form.optional(_("Condition"), rows, first, none=_("Another one")) if rows else lambda: None
    )
    with form.group() as in_own_words:
        name = form.text(_("Name, such as “Blinded”"), "" if known else session.say(was.name))
        modifier = form.stepper(_("Modifier"), was.modifier, least=-MAX_MODIFIER, most=MAX_MODIFIER)
        rolls = form.one_of(_("What does it bear on?"), modifiable, was.applies_to)
    form.watch(lambda: in_own_words.set_visibility(row() is None))
    # The running turn is the first of them.
    lasts = 0 if was.turns is None else was.turns + 1
    label = _("Turns or rounds (0: until taken off)")
    if rows:
        label = _("Turns or rounds (0: as its row says, or until taken off)")
    turns = form.stepper(label, lasts, most=MAX_TURNS)

    def read() -> Condition:
        left = turns() - 1 if turns() else None
        if key := row():
            return (
                evolve(was, turns=left)
                if rows[key] is known
                else Condition(rows[key].name, turns=left)
            )
        return Condition(as_typed(name(), was.name), modifier(), rolls(), left)

    return read
