"""The sheet's panel of magic: gathered energy, spells and magic items."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from nicegui.element import Element

from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, Percent, _
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic import spellbook
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.items import UseItem, UseShard, blank_shards, item_uses
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Spell, Tables
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.rulesets.kerr.web.magic import forms
from tischrunde.web.kit import Keyed, Panel, box, button, stylesheet, text
from tischrunde.web.marks import Reason, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sheet.sections import Entry, draw_entry
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("magic_panel.css")
TOOLS: tuple[Tool, ...] = (Tool(_("Set the ambience"), "landscape", forms.set_ambience),)


@dataclass(frozen=True)
class Action:
    """A button. It holds no closure, so that an unchanged one compares equal and is not redrawn."""

    label: Localizable
    run: Callable[[PageSession, Any], object]
    argument: object
    enabled: bool = True


@dataclass(frozen=True)
class MagicEntry(Entry):
    actions: tuple[Action, ...] = ()


def panel(session: PageSession, figure_id: FigureId) -> None:
    def refresh() -> None:
        world, game_master = world_of(session), session.seat.is_game_master
        figure = world.figures.get(figure_id)
        rows = list(_rows(world, figure, game_master)) if figure and not figure.veiled else []
        dead = figure is not None and world.is_dead(figure_id)
        if dead:
            rows = [replace(row, actions=()) for row in rows]
        may_grant = game_master and not dead
        row_list.show(dict(enumerate(rows)))
        row_list.set_visibility(bool(rows))
        section.set_visibility(bool(rows) or may_grant)
        magic = Action(_("Grant magic …"), forms.grant_magic, figure_id)
        shard = Action(_("Give a charged shard"), forms.grant_shard, figure_id)
        granting.show((magic, shard) if may_grant else None)

    stylesheet(STYLE)
    with box("magic sheet-section", "section") as section:
        text(session.say(_("Magic")), "eyebrow", "h2")
        row_list = Keyed(partial(_draw_row, session), "card")
        granting = Panel(partial(_draw_actions, session), "cluster")
        session.watch(refresh)


def _draw_row(session: PageSession, entry: MagicEntry) -> Element:
    with draw_entry(session.say, entry) as made:
        if entry.actions:
            with box("cluster entry-detail", label=session.say(entry.name)).props("role=group"):
                _draw_actions(session, entry.actions)
    return made


def _draw_actions(session: PageSession, actions: tuple[Action, ...]) -> None:
    for action in actions:
        run = partial(action.run, session, action.argument)
        button(session.say(action.label), run, enabled=action.enabled)


def _rows(world: World, figure: Figure, game_master: bool) -> Iterator[MagicEntry]:
    """The panel's entries. In a fight they offer no actions: those are picked at the table."""
    tables = world.tables
    if spellbook.is_field_mage(figure):
        if school := spellbook.school_of(tables, figure):
            path = f"schools.{school.key}"
            marks = reasons_for(tables, {path: school, f"{path}.ambiences": school})
            yield MagicEntry(
                _("School of magic"), school, spellbook.school_in_words(tables, school), marks
            )
        yield _energy(world, figure)
    for spell in spellbook.known_spells(tables, figure):
        yield _spell(world, figure, spell, game_master)
    for use in item_uses(world, figure):
        yield _item(world, figure, use)
    blanks = sum(figure.items[item.key] for item in blank_shards(tables, figure))
    if spellbook.SHARD_MAGIC in figure.skills:
        knows = bool(spellbook.known_spells(tables, figure))
        missing = dotted(
            None
            if knows
            else _("Charging takes a spell. The game master can grant one, or arrange lessons."),
            None if blanks else _("Blank shards are in the shop, under “Magic”."),
        )
        charge = Action(_("Charge a shard"), forms.charge_shard, figure.id, enabled=knows)
        yield MagicEntry(
            tables.skills[spellbook.SHARD_MAGIC],
            detail=dotted(labelled(_("Blank shards"), blanks), missing),
            actions=() if world.fight else (charge,),
        )


def _energy(world: World, mage: Figure) -> MagicEntry:
    gather, most = Gather(mage.id), world.tables.rulings.most_charges
    offer = gather.describe(world)
    label = dotted(offer.label, None if offer.chance is None else Percent(offer.chance))
    action = Action(label, PageSession.send, gather, enabled=mage.charges < most)
    return MagicEntry(
        _("Gathered energy"),
        Joined((mage.charges, most), " / "),
        offer.detail or "",
        reasons_for(world.tables, {"rulings.backlash": _("Backlash")}),
        () if world.fight else (action,),
    )


def _spell_marks(tables: Tables, spell: Spell) -> tuple[Reason, ...]:
    paths = (f"spells.{spell.key}{field}" for field in ("", ".effects", ".range"))
    values: dict[str, Localizable] = dict.fromkeys(paths, spell)
    if any(effect.kind == "damage" and effect.dice is None for effect in spell.effects):
        values["rulings.energy_ball_damage"] = spell
    found = reasons_for(tables, values)
    return tuple(Reason(spell, reason.layer, reason.why) for reason in found)


def _spell(world: World, mage: Figure, spell: Spell, game_master: bool) -> MagicEntry:
    tables, cast, actions = world.tables, Cast(mage.id, spell.key), []
    if spellbook.is_field_mage(mage) and world.fight is None:
        actions.append(Action(_("Cast"), forms.release, cast, enabled=mage.charges > 0))
    if spell.own_form and (game_master or not mage.spell_form):
        actions.append(Action(_("Choose its form"), forms.choose_form, mage.id))
    form = mage.spell_form if spell.own_form else ""
    chance = cast.plain_chance(world)
    return MagicEntry(
        Joined((spell, form), ": "),
        "" if chance is None else Percent(chance),
        spellbook.spell_in_words(tables, spell),
        _spell_marks(tables, spell),
        tuple(actions),
    )


def _item(world: World, figure: Figure, use: UseItem | UseShard) -> MagicEntry:
    tables, working = world.tables, use.spell_cast(world)
    actions = [Action(_("Use"), forms.release, use)]
    if isinstance(use, UseShard):
        count, marks = figure.shards.count(use.spell), _spell_marks(tables, working.spell)
        left: Localizable = _("gone after one use")
        actions.append(Action(_("Hand it on"), forms.hand_shard, use))
    else:
        item = tables.magic_items[use.item]
        count, marks = (
            figure.items[item.key],
            reasons_for(tables, {f"magic_items.{item.key}": item}),
        )
        left = {
            "shard": _("gone after one use"),
            "orb": _("can be used again and again"),
            "potion": _("counted in portions"),
        }[item.kind]
    detail = spellbook.spell_in_words(tables, working.spell, left)
    return MagicEntry(working.label, count, detail, marks, () if world.fight else tuple(actions))
