"""The line of fire, and the friends who stand in it or walk into it. § Fernkampfwaffen"""

from collections.abc import Sequence

from tischrunde.engine import (
    Choice,
    Event,
    FigureId,
    Game,
    Line,
    Option,
    Prompt,
    Reader,
    choose,
    evolve,
    roll_if,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, Percent, Refusal, _, in_context
from tischrunde.rulesets.kerr.rules.character.gear import protection
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.attack_records import Planner
from tischrunde.rulesets.kerr.rules.combat.damage import from_behind
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.combat.targets import opponents
from tischrunde.tabletop.map.sightlines import Sightline, sightlines


def line_of_fire(world: World, shooter: Figure, target: Figure) -> Sightline[Figure]:
    """The line to the target, the better one if there are two. Refuses if it is blocked."""

    def drawbacks(line: Sightline[Figure]) -> tuple[bool, int, int]:
        stopped = protection(world.tables, target, from_behind(target, line.enters_from))
        return bool(line.enemies), len(line.friends), stopped

    line = min(sightlines(world, shooter, target, lambda f: f.stance == "standing"), key=drawbacks)
    if line.enemies:
        raise Refusal("line-blocked", "{name} stands in the way.", name=line.enemies[0])
    return line


def friends_in_line(world: World, shooter: FigureId, target: FigureId) -> tuple[FigureId, ...]:
    """The friends in the line of fire, the nearest first. None if there is no such line."""
    try:
        line = line_of_fire(world, *opponents(world, shooter, target))
    except Refusal:
        return ()
    return tuple(friend.id for friend in line.friends)


def shots_crossed(world: World, figure: Figure, at: Hex) -> list[FigureId]:
    """The shooters into whose declared shots the figure would newly step on that hex."""
    intents = world.fight.intents.items() if world.fight else ()
    shots = [
        (shooter, intent.target)
        for shooter, intent in intents
        if intent.owed and intent.past is not None and intent.target
        if figure.id not in intent.past
    ]
    if not shots:
        return []
    there = world.with_figure(evolve(figure, at=at, stance="standing"))
    return [key for key, target in shots if figure.id in friends_in_line(there, key, target)]


def plan_sparing(world: World, shooter: FigureId, friends: Sequence[FigureId]) -> CheckPlan:
    names = Joined(world.figure(friend) for friend in friends)
    return plan_check(
        world, shooter, "dx", title=_("Do not hit {names}", names=names), awaited=True
    )


async def roll_past_friends(
    game: Game[World], shooter: FigureId, planner: Planner
) -> FigureId | None:
    """Rolls against DX not to hit the friends in the line, and returns the one who is hit."""
    each = game.world.tables.rulings.friendly_fire_checks == "per_friend"
    passed: set[FigureId] = set()

    def at_risk() -> tuple[FigureId, ...]:
        left = tuple(friend for friend in planner(game.world).friends if friend not in passed)
        return left[:1] if each else left

    def plan() -> CheckPlan | None:
        return plan_sparing(game.world, shooter, friends) if (friends := at_risk()) else None

    while rolled := await roll_if(plan):
        friends, result = at_risk(), rolled[0].result(rolled[1])
        await SparingRolled(shooter, friends, result)
        if not result.grade.succeeds:
            return friends[0]
        passed.update(friends)
    return None


async def holds_fire(
    game: Game[World], shooter: FigureId, target: FigureId, intent: Intent, planner: Planner
) -> bool:
    """Asks whether to hold fire, if a friend has come into the line since the shot was declared."""

    def plan() -> FireChoice | None:
        friends = friends_in_line(game.world, shooter, target)
        if set(friends) <= set(intent.past or ()):
            return None
        planner(game.world)  # Nobody is asked about an impossible shot.
        return FireChoice(by=(shooter,), options=("shoot", "hold"), target=target, friends=friends)

    return intent.past is not None and await choose(plan) == "hold"


def risk_to_friends(world: World, shooter: FigureId, friends: Sequence[FigureId]) -> Localizable:
    each = world.tables.rulings.friendly_fire_checks == "per_friend"
    safe = plan_sparing(world, shooter, friends).check.success
    return _(
        "In the line of fire: {names}, hit {chance}",
        names=Joined(world.figures[friend] for friend in friends),
        chance=Percent(1 - safe ** (len(friends) if each else 1)),
    )


class FireChoice(Choice[World]):
    target: FigureId
    friends: tuple[FigureId, ...]

    def prompt(self, view: World) -> Prompt:
        shooter, target = view.figures[self.by[0]], view.figures[self.target]
        labels = {"shoot": _("Shoot anyway"), "hold": in_context("action", "Hold fire")}
        return Prompt(
            title=_("{name} no longer has a clear shot at {target}", name=shooter, target=target),
            detail=risk_to_friends(view, shooter.id, self.friends),
            options=tuple(Option(key, labels[key]) for key in self.options),
            target=target.at,
        )


class HeldFire(Event[World], kind="held-fire"):
    figure: FigureId

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} holds fire", name=reader.name(self.figure)))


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
