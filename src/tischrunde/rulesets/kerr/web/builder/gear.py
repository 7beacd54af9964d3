"""The builder's step for shopping."""

from collections.abc import Iterable
from functools import partial

from tischrunde.i18n import Localizable, Money, Signed, _
from tischrunde.rulesets.kerr.tables import Cover, Weapon
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.builder.draft import Draft, Worn
from tischrunde.rulesets.kerr.web.builder.state import Bench
from tischrunde.web.kit import Node, Panel, box, button, text
from tischrunde.web.sheet.builder_state import offered
from tischrunde.web.sheet.phrases import dotted, labelled, price


def shopping(bench: Bench) -> None:
    weapons(bench)
    worn(bench, "armour", _("Armour"), bench.tables.armour.values())
    worn(bench, "shield", _("Shield"), bench.tables.shields.values())
    with box("stack builder-step", "section", label=bench.say(_("Goods"))):
        bench.head(_("Goods"), money_left, {})
        for row in offered(bench.tables.goods.values()):
            if row.price is not None:
                bench.good(row, Draft.packing, lambda draft: draft.goods)


def money_left(draft: Draft) -> Localizable:
    return _("{money} left", money=Money(draft.money_left))


def weapons(bench: Bench) -> None:
    tables = bench.tables

    def face(weapon: Weapon, draft: Draft) -> Node:
        shots = weapon.ammunition and tables.goods[weapon.ammunition]
        ammunition = shots and _("plus {ware} for {price}", ware=shots, price=price(shots))
        skill = tables.skills[weapon.skill]
        unskilled = (
            None
            if skill.key in draft.skills
            else labelled(
                _("without the skill {skill}", skill=skill), Signed(tables.rulings.missing_skill)
            )
        )
        detail = dotted(weapon.damage, facts.weapon_traits(weapon), ammunition, unskilled)
        return bench.face(weapon, price(weapon), detail)

    def draw_hand(weapons: tuple[str, ...]) -> None:
        text(bench.say(_("In hand:")), "muted")
        for key in sorted(weapons):
            wield = partial(bench.take, partial(Draft.wielding, key=key))
            button(bench.say(tables.weapons[key]), wield, "chip", pressed=key == weapons[0])

    rows = sorted(offered(tables.weapons.values()), key=lambda weapon: weapon.min_st)
    money = labelled(_("Starting money"), Money(tables.rulings.starting_money))
    ruled: dict[str, Localizable] = {"rulings.starting_money": money}
    ruled |= {f"weapons.{w.key}.price": labelled(w, price(w)) for w in rows}
    ruled |= {"rulings.below_min_st": _("Minimum ST")}
    with box("stack builder-step", "section", label=bench.say(_("Weapons"))):
        bench.head(_("Weapons"), money_left, ruled)
        for title, missile in ((_("Close combat"), False), (_("At range"), True)):
            text(bench.say(title), "eyebrow")
            with box("picks"):
                for weapon in (w for w in rows if w.missile is missile):
                    bench.pick(weapon, Draft.toggling_weapon, lambda d: d.weapons, face)
        hand = Panel(draw_hand, "cluster")
        bench.painters.append(lambda d: hand.show(d.weapons if len(d.weapons) > 1 else None))


def worn(bench: Bench, where: Worn, title: Localizable, rows: Iterable[Cover]) -> None:
    def face(cover: Cover, draft: Draft) -> Node:
        slung = cover.key == draft.shield and draft.figure.shield_slung
        place = _("on the back, since the weapon takes both hands") if slung else None
        detail = dotted(facts.cover_traits(cover), place)
        return bench.face(cover, price(cover), detail)

    def toggle(draft: Draft, key: str) -> Draft:
        return draft.toggling_worn(where, key)

    with box("stack builder-step", "section", label=bench.say(title)):
        bench.head(title, money_left, {})
        with box("picks"):
            for cover in offered(rows):
                bench.pick(cover, toggle, lambda draft: (getattr(draft, where),), face)
