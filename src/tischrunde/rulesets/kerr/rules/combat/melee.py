"""Close combat: charging, striking and breaking contact. § Mögliche Handlungen in einem Spielzug"""

from collections.abc import Iterator
from contextlib import suppress

from tischrunde.engine import Event, FigureId, Game, Line, Offer, Reader, evolve
from tischrunde.hexes import direction, distance, step
from tischrunde.i18n import Refusal, Signed, _, in_context
from tischrunde.rulesets.kerr.rules.character.gear import melee_weapon
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, walker
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan, Manner, attack_title
from tischrunde.rulesets.kerr.rules.combat.attacks import (
    AttackMethod,
    DeclaredAttack,
    attack,
    plan_attack,
    require_strength,
    weapon_penalties,
)
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, Factor, damage_dice, from_behind
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.combat.targets import brawlers, opponents
from tischrunde.tabletop.map.walking import contacts, walk
from tischrunde.tabletop.mechanisms.lasting import reach_of, within
from tischrunde.tabletop.mechanisms.reaching import cut_at_reach, enemies_within


def require_not_lying(figure: Figure) -> None:
    if figure.stance == "lying":
        raise Refusal("lying", "Lying down, only crossbows and spells can be used.")


def check_strike(
    world: World,
    attacker: FigureId,
    target: FigureId,
    weapon: str | None,
    manner: Manner = "strike",
) -> tuple[Figure, Figure]:
    mapped = manner != "brawl"
    own, other = (opponents if mapped else brawlers)(world, attacker, target)
    apart = mapped and not world.board.adjacent(own.hex, other.hex)
    if apart and not within(world, reach_of(world.tables, own, weapon), own.hex, other.hex):
        raise Refusal("out-of-reach", "{name} is not within reach of a blow.", name=other)
    if mapped:
        require_not_lying(own)
    if weapon:
        row = world.tables.weapons[weapon]
        if row.missile:
            raise Refusal("not-for-melee", "{weapon} is not for striking.", weapon=row)
        require_strength(world.tables, own, row)
    return own, other


def plan_strike(
    world: World,
    attacker: FigureId,
    target: FigureId,
    weapon: str | None,
    manner: Manner = "strike",
) -> AttackPlan:
    """Plans a blow with the weapon, or without one with bare hands or claws."""
    own, other = check_strike(world, attacker, target, weapon, manner)
    return plan_blow(world, own, other, weapon, manner)


def plan_blow(
    world: World, own: Figure, other: Figure, weapon: str | None, manner: Manner
) -> AttackPlan:
    """The numbers of a blow, whether it is possible or not."""
    tables, row = world.tables, world.tables.weapons[weapon] if weapon else None
    dice = damage_dice(tables, own, row)
    if row is None and manner == "charge" and own.dive:
        dice, manner = own.dive, "dive"
    doubling = row.charge_factor if row and manner == "charge" else 1
    blow = Blow(
        dice,
        factors=(Factor(doubling, "charge"),) if doubling > 1 else (),
        from_behind=manner != "brawl" and from_behind(other, own.hex),
        melee=True,
    )
    skill = row.skill if row else None
    penalties = weapon_penalties(tables, own, row, skill)
    return plan_attack(world, own, other, manner, weapon, blow, penalties, skill)


def sudden_blow(attacker: FigureId, manner: Manner) -> AttackMethod:
    """A blow that nobody declared, with the weapon in hand if it will do. § none: our ruling"""

    def plan(world: World, target: FigureId) -> AttackPlan:
        weapon = melee_weapon(world.tables, world.figure(attacker))
        return plan_strike(world, attacker, target, weapon, manner)

    return AttackMethod(attacker, plan)


class Strike(DeclaredAttack, kind="strike"):
    def method(self, world: World, intent: Intent) -> AttackMethod:
        def plan(world: World, target: FigureId) -> AttackPlan:
            # The weapon may have left the hand since the move.
            weapon = intent.item if intent.item == world.figure(self.figure).weapon else None
            manner: Manner = "charge" if intent.charging else "strike"
            return plan_strike(world, self.figure, target, weapon, manner)

        return AttackMethod(self.figure, plan)


class Attack(Action, kind="attack"):
    """A charge from outside contact, or a blow in contact with an optional sidestep. § Stürmen"""

    pace = Pace.HALF
    in_contact = InContact.SIDESTEP
    declares = Strike
    rank = Rank(approach=20, step=10, move=10)

    target: FigureId
    bare_hands: bool = False

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        world, own = tap.world, tap.figure
        weapon = melee_weapon(world.tables, own)
        bare, reach = weapon is None, reach_of(world.tables, own, weapon)
        if tap.situation == "approach":
            path = tap.path
            if reach > 1:
                path = cut_at_reach(tap.pathfinder.walker, path, tap.target, reach)
            charge = cls(own.id, tap.target.id, bare, path=path)
            yield charge.beside_the_line(world) or charge
        else:
            near = enemies_within(world, own, reach, tap.path)
            yield from (cls(own.id, enemy.id, bare, path=tap.path) for enemy in near)

    def intent(self, world: World) -> Intent:
        figure = world.figures[self.figure]
        ran = len(self.path) >= world.tables.rulings.charge_run
        return Intent(
            self.kind,
            self.target,
            item=None if self.bare_hands else figure.weapon,
            charging=ran and (figure.hidden or not contacts(world, figure)),
            owed=True,
        )

    def plan(self, world: World) -> AttackPlan:
        method = Strike(self.figure).method(world, self.intent(world))
        return method.plan(self.after_move(world), self.target)

    def check_after_move(self, world: World, figure: Figure) -> None:
        check_strike(world, self.figure, self.target, None if self.bare_hands else figure.weapon)

    def describe(self, world: World) -> Offer:
        charging = self.intent(world).charging
        name, target = world.figures[self.figure], world.figures[self.target]
        offer = Offer(
            label=in_context("action", "Charge") if charging else in_context("action", "Attack"),
            command=self,
            title=attack_title("charge" if charging else "strike", name, target),
        )
        with suppress(Refusal):
            plan = self.plan(world)
            title, detail = attack_title(plan.manner, name, target), plan.explained(world)
            return evolve(offer, title=title, chance=plan.check.success, detail=detail)
        return offer


class Disengaged(Event[World], kind="disengaged"):
    figure: FigureId
    openings_for: tuple[FigureId, ...]

    def apply(self, world: World) -> World:
        fight, opened = world.fighting, {(enemy, self.figure) for enemy in self.openings_for}
        return world.with_fight(openings=fight.openings | opened)

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} breaks contact", name=reader.name(self.figure)))


class Disengage(Action, kind="disengage"):
    """Breaking contact with a step back. Each enemy left behind gets a DX bonus."""

    pace = Pace.NONE
    in_contact = InContact.LEAVE
    rank = Rank(step=30, other=120)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """To the tapped hex, or else as far from the enemy as it can, straight back if possible."""
        world, own = tap.world, tap.figure
        if tap.situation == "step":
            if not contacts(world, own, tap.at):
                yield cls(own.id, path=tap.path)
        elif tap.engaged:
            enemy = tap.engaged[0].hex
            back = step(own.hex, direction(enemy, own.hex))
            paths = (p for p in tap.steps.values() if not cls(own.id, path=p).refusal(world))
            best = max(paths, key=lambda p: (distance(p[-1], enemy), p[0] == back), default=())
            yield cls(own.id, path=best)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if not self.path:
            raise Refusal("keeps-contact", "To break contact, step to a hex next to no enemy.")

    async def run(self, game: Game[World]) -> None:
        left = tuple(enemy.id for enemy in contacts(game.world, game.world.figures[self.figure]))
        at_once = game.world.tables.rulings.disengage == "parting_blow"
        await self.begin(game)
        await Disengaged(self.figure, () if at_once else left)
        for enemy in left if at_once else ():
            with suppress(Refusal):  # One of the two is down by now.
                await attack(game, sudden_blow(enemy, "parting blow"), self.figure)
        if game.world.figure(self.figure).up:
            ground = walker(game.world, game.world.figures[self.figure])
            ground.price(self.path, self.overrule)
            await walk(game, self.figure, self.path, self.final_facing(game.world), ground.flies)

    def describe(self, world: World) -> Offer:
        rulings = world.tables.rulings
        bonus = Signed(rulings.disengage_bonus)
        if rulings.disengage == "parting_blow":
            detail = _("Each enemy left behind strikes at once, at DX {bonus}.", bonus=bonus)
        else:
            detail = _("Each enemy left behind has DX {bonus} on its next attack.", bonus=bonus)
        title = _("{name} breaks contact", name=world.figures[self.figure])
        return Offer(label=_("Break contact"), command=self, title=title, detail=detail)
