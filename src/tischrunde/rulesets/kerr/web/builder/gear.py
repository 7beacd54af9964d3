"""The builder's step for shopping."""

from collections.abc import Mapping

from tischrunde.i18n import Localizable, Money, _
from tischrunde.rulesets.kerr.tables import Cover, Weapon
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.builder.draft import Draft, Worn
from tischrunde.web.kit import Node, box, text
from tischrunde.web.sheet.builder_state import BuilderState, money_tally
from tischrunde.web.sheet.phrases import dotted, labelled, price
from tischrunde.web.sheet.rows import offered


def shopping(bench: BuilderState[Draft]) -> None:
    tables = bench.draft.tables
    _weapons(bench)
    _worn(bench, "armour", _("Armour"), tables.armour)
    _worn(bench, "shield", _("Shield"), tables.shields)
    with bench.section(_("Goods"), money_tally, named=True):
        bench.goods(tables.goods, Draft.packing, lambda draft: draft.goods)


def _weapons(bench: BuilderState[Draft]) -> None:
    tables = bench.draft.tables

    def face(weapon: Weapon, draft: Draft) -> Node:
        shots = weapon.ammunition and tables.goods[weapon.ammunition]
        ammunition = shots and _("plus {ware} for {price}", ware=shots, price=price(shots))
        unskilled = facts.missing_skill(tables, draft.figure, weapon.skill)
        detail = dotted(weapon.damage, facts.weapon_traits(weapon), ammunition, unskilled)
        return bench.face(weapon, price(weapon), detail)

    rows = sorted(offered(tables.weapons).values(), key=lambda weapon: weapon.min_st)
    money = labelled(_("Starting money"), Money(tables.rulings.starting_money))
    ruled: dict[str, Localizable] = {"rulings.starting_money": money}
    ruled |= {f"weapons.{w.key}.price": labelled(w, price(w)) for w in rows}
    ruled |= {"rulings.below_min_st": _("Minimum ST")}
    with bench.section(_("Weapons"), money_tally, ruled, named=True):
        for title, missile in ((_("Close combat"), False), (_("At range"), True)):
            text(bench.say(title), "eyebrow")
            with box("picks"):
                for weapon in (w for w in rows if w.missile is missile):
                    bench.pick(weapon, Draft.toggling_weapon, lambda d: d.weapons, face)
        bench.weapon_in_hand(lambda draft: draft.weapons, Draft.wielding)


def _worn(
    bench: BuilderState[Draft], where: Worn, title: Localizable, rows: Mapping[str, Cover]
) -> None:
    def face(cover: Cover, draft: Draft) -> Node:
        slung = cover.key == draft.shield and draft.figure.shield_slung
        place = _("on the back, since the weapon takes both hands") if slung else None
        detail = dotted(facts.cover_traits(cover), place)
        return bench.face(cover, price(cover), detail)

    def toggle(draft: Draft, key: str) -> Draft:
        return draft.toggling_worn(where, key)

    with bench.section(title, money_tally, named=True), box("picks"):
        for cover in offered(rows).values():
            bench.pick(cover, toggle, lambda draft: (getattr(draft, where),), face)
