"""The texts for the strip above the map and for the party list. § none: table tool"""

from tischrunde.engine import Card, FigureId, Status
from tischrunde.i18n import Deferred, Joined, Localizable, Money, Signed, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.attack_plan import armour_value, total, weapon_label
from tischrunde.rulesets.alpha.rules.combat.phases import PHASE_NAMES, engaged, hexes_a_round
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.exploring.following import following_text
from tischrunde.tabletop.figures.conditions import condition_text
from tischrunde.tabletop.map.riding import riding_text


def status(view: World) -> Status | None:
    fight = view.fight
    if fight is None:
        return None
    totals = Joined((fight.initiative[s] for s in view.sides if s in fight.initiative), " : ")
    steps = {**PHASE_NAMES, Phase.INITIATIVE: Joined((PHASE_NAMES[Phase.INITIATIVE], totals), " ")}
    title, current = _("Round {number}", number=fight.turn), list(steps).index(fight.phase)
    return Status(title=title, steps=tuple(steps.values()), current=current, side=fight.side)


def fight_duration(turns: int) -> Localizable:
    return _("in the first round") if turns == 1 else _("after {count} rounds", count=turns)


def card(view: World, figure_id: FigureId) -> Card:
    figure, tables = view.figure(figure_id), view.tables
    row = tables.classes.get(figure.character_class or "")
    level = _("level {level}", level=figure.level) if row else None
    health = Joined((figure.health, figure.max_health), "/")
    return Card(
        health=_("HP {points}", points="?" if figure.veiled else health),
        kind=Joined((row, level, None if figure.creature else Money(figure.money)), " · "),
        summary=_("values unknown") if figure.veiled else Deferred(lambda: _summary(view, figure)),
        doing=_activity(view, figure),
        state="" if figure.up else "out",
        shield="arm" if derived.shield_value(tables, figure) else "",
        energy=int(view.fight is not None and figure_id in view.fight.casting),
        shots=_loading_text(view, figure) if view.fight and not figure.veiled else None,
    )


def _loading_text(view: World, figure: Figure) -> Localizable | None:
    """The state of a weapon that needs loading. Alpha counts no ammunition."""
    if left := figure.loading.get(figure.weapon or ""):
        return _("reloading, {count} to go", count=left)
    weapon = view.tables.weapons.get(figure.weapon or "")
    return _("loaded") if weapon and weapon.loading_turns else None


def _summary(view: World, figure: Figure) -> Localizable:
    tables = view.tables
    armour, move = total(armour_value(tables, figure, "normal")), hexes_a_round(view, figure)
    values = _("armour {armour} · move {move}", armour=armour, move=move)
    return Joined((weapon_label(tables, figure, figure.weapon), values), " · ")


def _activity(view: World, figure: Figure) -> Localizable | None:
    if not figure.up:
        return _("has surrendered") if figure.surrendered else _("out of the fight")
    in_fight = view.fight and figure.at and not view.rider_of(figure.id)
    parts = (
        _("hidden from the players") if figure.hidden else None,
        riding_text(view, figure),
        following_text(view, figure),
        *(_round_notes(view, figure) if in_fight else ()),
        _("not loaded") if figure.weapon in figure.loading else None,
        *(condition_text(condition) for condition in figure.conditions if condition.active),
    )
    return Joined(parts, " · ") or None


def _round_notes(view: World, figure: Figure) -> list[Localizable]:
    fight, notes = view.fighting, list[Localizable]()
    leaving = {"withdrawal": _("withdrawing"), "flight": _("fleeing")}
    if figure.id in fight.casting:
        notes.append(_("casting, helpless"))
    if figure.id in fight.parries:
        parry = _("Parry {value}", value=Signed(fight.parries[figure.id]))
        notes.append(_("parrying") if figure.veiled else parry)
    elif figure.id in fight.indebted:
        notes.append(_("no action this round"))
    if way_out := leaving.get(fight.declared(figure.id)):
        notes.append(way_out)
    if figure.id in fight.interrupts:
        notes.append(_("will try to go first"))
    if not notes and figure.id in fight.plans and figure.id not in fight.spent:
        notes.append(_("✓ has decided"))
    near = engaged(view, figure)
    return notes or ([_("in contact with {names}", names=Joined(near))] if near else [])
