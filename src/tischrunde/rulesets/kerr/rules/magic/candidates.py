"""The magic that a tap on the map can mean."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from tischrunde.hexes import distance, path_to
from tischrunde.rulesets.kerr.rules.combat.actions import Action, Pace, walker
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.items import UseItem, UseShard, usable_items
from tischrunde.rulesets.kerr.rules.magic.lore import is_field_mage, known_spells
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.magic.spell_scoring import worth
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Spell
from tischrunde.tabletop.map.walking import Path, enemies


def unasked(world: World, figure: Figure) -> Iterator[Action]:
    """What to propose before anything with a weapon: gather, then cast. Never to overload."""
    if not is_field_mage(figure):
        return
    if figure.charges:
        if spell := _best_spell(world, figure):
            yield spell
            yield from _legal(world, Gather(figure.id))
    elif _leads_with_magic(world, figure):
        yield from _safest_gathering(world, figure)


def against(world: World, figure: Figure, enemy: Figure, path: Path) -> Iterator[Action]:
    if figure.charges:
        for spell in _castable(world, figure, "enemy", "anyone"):
            cast = Cast(figure.id, spell.key, enemy.id, path=path)
            yield cast if path else _from_best_spot(world, figure, cast) or cast
    elif not path and is_field_mage(figure) and _leads_with_magic(world, figure):
        yield from _safest_gathering(world, figure)


def for_friend(world: World, figure: Figure, friend: Figure) -> Iterator[Action]:
    spells = _castable(world, figure, "friend", "anyone")
    for release in (*(Cast(figure.id, s.key) for s in spells), *carried(world, figure)):
        if release.working(world).spell.target in ("friend", "anyone"):
            aid = replace(release, target=friend.id)
            yield _from_best_spot(world, figure, aid) or aid


def besides(world: World, figure: Figure, path: Path) -> Iterator[Action]:
    """Outside a fight only gathering: the sheet has the rest, where it can ask for a target."""
    if is_field_mage(figure) and (world.fight or not path):
        gather = Gather(figure.id, path=path)
        yield from _legal(world, gather) if path else (gather,)
    if world.fight is None:
        return
    spells = _castable(world, figure, "self", "around", "friend", "anyone")
    for release in (*(Cast(figure.id, s.key) for s in spells), *carried(world, figure)):
        spell = release.working(world).spell
        if not spell.targeted:
            targets: list[str | None] = [None]
        elif isinstance(release, Cast):
            targets = [figure.id]
        else:
            targets = [other.id for other in world.on_map]
        yield from _legal(world, *(replace(release, target=t, path=path) for t in targets))


def carried(world: World, figure: Figure) -> list[UseItem | UseShard]:
    """A use of each orb, potion and charged shard, still without a target."""
    items = (UseItem(figure.id, item.key) for item in usable_items(world.tables, figure))
    return [*items, *(UseShard(figure.id, spell) for spell in dict.fromkeys(figure.shards))]


def _legal(world: World, *actions: Action) -> Iterator[Action]:
    return (action for action in actions if action.refusal(world) is None)


def _castable(world: World, figure: Figure, *targets: str) -> list[Spell]:
    spells = known_spells(world.tables, figure) if figure.charges else []
    return [spell for spell in spells if spell.target in targets]


def _leads_with_magic(world: World, figure: Figure) -> bool:
    """A mage who holds a weapon and has the skill for it fights, until they begin on magic."""
    last = world.fight.last_intents.get(figure.id) if world.fight else None
    weapon = world.tables.weapons.get(figure.weapon or "")
    armed = weapon is not None and weapon.skill in figure.skills
    began = last is not None and last.deed in (Gather.kind, Cast.kind)
    return began or figure.school is not None or not armed


def _short_ways(world: World, figure: Figure) -> list[Path]:
    near = walker(world, figure).reach(Pace.SHORT.allowance(world, figure))
    return sorted((path_to(near, at) for at in near), key=len)


def _safest_gathering(world: World, figure: Figure) -> Iterator[Action]:
    """A step or two away from friends, if that takes them out of the backlash."""

    def endangered(gather: Gather) -> int:
        return sum(other.side == figure.side for other in gather.bystanders(world))

    here = Gather(figure.id)
    if here.refusal(world):
        return
    ways = _short_ways(world, figure) if endangered(here) else []
    moved = (Gather(figure.id, path=path) for path in ways)
    yield min((here, *(g for g in moved if g.refusal(world) is None)), key=endangered)


def _friends_in_line(world: World, release: Release) -> int:
    return len(release.plan(world).friends) if release.flies(world) else 0


def _from_best_spot(world: World, figure: Figure, release: Release) -> Release | None:
    """On the spot if no friend is in the line, or else after the shortest move that helps."""
    if release.refusal(world) is None and not _friends_in_line(world, release):
        return release
    moved = (replace(release, path=path) for path in _short_ways(world, figure))
    possible = (other for other in moved if other.refusal(world) is None)
    return min(possible, key=lambda other: _friends_in_line(world, other), default=None)


def _best_spell(world: World, figure: Figure) -> Release | None:
    """The one that achieves most. If none achieves anything, one at an enemy all the same."""
    casts = (_best_use(world, figure, spell) for spell in known_spells(world.tables, figure))
    weighed = [(worth(world, cast), cast) for cast in casts if cast]
    return max(weighed, key=lambda pair: pair[0])[1] if weighed else None


def _best_use(world: World, figure: Figure, spell: Spell) -> Release | None:
    """On the friend whom it helps most, or at the nearest enemy whom it harms and can reach."""
    nearest = sorted(enemies(world, figure), key=lambda e: (distance(figure.hex, e.hex), e.health))
    friends = (other for other in world.standing.values() if other.side == figure.side)
    aids = [Cast(figure.id, spell.key, friend.id) for friend in friends]
    attacks = [Cast(figure.id, spell.key, enemy.id) for enemy in nearest]
    if not spell.targeted:
        casts = [Cast(figure.id, spell.key)]
    elif spell.target == "enemy":
        casts = attacks
    else:
        aids.sort(key=lambda aid: -worth(world, aid))
        casts = aids if spell.target == "friend" else aids + attacks
    useful = (cast for cast in casts if worth(world, cast) > 0)
    tried = chain(useful, attacks if spell.target == "enemy" else ())
    return next(filter(None, (_from_best_spot(world, figure, cast) for cast in tried)), None)
