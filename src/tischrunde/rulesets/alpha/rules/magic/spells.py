"""Who knows which spell, and whom it may reach. § none: our ruling"""

from tischrunde.engine import FigureId, Waivable, check_known
from tischrunde.hexes import distance
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.magic import Spell
from tischrunde.tabletop.map.lighting import require_made_out


def known(tables: Tables, figure: Figure) -> list[Spell]:
    """The figure's spells. A caster by class who has none listed knows all that are on offer."""
    if figure.spells:
        return [spell for spell in tables.spells.values() if spell.key in figure.spells]
    if figure.character_class and tables.classes[figure.character_class].casts:
        return [spell for spell in tables.spells.values() if spell.on_offer]
    return []


def spells_a_day(tables: Tables, figure: Figure) -> int:
    return figure.level * tables.rulings.spells_per_level if known(tables, figure) else 0


def spells_left(tables: Tables, figure: Figure) -> int:
    return max(0, spells_a_day(tables, figure) - figure.spells_cast)


def check_caster(world: World, caster_id: FigureId, spell_key: str, *, overrule: bool) -> None:
    tables, caster = world.tables, world.figure(caster_id)
    check_known(tables.spells, spell_key)
    caster.require_up()
    if overrule:
        return
    if (spell := tables.spells[spell_key]) not in known(tables, caster):
        raise Waivable("unknown-spell", "{name} does not know {spell}.", name=caster, spell=spell)
    if not spells_left(tables, caster):
        raise Waivable(
            "no-spells-left", "{name} has no spell left today. They return tomorrow.", name=caster
        )


def check_target(
    world: World, caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> None:
    """Refuses a wrong target. Range and sight count only in a fight. Fallen friends are fine."""
    check_known(world.tables.spells, spell_key)
    spell, caster = world.tables.spells[spell_key], world.figure(caster_id)
    if spell.target == "self" and target_id not in (None, caster_id):
        raise Refusal("self-only", "{spell} works only on oneself.", spell=spell)
    target_id = _centre(spell, caster_id, target_id)
    if target_id is None:
        raise Refusal("no-target", "{spell} needs a target. Choose one.", spell=spell)
    target = world.figures.get(target_id)
    if target is None or not _is_there(world, caster, target):
        raise Refusal("target-gone", "The target is not here.")
    if spell.target == "enemy" and world.are_friends(caster, target):
        raise Refusal("friend", "{name} is on the same side.", name=target)
    if spell.target == "enemy" and not target.up:
        raise Refusal("target-gone", "The target is no longer in the fight.")
    if spell.target == "friend" and world.are_enemies(caster, target):
        raise Refusal("enemy", "{spell} is for a friend or oneself.", spell=spell)
    if world.fight is None or target is caster:
        return
    if spell.range is not None and (hexes := distance(caster.hex, target.hex)) > spell.range:
        raise Refusal(
            "out-of-range",
            "{name} is {hexes} hexes away, and {spell} reaches {range}.",
            name=target,
            hexes=hexes,
            spell=spell,
            range=spell.range,
        )
    if not world.board.sees(caster.hex, target.hex):
        raise Refusal("no-sight", "A wall or the forest hides {name}.", name=target)
    require_made_out(world, caster, target)


def can_aim(world: World, caster: FigureId, spell: str, target: FigureId) -> bool:
    try:
        check_target(world, caster, spell, target)
    except Refusal:
        return False
    return True


def targets(world: World, caster_id: FigureId, spell_key: str) -> list[Figure]:
    """Everyone at whom the spell could be cast now."""
    return [f for f in world.figures.values() if can_aim(world, caster_id, spell_key, f.id)]


def likely_targets(
    world: World, caster_id: FigureId, spell_key: str, tapped: Figure | None = None
) -> list[Figure]:
    """The `targets` that may be proposed: none who stays out of the fight, unless it is tapped."""
    possible = targets(world, caster_id, spell_key)
    return [figure for figure in possible if figure is tapped or not world.stays_out(figure)]


def affected(
    world: World, caster_id: FigureId, spell_key: str, target_id: FigureId | None
) -> list[Figure]:
    """The target, then all in the area whom no wall shelters: friends and the caster too."""
    spell = world.tables.spells[spell_key]
    centre = world.figures.get(_centre(spell, caster_id, target_id) or "")
    if centre is None:
        return []
    if not spell.radius or centre not in world.on_map:
        return [centre]
    near = (
        figure
        for figure in world.on_map
        if figure is not centre
        and (figure.up or spell.target != "enemy")
        and distance(centre.hex, figure.hex) <= spell.radius
        and world.board.sees(centre.hex, figure.hex)
    )
    return [centre, *near]


def _centre(spell: Spell, caster: FigureId, target: FigureId | None) -> FigureId | None:
    return caster if spell.target == "self" else target


def _is_there(world: World, caster: Figure, target: Figure) -> bool:
    if target is caster:
        return True
    if not world.notices(caster, target) and target.side != caster.side:
        return False
    if world.fight or world.is_elsewhere(target):
        return target in world.on_map
    return target.side == caster.side or target.scene in (None, world.shown)


def spell_text(tables: Tables, spell: Spell, *more: Localizable) -> Localizable:
    """The spell in one line. Its note comes last, because that ends in a full stop."""
    whom = {
        "enemy": _("at an enemy"),
        "friend": _("on a friend or oneself"),
        "self": _("on oneself"),
    }
    parts = (
        Joined(effect.in_words(tables, spell.name) for effect in spell.effects),
        whom[spell.target],
        None if spell.range is None else _("range {hexes}", hexes=spell.range),
        _("also everyone within a radius of {hexes}", hexes=spell.radius) if spell.radius else None,
        *more,
        spell.note,
    )
    return Joined(parts, " · ")
