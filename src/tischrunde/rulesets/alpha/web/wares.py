"""Alpha's wares in the shop and among a figure's belongings."""

from collections.abc import Mapping

from tischrunde.engine import FigureId, Offer
from tischrunde.i18n import Localizable, _, in_context
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.between_fights import (
    Buy,
    PassTime,
    Travel,
    Wear,
    slot_of,
)
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.web.facts import load, traits
from tischrunde.web.screens import WareFacts

SHELVES: Mapping[str, Localizable] = {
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


class AlphaShop:
    shelves = SHELVES
    buy = Buy
    pass_time = PassTime
    travel = Travel
    rest_rulings = ("rulings.rest_per_day", "rulings.spells_per_level")
    things_remark = _("Each counts as one item towards the load.")

    def facts(self, view: World, figure: FigureId, item: str) -> WareFacts:
        tables, own = view.tables, view.figures[figure]
        ware, slot = tables.wares[item], slot_of(tables, item)
        idle = slot == "shield" and derived.takes_both_hands(tables, own.weapon)
        use = USES[slot] if slot and getattr(own, slot) == item else None
        fields = () if slot is None else ("damage", "size") if slot == "weapon" else ("value",)
        hindrance = _("no hand free") if idle else None
        return WareFacts(traits(ware), use=use, fields=fields, hindrance=hindrance)

    def load(self, view: World, figure: FigureId) -> Localizable:
        tables, own = view.tables, view.figures[figure]
        move = derived.movement(tables, own)
        return _("{load} · move {move}", load=load(tables, own), move=move)

    def load_warning(
        self, view: World, figure: FigureId, item: str, pieces: int
    ) -> Localizable | None:
        tables, own = view.tables, view.figures[figure]
        now = derived.movement(tables, own)
        then = derived.movement(tables, own.with_items(item, pieces))
        return _("Slows you from {now} to {then}", now=now, then=then) if then < now else None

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
