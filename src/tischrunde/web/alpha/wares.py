"""Alpha's wares in the shop and among a figure's belongings."""

from collections.abc import Mapping

from tischrunde.engine import FigureId, Offer
from tischrunde.rulesets.alpha import derived
from tischrunde.rulesets.alpha.life import Buy, PassTime, Wear, slot_of
from tischrunde.rulesets.alpha.world import World
from tischrunde.tabletop.trade import bundle_of
from tischrunde.web.alpha.facts import traits
from tischrunde.web.screens import WareFacts
from tischrunde.wording import Wordable, _, in_context

SHELVES: Mapping[str, Wordable] = {
    "goods": in_context("shelf", "Supplies"),
    "weapons": in_context("shelf", "Weapons"),
    "armour": in_context("shelf", "Armour"),
    "shields": in_context("shelf", "Shields"),
}
USES = {
    "weapon": in_context("belongings", "in hand"),
    "armour": in_context("belongings", "worn"),
    "shield": in_context("belongings", "on the arm"),
}


class AlphaLife:
    shelves = SHELVES
    buy = Buy
    pass_time = PassTime
    rest_rulings = ("rulings.rest_per_day", "rulings.spells_per_level")

    def facts(self, view: World, figure: FigureId, item: str) -> WareFacts:
        tables, own = view.tables, view.figures[figure]
        ware, slot = tables.wares[item], slot_of(tables, item)
        warning = None
        if item not in own.items:
            now = derived.movement(tables, own)
            then = derived.movement(tables, own.holding(item, bundle_of(ware)))
            if then < now:
                warning = _("Its load slows you from {now} to {then}", now=now, then=then)
        if slot == "shield" and derived.takes_both_hands(tables, own.weapon):
            warning = _("The shield does not count while the weapon takes both hands.")
        use = USES[slot] if slot and getattr(own, slot) == item else None
        fields = () if slot is None else ("damage", "size") if slot == "weapon" else ("value",)
        return WareFacts(traits(ware), warning, use, fields)

    def uses(self, view: World, figure: FigureId, item: str) -> list[Offer]:
        slot = slot_of(view.tables, item)
        if slot is None:
            return []
        on = getattr(view.figures[figure], slot) != item
        if slot == "weapon":
            label = _("Take in hand") if on else _("Put away")
        else:
            label = _("Put on") if on else _("Take off")
        return [Offer(label=label, command=Wear(figure, item, on))]
