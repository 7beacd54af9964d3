"""What a draft amounts to, in the few numbers that matter in a fight."""

from tischrunde.rulesets.kerr import gear
from tischrunde.rulesets.kerr.creation import warnings
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.draft import Draft
from tischrunde.web.kerr.prospects import prospect
from tischrunde.web.kit import Node, node
from tischrunde.wording import Language, Money, Percent, Wordable, _


def summary(draft: Draft, say: Language) -> Node:
    tables, figure = draft.tables, draft.figure
    attack = prospect(tables, figure, figure.weapon)
    trade = draft.profession and tables.professions[draft.profession]
    values = map(facts.labelled, ("ST", "DX", "IQ"), (figure.st, figure.dx, figure.iq))

    def number(label: Wordable, value: Wordable) -> Node:
        return node("number", node("number-label", say(label)), node("number-value", say(value)))

    return node(
        "summary",
        node("heading summary-name", say(figure) or None),
        node("", say(facts.dotted(tables.species[draft.species], trade, *values))),
        node(
            "numbers",
            number("adj. DX", gear.adjusted_dx(tables, figure)),
            number("MA", gear.adjusted_ma(tables, figure)),
            number(_("Protection"), gear.protection(tables, figure)),
            number(_("To hit"), "–" if attack.chance is None else Percent(attack.chance)),
            number(_("Money"), Money(draft.money_left)),
        ),
        node("muted", say(facts.dotted(facts.labelled(attack.name, attack.damage), attack.detail))),
        node("warnings", *(node("warning", say(found)) for found in warnings(tables, figure))),
    )
