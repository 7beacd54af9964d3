"""The builder's step for starting gear."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from nicegui import ui

from tischrunde.i18n import Localizable, Money, _
from tischrunde.rulebook import Ware
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.rulesets.alpha.web.builder.state import Bench
from tischrunde.web.drafts import TYPING_PAUSE_MS, keep_typed_text
from tischrunde.web.kit import Node, Panel, box, button, text
from tischrunde.web.sheet.builder_state import offered
from tischrunde.web.sheet.phrases import labelled, price


def gear(bench: Bench) -> None:
    tables = bench.tables
    with _shelf(bench, _("Weapons"), tables.weapons.values()):
        _hand(bench)
    _shelf(bench, _("Armour"), (*tables.armour.values(), *tables.shields.values()))
    with box("stack builder-step", "section"):
        bench.head(_("Goods"), _money_left, {})
        for good in offered(tables.goods.values()):
            if good.price is not None:
                bench.good(good, Draft.packing, lambda draft: draft.wares)
        with box() as oddments:
            label = bench.say(_("Oddments, one on each line"))
            field = ui.textarea(label, value=bench.draft.oddments)
        keep_typed_text(oddments, "builder oddments")
        field.props.update({"autogrow": True, "debounce": TYPING_PAUSE_MS})
        field.on_value_change(lambda e: bench.take(lambda d: replace(d, oddments=e.value or "")))


def _money_left(draft: Draft) -> Localizable:
    return _("{money} left", money=Money(draft.money_left))


def _shelf(bench: Bench, title: Localizable, wares: Iterable[Ware]) -> ui.element:
    def face(ware: Ware, _draft: Draft) -> Node:
        return bench.face(ware, price(ware), facts.traits(ware) or "")

    money = labelled(_("Starting money"), Money(bench.tables.rulings.starting_money))
    with box("stack builder-step", "section", label=bench.say(title)) as section:
        bench.head(title, _money_left, {"rulings.starting_money": money})
        with box("picks"):
            for ware in offered(wares):
                bench.pick(ware, Draft.toggling, lambda draft: draft.wares, face)
    return section


def _hand(bench: Bench) -> None:
    def draw(weapons: tuple[str, ...]) -> None:
        text(bench.say(_("In hand:")), "muted")
        for key in sorted(weapons):
            wield = partial(bench.take, partial(Draft.wielding, key=key))
            button(bench.say(bench.tables.weapons[key]), wield, "chip", pressed=key == weapons[0])

    def paint(draft: Draft) -> None:
        weapons = tuple(key for key in draft.wares if key in bench.tables.weapons)
        hand.show(weapons if len(weapons) > 1 else None)

    hand = Panel(draw, "cluster")
    bench.painters.append(paint)
