"""The builder's step for shopping."""

from collections.abc import Mapping

from tischrunde.i18n import Localizable, Money, _
from tischrunde.rulesets.kerr.tables import Cover, Weapon
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.builder.draft import Draft, Worn
from tischrunde.web.kit import Node, box, text
from tischrunde.web.sheet.builder_state import BuilderState, money_tally
from tischrunde.web.sheet.phrases import dotted, labelled, price
from tischrunde.web.sheet.rows import open_to_all


def shopping(state: BuilderState[Draft]) -> None:
    tables = state.draft.tables
    _weapons(state)
    _worn(state, "armour", _("Armour"), tables.armour)
    _worn(state, "shield", _("Shield"), tables.shields)
    with state.section(_("Goods"), money_tally, named=True):
        state.goods(tables.goods, Draft.with_bundles, lambda draft: draft.goods)


def _weapons(state: BuilderState[Draft]) -> None:
    tables = state.draft.tables

    def content(weapon: Weapon, draft: Draft) -> Node:
        shots = weapon.ammunition and tables.goods[weapon.ammunition]
        ammunition = shots and _("plus {ware} for {price}", ware=shots, price=price(shots))
        unskilled = facts.missing_skill(tables, draft.figure, weapon.skill)
        detail = dotted(weapon.damage, facts.weapon_traits(weapon), ammunition, unskilled)
        return state.choice_html(weapon, price(weapon), detail)

    rows = sorted(open_to_all(tables.weapons).values(), key=lambda weapon: weapon.min_st)
    money = labelled(_("Starting money"), Money(tables.rulings.starting_money))
    marked: dict[str, Localizable] = {"rulings.starting_money": money}
    marked |= {f"weapons.{w.key}.price": labelled(w, price(w)) for w in rows}
    marked |= {"rulings.below_min_st": _("Minimum ST")}
    with state.section(_("Weapons"), money_tally, marked, named=True):
        for title, missile in ((_("Close combat"), False), (_("At range"), True)):
            text(state.say(title), "eyebrow")
            with box("picks"):
                for weapon in (w for w in rows if w.missile is missile):
                    state.choice(weapon, Draft.toggle_weapon, lambda d: d.weapons, content)
        state.weapon_in_hand(lambda draft: draft.weapons, Draft.wield)


def _worn(
    state: BuilderState[Draft], where: Worn, title: Localizable, rows: Mapping[str, Cover]
) -> None:
    def content(cover: Cover, draft: Draft) -> Node:
        slung = cover.key == draft.shield and draft.figure.shield_slung
        place = _("on the back, since the weapon takes both hands") if slung else None
        detail = dotted(facts.cover_traits(cover), place)
        return state.choice_html(cover, price(cover), detail)

    def toggle(draft: Draft, key: str) -> Draft:
        return draft.toggle_worn(where, key)

    with state.section(title, money_tally, named=True), box("picks"):
        for cover in open_to_all(rows).values():
            state.choice(cover, toggle, lambda draft: (getattr(draft, where),), content)
