"""What a draft amounts to, in the few numbers that matter in a fight."""

from tischrunde.i18n import Language, Money, Percent, _
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import prospect
from tischrunde.rulesets.kerr.web.builder.draft import Draft
from tischrunde.web.kit import Node, node
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sheet.tiles import number


def summary(draft: Draft, say: Language) -> Node:
    tables, figure = draft.tables, draft.figure
    attack = prospect(tables, figure, figure.weapon)
    trade = draft.profession and tables.professions[draft.profession]
    values = map(labelled, ("ST", "DX", "IQ"), (figure.st, figure.dx, figure.iq))

    return node(
        "summary",
        node("heading summary-name", say(figure) or None),
        node("", say(dotted(tables.species[draft.species], trade, *values))),
        node(
            "numbers",
            number(say, "adj. DX", gear.adjusted_dx(tables, figure)),
            number(say, "MA", gear.adjusted_ma(tables, figure)),
            number(say, _("Protection"), gear.protection(tables, figure)),
            number(say, _("To hit"), "–" if attack.chance is None else Percent(attack.chance)),
            number(say, _("Money"), Money(draft.money_left)),
        ),
        node("muted", say(dotted(labelled(attack.name, attack.damage), attack.detail))),
        node("warnings", *(node("warning", say(found)) for found in warnings(tables, figure))),
    )
