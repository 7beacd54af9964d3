"""The sheet's part on magic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from nicegui.element import Element

from tischrunde.engine import Command, FigureId, Offer
from tischrunde.i18n import Joined, Localizable, Percent, _
from tischrunde.rulesets.kerr.rules.combat.damage import is_dead
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic import lore
from tischrunde.rulesets.kerr.rules.magic.candidates import carried
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.items import UseItem, UseShard, blank_shards
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Spell, Tables
from tischrunde.rulesets.kerr.web.magic import forms
from tischrunde.web.kit import Keyed, Panel, box, button, stylesheet, text
from tischrunde.web.marks import Reason, mark, reasons
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("magic_panel.css")
TOOLS: tuple[Tool, ...] = (Tool(_("Set the ambience"), "landscape", forms.set_ambience),)

Dialogue = Literal["form", "charge", "grant", "grant shard"]


@dataclass(frozen=True)
class Deed:
    label: Localizable
    what: Command[Any] | Dialogue
    enabled: bool = True
    hands_on: bool = False


@dataclass(frozen=True)
class Row:
    name: Localizable
    detail: Localizable | None = None
    value: Localizable | None = None
    reasons: tuple[Reason, ...] = ()
    deeds: tuple[Deed, ...] = ()


def panel(session: PageSession, figure_id: FigureId) -> None:
    stylesheet(STYLE)
    MagicPanel(session, figure_id)


class MagicPanel:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._say, self._id = session, session.say, figure_id
        with box("magic sheet-section", "section") as self._section:
            text(self._say(_("Magic")), "eyebrow", "h2")
            self._rows = Keyed(self._draw, "card")
            self._granting: Panel[tuple[Deed, ...]] = Panel(self._draw_deeds, "cluster")
            session.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        world, game_master = forms.world_of(self._session), self._session.seat.is_game_master
        figure = world.figures.get(self._id)
        rows = list(_rows(world, figure, game_master)) if figure and not figure.veiled else []
        dead = figure is not None and is_dead(world, self._id)
        if dead:
            rows = [replace(row, deeds=()) for row in rows]
        may_grant = game_master and not dead
        self._rows.show(dict(enumerate(rows)))
        self._rows.set_visibility(bool(rows))
        self._section.set_visibility(bool(rows) or may_grant)
        granting = Deed(_("Grant magic …"), "grant"), Deed(_("Give a charged shard"), "grant shard")
        self._granting.show(granting if may_grant else None)

    def _draw(self, row: Row) -> Element:
        say = self._say
        with box("entry") as made:
            text(say(row.name), "entry-name")
            mark(row.reasons, say)
            if row.value is not None:
                text(say(row.value), "entry-value")
            if row.detail:
                text(say(row.detail), "muted entry-detail")
            if row.deeds:
                with box("cluster entry-detail", label=say(row.name)).props("role=group"):
                    self._draw_deeds(row.deeds)
        return made

    def _draw_deeds(self, deeds: tuple[Deed, ...]) -> None:
        for deed in deeds:
            button(self._say(deed.label), partial(self._do, deed), enabled=deed.enabled)

    def _do(self, deed: Deed) -> None:
        session, what = self._session, deed.what
        if isinstance(what, str):
            dialogues = {
                "form": forms.choose_form,
                "charge": forms.charge_shard,
                "grant": forms.grant_magic,
                "grant shard": forms.grant_shard,
            }
            dialogues[what](session, self._id)
        elif isinstance(what, UseShard) and deed.hands_on:
            forms.hand_shard(session, self._id, what.spell)
        elif isinstance(what, forms.AnyRelease):
            forms.release(session, what)
        else:
            session.send(what)


def _rows(world: World, figure: Figure, game_master: bool) -> Iterator[Row]:
    """In a fight the rows only inform: actions are picked at the table."""
    tables = world.tables
    if lore.is_field_mage(figure):
        if school := lore.school_of(tables, figure):
            path = f"schools.{school.key}"
            marks = reasons(tables, {path: school, f"{path}.ambiences": school})
            yield Row(_("School of magic"), lore.school_in_words(tables, school), school, marks)
        yield _energy(world, figure)
    for spell in lore.known_spells(tables, figure):
        yield _spell(world, figure, spell, game_master)
    for use in carried(world, figure):
        yield _item(world, figure, use)
    blanks = sum(figure.items[item.key] for item in blank_shards(tables, figure))
    if lore.SHARD_MAGIC in figure.skills:
        knows = bool(lore.known_spells(tables, figure))
        missing = dotted(
            None
            if knows
            else _("Charging takes a spell. The game master can grant one, or arrange lessons."),
            None if blanks else _("Blank shards are in the shop, under “Magic”."),
        )
        deeds = () if world.fight else (Deed(_("Charge a shard"), "charge", enabled=knows),)
        yield Row(
            tables.skills[lore.SHARD_MAGIC],
            dotted(labelled(_("Blank shards"), blanks), missing),
            deeds=deeds,
        )


def _with_chance(label: Localizable, offer: Offer) -> Localizable:
    return dotted(label, None if offer.chance is None else Percent(offer.chance))


def _energy(world: World, mage: Figure) -> Row:
    gather, most = Gather(mage.id), world.tables.rulings.most_charges
    offer = gather.describe(world)
    deed = Deed(_with_chance(offer.label, offer), gather, enabled=mage.charges < most)
    return Row(
        _("Gathered energy"),
        offer.detail,
        Joined((mage.charges, most), " / "),
        reasons(world.tables, {"rulings.backlash": _("Backlash")}),
        () if world.fight else (deed,),
    )


def _spell_marks(tables: Tables, spell: Spell) -> tuple[Reason, ...]:
    paths = (f"spells.{spell.key}{field}" for field in ("", ".effects", ".range"))
    values: dict[str, Localizable] = dict.fromkeys(paths, spell)
    if any(effect.kind == "damage" and effect.dice is None for effect in spell.effects):
        values["rulings.energy_ball_damage"] = spell
    found = reasons(tables, values)
    return tuple(Reason(spell, reason.layer, reason.why) for reason in found)


def _spell(world: World, mage: Figure, spell: Spell, game_master: bool) -> Row:
    tables, cast, deeds = world.tables, Cast(mage.id, spell.key), []
    if lore.is_field_mage(mage) and world.fight is None:
        deeds.append(Deed(_("Cast"), cast, enabled=mage.charges > 0))
    if spell.own_form and (game_master or not mage.spell_form):
        deeds.append(Deed(_("Choose its form"), "form"))
    form = mage.spell_form if spell.own_form else ""
    chance = cast.plain_chance(world)
    return Row(
        Joined((spell, form), ": "),
        lore.spell_in_words(tables, spell),
        None if chance is None else Percent(chance),
        _spell_marks(tables, spell),
        tuple(deeds),
    )


def _item(world: World, figure: Figure, use: UseItem | UseShard) -> Row:
    tables, working, deeds = world.tables, use.working(world), [Deed(_("Use"), use)]
    if isinstance(use, UseShard):
        count, marks = figure.shards.count(use.spell), _spell_marks(tables, working.spell)
        left: Localizable = _("gone after one use")
        deeds.append(Deed(_("Hand it on"), use, hands_on=True))
    else:
        item = tables.magic_items[use.item]
        count, marks = figure.items[item.key], reasons(tables, {f"magic_items.{item.key}": item})
        left = {
            "shard": _("gone after one use"),
            "orb": _("can be used again and again"),
            "potion": _("counted in portions"),
        }[item.kind]
    detail = lore.spell_in_words(tables, working.spell, left)
    return Row(working.label, detail, count, marks, () if world.fight else tuple(deeds))
