"""Whatever flies at a target: range, the line of fire, friends in it, and the last shot."""

from collections.abc import Sequence

from tischrunde.dice import Grade
from tischrunde.engine import Event, FigureId, Game, Line, Offer, Reader, evolve, roll, roll_if
from tischrunde.hexes import Hex, direction, distance, opposite
from tischrunde.i18n import Joined, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result
from tischrunde.rulesets.kerr.rules.combat.attacks import (
    AttackPlan,
    Manner,
    attack_title,
    plan_attack,
)
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, wound
from tischrunde.rulesets.kerr.rules.combat.dodging import Planner, offer_dodge
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import (
    from_behind,
    line_of_fire,
    plan_sparing,
    risk_to_friends,
)
from tischrunde.rulesets.kerr.rules.combat.striking import FollowUp
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.combat.targets import opponents
from tischrunde.tabletop.map.walking import contacts


def plan_missile(
    world: World,
    attacker: FigureId,
    target: FigureId,
    manner: Manner,
    blow: Blow,
    *,
    weapon: str | None = None,
    skill: str | None = None,
    modifiers: Sequence[Modifier] = (),
    label: Name | None = None,
) -> AttackPlan:
    """`label` names what flies, if that is no weapon. Both figures must be on the map."""
    own, other = opponents(world, attacker, target)
    _check_last_shot(world, own, other)
    line = line_of_fire(world, own, other)
    hexes = distance(own.hex, other.hex)
    far = Modifier(world.tables.rulings.range_modifier(hexes, manner == "throw"), "range")
    blow = evolve(blow, from_behind=from_behind(other, line))
    plan = plan_attack(world, own, other, manner, weapon, blow, (*modifiers, far), skill, label)
    return evolve(plan, friends=tuple(friend.id for friend in line.friends))


def _check_last_shot(world: World, shooter: Figure, target: Figure) -> None:
    if world.fight is None or shooter.hidden or not contacts(world, shooter):
        return
    own, other = (world.fight.intents.get(figure.id) for figure in (shooter, target))
    came = other and other.came_from and distance(other.came_from, shooter.hex) > 1
    if not came or distance(shooter.hex, target.hex) > 1 or (own and own.came_from):
        raise Refusal(
            "no-last-shot",
            "In contact there is only the last shot, at an enemy who came up in this turn.",
        )


def aimed_offer(world: World, offer: Offer, plan: AttackPlan) -> Offer:
    """The offer with the plan's odds and line. `world` is the one after the shooter's move."""
    shooter, target = world.figures[plan.attacker], world.figures[plan.target]
    warning = risk_to_friends(world, shooter.id, plan.friends) if plan.friends else None
    return evolve(
        offer,
        title=attack_title(plan.manner, shooter, target),
        detail=Joined((warning, plan.explained(world)), " · "),
        warns=bool(plan.friends),
        chance=plan.check.success,
        line=(shooter.hex, target.hex),
        endangered=tuple(world.figures[friend].hex for friend in plan.friends),
    )


class SparingRolled(Event[World], kind="sparing-rolled"):
    figure: FigureId
    friends: tuple[FigureId, ...]
    result: Result

    def log_line(self, reader: Reader[World]) -> Line:
        name, names = reader.name(self.figure), Joined(map(reader.name, self.friends))
        line = self.result.line(
            reader, self.figure, _("{name} aims past {names}", name=name, names=names)
        )
        if self.result.grade.succeeds:
            return line
        return evolve(line, verdict=_("hits {name}!", name=reader.name(self.friends[0])))


class Launch(FollowUp):
    """A missile's course. Subclasses plan it with `plan_missile` and say what it uses up."""

    async def spend(self, game: Game[World], attack: AttackPlan, lands: Hex | None) -> None:
        """Called once the dice have fallen. `lands` is `None` if the weapon slipped or broke."""

    async def stray(self, game: Game[World], attack: AttackPlan, friend: FigureId) -> None:
        own, hit = game.world.figures[self.figure], game.world.figures[friend]
        behind = direction(hit.hex, own.hex) == opposite(hit.facing)
        await wound(game, self.figure, friend, evolve(attack.blow, from_behind=behind))

    async def attack(self, game: Game[World], target: FigureId, intent: Intent) -> None:
        planner = self.planner(target, intent)
        await offer_dodge(game, target, planner)
        if friend := await self._friend_hit(game, planner):
            attack = planner(game.world)
            await self.spend(game, attack, game.world.figures[friend].at)
            return await self.stray(game, attack, friend)
        attack, throw = await roll(lambda: planner(game.world))
        mishap = attack.weapon and attack.result(throw).grade in (Grade.FUMBLE, Grade.DISASTER)
        await self.spend(game, attack, None if mishap else game.world.figures[target].at)
        return await self.land(game, attack, throw)

    async def _friend_hit(self, game: Game[World], planner: Planner) -> FigureId | None:
        each = game.world.tables.rulings.friendly_fire_checks == "per_friend"
        passed: set[FigureId] = set()

        def at_risk() -> tuple[FigureId, ...]:
            left = tuple(friend for friend in planner(game.world).friends if friend not in passed)
            return left[:1] if each else left

        def plan() -> CheckPlan | None:
            return plan_sparing(game.world, self.figure, at_risk()) if at_risk() else None

        while rolled := await roll_if(plan):
            friends, result = at_risk(), rolled[0].result(rolled[1])
            await SparingRolled(self.figure, friends, result)
            if not result.grade.succeeds:
                return friends[0]
            passed.update(friends)
        return None
