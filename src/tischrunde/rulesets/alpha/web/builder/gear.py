"""The builder's step for starting gear."""

from collections.abc import Iterable
from dataclasses import replace

from nicegui import ui

from tischrunde.i18n import Money, _
from tischrunde.rulebook import Ware
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.web.drafts import TYPING_PAUSE_MS, keep_typed_text
from tischrunde.web.kit import Node, box
from tischrunde.web.sheet.builder_state import BuilderState, money_tally
from tischrunde.web.sheet.phrases import labelled, price
from tischrunde.web.sheet.rows import open_to_all


def gear(state: BuilderState[Draft]) -> None:
    tables = state.draft.tables
    money = labelled(_("Starting money"), Money(tables.rulings.starting_money))
    with state.section(_("Weapons"), money_tally, {"rulings.starting_money": money}, named=True):
        _wares(state, open_to_all(tables.weapons).values())
        state.weapon_in_hand(lambda draft: draft.weapons, Draft.wield)
    with state.section(_("Armour"), money_tally, {"rulings.starting_money": money}, named=True):
        _wares(state, (*open_to_all(tables.armour).values(), *open_to_all(tables.shields).values()))
    with state.section(_("Goods"), money_tally):
        state.goods(tables.goods, Draft.with_bundles, lambda draft: draft.wares)
        with box() as oddments:
            label = state.say(_("Things of your own, one on each line"))
            field = ui.textarea(label, value=state.draft.oddments)
        keep_typed_text(oddments, "builder oddments")
        field.props.update({"autogrow": True, "debounce": TYPING_PAUSE_MS})
        field.on_value_change(lambda e: state.edit(lambda d: replace(d, oddments=e.value or "")))


def _wares(state: BuilderState[Draft], wares: Iterable[Ware]) -> None:
    def content(ware: Ware, _draft: Draft) -> Node:
        return state.choice_html(ware, price(ware), facts.traits(ware) or "")

    with box("picks"):
        for ware in wares:
            state.choice(ware, Draft.toggle_ware, lambda draft: draft.wares, content)
