"""Short texts on a fight and its figures, for the strip and the party list. § none: table tool"""

from tischrunde.engine import Card, FigureId, Status
from tischrunde.i18n import Deferred, Joined, Localizable, Money, _, in_context
from tischrunde.i18n.language import MINUS
from tischrunde.rulesets.kerr.rules.character.gear import (
    adjusted_dx,
    can_wield,
    protection,
)
from tischrunde.rulesets.kerr.rules.combat.actions import movement
from tischrunde.rulesets.kerr.rules.combat.attack_records import weapon_label
from tischrunde.rulesets.kerr.rules.combat.damage import damage_dice
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.tabletop.exploring.following import following_text
from tischrunde.tabletop.figures.conditions import condition_text
from tischrunde.tabletop.map.riding import riding_text
from tischrunde.tabletop.map.walking import contacts


def status(view: World) -> Status | None:
    fight = view.fight
    if fight is None:
        return None
    totals = Joined((fight.initiative[s] for s in view.sides if s in fight.initiative), " : ")
    steps: list[Localizable] = [Joined((_("Initiative"), totals), " ")]
    current = 0
    for side in fight.order:
        if side == fight.side:
            current = len(steps) + (fight.phase is Phase.ATTACK)
            steps += [in_context("phase", "Movement"), in_context("phase", "Attack")]
        else:
            steps.append(view.sides[side])
    if view.tables.rulings.forced_retreats:
        current = len(steps) if fight.phase is Phase.RETREATS else current
        steps.append(_("Retreats"))
    title = _("Turn {number}", number=fight.turn)
    return Status(title=title, steps=tuple(steps), current=current, side=fight.side)


def card(view: World, figure_id: FigureId) -> Card:
    figure = view.figure(figure_id)
    return Card(
        health="ST ?" if figure.veiled else f"ST {figure.health}/{figure.st}".replace("-", MINUS),
        kind=Deferred(lambda: _kind(view, figure)),
        summary=_("values unknown") if figure.veiled else Deferred(lambda: _summary(view, figure)),
        doing=_activity(view, figure),
        state="" if figure.up else "dead" if view.is_dead(figure_id) else "out",
        shield="" if figure.shield is None else "back" if figure.shield_slung else "arm",
        stance=figure.stance if figure.stance != "standing" else "flying" if figure.flies else "",
        energy=figure.charges,
        shots=_shots_left(view, figure) if view.fight else None,
    )


def _kind(view: World, figure: Figure) -> Localizable:
    species = view.tables.species[figure.species] if figure.species else None
    return Joined((species, None if figure.creature else Money(figure.money)), " · ")


def _summary(view: World, figure: Figure) -> Localizable:
    tables = view.tables
    held = tables.weapons.get(figure.weapon or "")
    used = held if held and can_wield(tables, figure, held) else None
    damage = damage_dice(tables, figure, used)
    stopped, dx = protection(tables, figure), adjusted_dx(tables, figure)
    parts = (
        Joined((weapon_label(tables, figure, used.key if used else None), damage), " "),
        _("too weak for: {weapon}", weapon=held) if held and not used else None,
        Joined(("DX" if figure.creature and dx == figure.dx else "adj.\u00a0DX", dx), "\u00a0"),
        Joined(("MA", movement(view, figure)), "\u00a0"),
        _("protection {points}", points=stopped) if stopped else None,
    )
    return Joined(parts, " · ")


def _activity(view: World, figure: Figure) -> Localizable | None:
    if figure.health <= 0:
        return _("dead") if view.is_dead(figure.id) else _("out of the fight")
    if figure.surrendered:
        return _("has surrendered")
    stances = {"kneeling": _("kneeling"), "lying": _("lying down")}
    parts = (
        _("hidden from the players") if figure.hidden else None,
        riding_text(view, figure) if view.mounts else None,
        following_text(view, figure) if view.leaders else None,
        None if view.rider_of(figure.id) else _turn_state(view, figure),
        stances.get(figure.stance),
        _shots_left(view, figure) if view.fight else None,
        *[condition_text(condition) for condition in figure.conditions if condition.active],
    )
    return Joined(parts, " · ") if any(parts) else None


def _shots_left(view: World, figure: Figure) -> Localizable | None:
    weapon = view.tables.weapons.get(figure.weapon or "")
    if weapon is None or not (weapon.ammunition or figure.loading):
        return None
    left = figure.items.get(weapon.ammunition or "", 0)
    parts = (
        _("shots left: {count}", count=left) if weapon.ammunition and not figure.creature else None,
        _("not loaded") if weapon.key in figure.loading else None,
    )
    return Joined(parts, " · ") or None


def _turn_state(view: World, figure: Figure) -> Localizable | None:
    fight = view.fight
    if fight is None:
        return None
    if figure.at is None:
        return _("not on the map")
    intent = fight.intents.get(figure.id)
    if intent and intent.owed:
        return _("✓ about to attack")
    if figure.id in fight.dodging:
        return _("dodging")
    if intent and figure.side == fight.side and fight.phase is Phase.MOVE:
        return _("✓ has acted")
    engaged = contacts(view, figure)
    return _("in contact with {names}", names=Joined(engaged)) if engaged else None
