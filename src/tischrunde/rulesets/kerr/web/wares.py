"""KERR's wares in the shop and among a figure's belongings."""

from collections.abc import Mapping

from tischrunde.engine import FigureId, Offer
from tischrunde.i18n import Joined, Localizable, Signed, _, in_context
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.rules.character.healing import PassTime, Travel
from tischrunde.rulesets.kerr.rules.character.wearing import Buy, Wear, with_worn
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import effects_in_words
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Armour, Cover, MagicItem, Tables, Weapon
from tischrunde.rulesets.kerr.web.facts import missing_skill, weapon_traits
from tischrunde.web.screens import WareFacts
from tischrunde.web.sheet.phrases import dotted, labelled

SHELVES: Mapping[str, Localizable] = {
    "goods": in_context("shelf", "Supplies"),
    "weapons": in_context("shelf", "Weapons"),
    "armour": in_context("shelf", "Armour"),
    "shields": in_context("shelf", "Shields"),
    "magic_items": in_context("shelf", "Magic"),
}


def _weapon(tables: Tables, figure: Figure, weapon: Weapon) -> WareFacts:
    weak: Localizable | None = None
    if not gear.can_wield(tables, figure, weapon):
        weak = _("too heavy for ST {st}", st=figure.st)
    elif figure.st < weapon.min_st:
        penalty = gear.weakness_penalty(tables, figure, weapon)
        weak = gear.Modifier(penalty, "strength").explained(tables)
    ammunition = weapon.ammunition and _("ammunition: {ware}", ware=tables.wares[weapon.ammunition])
    return WareFacts(
        dotted(weapon.damage, weapon_traits(weapon), ammunition),
        dotted(weak, missing_skill(tables, figure, weapon.skill)) or None,
        in_context("belongings", "in hand") if figure.weapon == weapon.key else None,
        ("damage", "min_st", "two_handed_damage"),
    )


def _change(label: str, before: int, after: int, own: int) -> Localizable | None:
    """What the figure's value would become, or else what the ware does to any value."""
    if before != after:
        return labelled(label, Joined((before, after), "\u00a0→\u00a0"))
    return labelled(label.removeprefix("adj.\u00a0"), Signed(own)) if own else None


def _armour_or_shield(tables: Tables, figure: Figure, cover: Cover) -> WareFacts:
    worn = cover.key in (figure.armour, figure.shield)
    after = figure if worn else with_worn(tables, figure, cover.key)
    dx = gear.adjusted_dx(tables, figure), gear.adjusted_dx(tables, after)
    ma = gear.adjusted_ma(tables, figure), gear.adjusted_ma(tables, after)
    warning: Localizable | None
    if isinstance(cover, Armour):
        warning = None if cover.can_swim else _("no swimming")
        use = in_context("belongings", "worn")
    else:
        warning = missing_skill(tables, figure, "shield")
        slung, on_arm = in_context("belongings", "slung"), in_context("belongings", "on the arm")
        use = slung if figure.shield_slung else on_arm
    numbers = dotted(
        labelled(_("Protection"), cover.protection),
        _change("adj.\u00a0DX", *dx, cover.dx),
        _change("adj.\u00a0MA", *ma, cover.ma),
    )
    fields = ("protection", "dx", "ma")
    return WareFacts(numbers, warning, use if worn else None, fields, numbers_vary=True)


def _magic(tables: Tables, item: MagicItem) -> WareFacts:
    if item.spell is None:
        return WareFacts(_("takes one spell for one use"))
    lasting = {
        "shard": _("gone after one use"),
        "orb": _("can be used again and again"),
        "potion": _("each portion works once"),
    }
    return WareFacts(
        dotted(effects_in_words(tables, tables.spells[item.spell]), lasting[item.kind])
    )


class KerrShop:
    shelves = SHELVES
    buy = Buy
    pass_time = PassTime
    travel = Travel
    rest_rulings = ("rulings.rest_per_day",)
    things_remark = None

    def facts(self, view: World, figure: FigureId, item: str) -> WareFacts:
        ware, own = view.tables.wares[item], view.figures[figure]
        if isinstance(ware, Weapon):
            return _weapon(view.tables, own, ware)
        if isinstance(ware, MagicItem):
            return _magic(view.tables, ware)
        return _armour_or_shield(view.tables, own, ware) if isinstance(ware, Cover) else WareFacts()

    def load(self, view: World, figure: FigureId) -> Localizable | None:
        return gear.load_in_words(view.tables, view.figures[figure])

    def load_warning(
        self, view: World, figure: FigureId, item: str, pieces: int
    ) -> Localizable | None:
        tables, own = view.tables, view.figures[figure]
        now = gear.load_modifier(tables, own)
        then = gear.load_modifier(tables, own.with_items(item, pieces))
        return _("Its weight costs you {points} DX", points=now - then) if then < now else None

    def uses(self, view: World, figure: FigureId, item: str) -> list[Offer]:
        ware, own = view.tables.wares[item], view.figures[figure]
        if isinstance(ware, Cover):
            on = item not in (own.armour, own.shield)
            label = _("Put on") if on else _("Take off")
            return [Offer(label=label, command=Wear(figure, item, on))]
        # In a fight, changing weapons is the turn's action and is offered at the table.
        if isinstance(ware, Weapon) and view.fight is None:
            held = own.weapon == item
            label = _("Put away") if held else _("Take in hand")
            return [Offer(label=label, command=ChangeWeapon(figure, None if held else item))]
        return []
