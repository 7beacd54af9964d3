"""A fight and its figures in a few words, for the strip above the map and the party list."""

from tischrunde.engine import Card, FigureId, Status
from tischrunde.i18n import Joined, Localizable, Money, Signed, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.attacks import armour_value, total, weapon_label
from tischrunde.rulesets.alpha.rules.combat.phases import PHASE_NAMES, declared, engaged
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.figures.conditions import described


def status(view: World) -> Status | None:
    fight = view.fight
    if fight is None:
        return None
    totals = Joined((fight.initiative[s] for s in view.sides if s in fight.initiative), " : ")
    steps = {**PHASE_NAMES, Phase.INITIATIVE: Joined((PHASE_NAMES[Phase.INITIATIVE], totals), " ")}
    title = _("Round {number}", number=fight.turn)
    return Status(
        title=title,
        steps=tuple(steps.values()),
        current=list(steps).index(fight.phase),
        side=fight.side,
    )


def card(view: World, figure_id: FigureId) -> Card:
    figure, tables = view.figure(figure_id), view.tables
    row = tables.classes.get(figure.character_class or "")
    level = _("level {level}", level=figure.level) if row else None
    health = Joined((figure.health, figure.max_health), "/")
    return Card(
        health=_("HP {points}", points="?" if figure.veiled else health),
        kind=Joined((row, level, None if figure.creature else Money(figure.money)), " · "),
        summary=_("values unknown") if figure.veiled else _summary(view, figure),
        doing=_doing(view, figure),
        state="" if figure.up else "out",
        shield="arm" if derived.shield_value(tables, figure) else "",
        energy=int(view.fight is not None and figure_id in view.fight.casting),
        shots=_readiness(view, figure) if view.fight and not figure.veiled else None,
    )


def _readiness(view: World, figure: Figure) -> Localizable | None:
    """Alpha counts no ammunition, so there is something to say only of a weapon that is loaded."""
    if left := figure.loading.get(figure.weapon or ""):
        return _("reloading, {count} to go", count=left)
    weapon = view.tables.weapons.get(figure.weapon or "")
    return _("loaded") if weapon and weapon.loading_turns else None


def _summary(view: World, figure: Figure) -> Localizable:
    tables = view.tables
    values = _(
        "armour {armour} · move {move}",
        armour=total(armour_value(tables, figure, "normal")),
        move=derived.movement(tables, figure),
    )
    return Joined((weapon_label(tables, figure, figure.weapon), values), " · ")


def _doing(view: World, figure: Figure) -> Localizable | None:
    if not figure.up:
        return _("has surrendered") if figure.surrendered else _("out of the fight")
    parts = (
        _("hidden from the players") if figure.hidden else None,
        *(_in_the_round(view, figure) if view.fight and figure.at else ()),
        _("not loaded") if figure.weapon in figure.loading else None,
        *(described(condition) for condition in figure.conditions if condition.active),
    )
    return Joined(parts, " · ") or None


def _in_the_round(view: World, figure: Figure) -> list[Localizable]:
    fight, notes = view.fighting, list[Localizable]()
    leaving = {"withdrawal": _("withdrawing"), "flight": _("fleeing")}.get(
        declared(view, figure).what
    )
    if figure.id in fight.casting:
        notes.append(_("casting, helpless"))
    if figure.id in fight.parries:
        notes.append(
            _("parrying")
            if figure.veiled
            else _("Parry {value}", value=Signed(fight.parries[figure.id]))
        )
    elif figure.id in fight.indebted:
        notes.append(_("no action this round"))
    if leaving:
        notes.append(leaving)
    if figure.id in fight.interrupts:
        notes.append(_("will try to go first"))
    if not notes and figure.id in fight.plans and figure.id not in fight.spent:
        notes.append(_("✓ has decided"))
    near = engaged(view, figure)
    return notes or ([_("in contact with {names}", names=Joined(near))] if near else [])
