"""The sheet's panel of spells."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from nicegui.element import Element

from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import effects, spells
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.web.facts import world_of
from tischrunde.web.form import Form
from tischrunde.web.kit import Keyed, box, button, text
from tischrunde.web.marks import Reason, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.sections import Entry, draw_entry


@dataclass(frozen=True)
class SpellEntry(Entry):
    castable: str | None = None
    """The spell's key, if it can be cast from the sheet."""


def panel(session: PageSession, figure_id: FigureId) -> None:
    """Draws the spells with their buttons, or nothing for a figure without any."""
    say = session.say

    def draw(entry: SpellEntry) -> Element:
        if entry.castable is None:
            return draw_entry(say, entry)
        cast = partial(_cast, session, figure_id, entry.castable)
        name = say(Joined((_("Cast"), entry.name), ": "))
        return draw_entry(say, entry, lambda: button(say(_("Cast")), cast, name=name))

    def refresh() -> None:
        world = world_of(session)
        figure = world.figures.get(figure_id)
        shown = list(_rows(world, figure, session.seat.viewer.plays(figure_id))) if figure else []
        rows.show(dict(enumerate(shown)))
        section.set_visibility(bool(shown))

    with box("sheet-section", "section") as section:
        text(say(_("Spells")), "eyebrow", "h2")
        rows = Keyed(draw, "card")
        session.watch(refresh)


def _rows(world: World, figure: Figure, played: bool) -> Iterator[SpellEntry]:
    """The panel's entries. In a fight they have no buttons: spells are declared at the table."""
    tables = world.tables
    known = spells.known(tables, figure)
    if known:
        label = _("Spells left today")
        left = spells.spells_left(tables, figure), spells.spells_a_day(tables, figure)
        marks = reasons_for(tables, {"rulings.spells_per_level": label})
        yield SpellEntry(label, Joined(left, " / "), reasons=marks)
    for spell in known:
        fields = ("", ".target", ".range", ".radius", ".effects")
        found = reasons_for(tables, {f"spells.{spell.key}{field}": spell for field in fields})
        yield SpellEntry(
            spell,
            reasons=tuple(Reason(spell, reason.layer, reason.why) for reason in found),
            detail=spells.spell_text(tables, spell),
            castable=spell.key if played and world.fight is None else None,
        )


def _cast(session: PageSession, caster: FigureId, key: str) -> None:
    world = world_of(session)
    spell = world.tables.spells[key]
    if spell.target == "self":
        session.send(effects.CastSpell(caster, key))
        return
    candidates = {figure.id: figure.name for figure in spells.targets(world, caster, key)}
    if not candidates:
        session.refuse(Refusal("no-target", "Nobody is here to cast {spell} on.", spell=spell))
        return

    def reached() -> Localizable:
        figures = spells.affected(world, caster, key, target())
        return _("It reaches: {names}", names=Joined(figure.name for figure in figures))

    form = Form(session, spell)
    form.note(spells.spell_text(world.tables, spell))
    target = form.one_of(_("Target"), candidates)
    if spell.radius:
        form.note(reached)
    form.submit(_("Cast"), lambda: effects.CastSpell(caster, key, target()))
