"""Gathering energy, overloading, and the backlash when it goes wrong. § Wie man Feld-Magie wirkt"""

from collections.abc import Iterator

from tischrunde.dice import Dice
from tischrunde.engine import Event, FigureEvent, FigureId, Game, Line, Offer, Reader, evolve, roll
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Action,
    InContact,
    Pace,
    action_types,
    engaged_with,
    legal,
)
from tischrunde.rulesets.kerr.rules.combat.damage import Blow
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.effects import figures_around, spread_damage
from tischrunde.rulesets.kerr.rules.magic.outside_fights import pick_bystanders
from tischrunde.rulesets.kerr.rules.magic.spellbook import (
    FIELD_MAGIC,
    charges_in_words,
    is_field_mage,
    school_of,
)
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables

NO_AMBIENCE = Name("fremdes Ambiente", "other ambience")


def require_field_magic(tables: Tables, figure: Figure) -> None:
    if not is_field_mage(figure):
        raise Refusal(
            "no-field-mage",
            "{name} is no field mage. That takes the skill {skill}.",
            name=figure,
            skill=tables.skills[FIELD_MAGIC],
        )


def require_room(world: World, mage: Figure) -> None:
    if engaged_with(world, mage):
        raise Refusal("in-contact", "That is not possible next to an enemy.")


def plan_gathering(world: World, mage: Figure, ambience: str | None) -> CheckPlan:
    """The check against IQ, which the mage's school makes easier or harder by the ambience."""
    school, row = school_of(world.tables, mage), world.tables.ambiences.get(ambience or "")
    value = school.gathering_in(ambience) if school else 0
    modifier = Modifier(value, "ambience", label=row.name if row else NO_AMBIENCE)
    return plan_check(world, mage.id, "iq", modifier, title=_title(mage, mage.charges > 0))


def backlash_dice(tables: Tables, mage: Figure) -> Dice | None:
    """The damage of the backlash if the next gathering failed."""
    turns = mage.gatherings + (tables.rulings.backlash == "any_failure")
    once = tables.rulings.backlash_damage
    return once.times(turns).plus(once.bonus * (turns - 1)) if turns else None


def _leads_with_magic(world: World, figure: Figure) -> bool:
    """Whether to propose magic: an armed, skilled mage without a school fights until they cast."""
    last = world.fighting.last_intents.get(figure.id)
    weapon = world.tables.weapons.get(figure.weapon or "")
    armed = weapon is not None and weapon.skill in figure.skills
    began = last is not None and action_types()[last.deed].keeps_energy
    return began or figure.school is not None or not armed


def _title(name: Localizable, overloading: bool) -> Localizable:
    if overloading:
        return _("{name} overloads the spell", name=name)
    return _("{name} gathers energy", name=name)


class Gathered(FigureEvent[World, Figure], kind="gathered"):
    """A gathering check was rolled. After a failure, `charges` and `gatherings` are 0."""

    result: Result
    overloading: bool
    charges: int
    gatherings: int

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, charges=self.charges, gatherings=self.gatherings)

    def log_line(self, reader: Reader[World]) -> Line:
        title = _title(reader.name(self.figure), self.overloading)
        line = self.result.line(reader, self.figure, title)
        if not self.charges or not reader.knows(self.figure):
            return line
        return evolve(line, verdict=Joined((line.verdict, charges_in_words(self.charges)), " · "))


class Backlashed(Event[World], kind="backlashed"):
    figure: FigureId
    dice: Dice

    def log_line(self, reader: Reader[World]) -> Line:
        text = _("Backlash: {dice} in every neighbouring hex", dice=self.dice)
        return Line(verdict=text, tone="bad", pop=(self.figure, "✺"))


class CaughtInBacklash(Event[World], kind="caught-in-backlash"):
    figure: FigureId

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("The backlash hits {name}", name=reader.name(self.figure)))


class Gather(Action, kind="gather"):
    """Gathering energy, or overloading if the mage already has some. § Energie sammeln"""

    pace = Pace.SHORT
    in_contact = InContact.FORBIDDEN
    outside_fights = True
    keeps_energy = True
    rank = Rank(start=30, aim=20, other=30)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Overloading is offered, but never proposed."""
        world, mage, gather = tap.world, tap.figure, cls(tap.figure.id, path=tap.path)
        if not is_field_mage(mage):
            return
        if tap.situation == "other":
            if not tap.path or (world.fight and not gather.refusal(world)):
                yield gather
        elif not mage.charges and not tap.path and _leads_with_magic(world, mage):
            if cls not in tap.cache:
                tap.cache[cls] = list(legal(world, [gather.safest(world)]))
            yield from tap.cache[cls]

    def safest(self, world: World) -> "Gather":
        """Itself, or after a step or two if that takes friends out of the backlash."""
        mage = world.figures[self.figure]

        def endangered(gather: Gather) -> int:
            return sum(not world.are_enemies(mage, other) for other in gather.bystanders(world))

        if self.refusal(world) or not (fewest := endangered(self)):
            return self
        safest = self
        for path in Pace.SHORT.paths(world, mage):
            moved = Gather(mage.id, path=path)
            if (count := endangered(moved)) < fewest and not moved.refusal(world):
                safest, fewest = moved, count
            if not fewest:
                break
        return safest

    def plan(self, world: World) -> CheckPlan:
        ambience = world.scene.ambience if world.scene else None
        return plan_gathering(world, world.figure(self.figure), ambience)

    def check_after_move(self, world: World, figure: Figure) -> None:
        require_field_magic(world.tables, figure)
        require_room(world, figure)
        if figure.charges >= world.tables.rulings.most_charges:
            raise Refusal(
                "fully-charged", "{name} can hold no more energy. Release it.", name=figure
            )

    def bystanders(self, world: World) -> list[Figure]:
        """Those in the backlash after the move. Outside a fight the game master names them."""
        mage = world.figures[self.figure]
        mage = evolve(mage, at=self.path[-1]) if self.path else mage
        return figures_around(world, mage, 1) if world.fight and mage.at is not None else []

    async def perform(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: self.plan(game.world))
        result, mage = plan.result(throw), game.world.figures[self.figure]
        overloading, tables = mage.charges > 0, game.world.tables
        if result.grade.succeeds:
            gained = tables.rulings.factor(result.grade)
            charges = min(tables.rulings.most_charges, mage.charges + gained)
            await Gathered(self.figure, result, overloading, charges, mage.gatherings + 1)
            return
        await Gathered(self.figure, result, overloading, 0, 0)
        if dice := backlash_dice(tables, mage):
            await self._backlash(game, mage, dice)

    async def _backlash(self, game: Game[World], mage: Figure, dice: Dice) -> None:
        await Backlashed(mage.id, dice)
        if game.world.fight:
            victims = [figure.id for figure in figures_around(game.world, mage, 1)]
        else:
            title = _("Backlash of {dice}: who stands next to {name}?", dice=dice, name=mage)
            victims = await pick_bystanders(game, mage.id, title)
        for victim in victims:
            if victim in game.world.figures:
                await CaughtInBacklash(victim)
                await spread_damage(game, mage.id, victim, Blow(dice))

    def describe(self, world: World) -> Offer:
        mage, plan = world.figures[self.figure], self.plan(world)
        dice = backlash_dice(world.tables, mage)
        near = self.bystanders(world) if dice else []
        if dice is None:
            risk = _("a failure does no harm")
        elif near:
            risk = _("on a failure, {dice} damage to {names}", dice=dice, names=Joined(near))
        elif world.fight:
            risk = _("on a failure, {dice} damage all around, where nobody stands", dice=dice)
        else:
            risk = _("on a failure, {dice} damage to everyone close by", dice=dice)
        gain = _("effect ×{factor}", factor=mage.charges + 1) if mage.charges else None
        full = mage.charges >= world.tables.rulings.most_charges
        if self.path:
            label = _("Move and overload") if mage.charges else _("Move and gather")
        else:
            label = _("Overload") if mage.charges else _("Gather energy")
        if mage.charges and dice and near and not full:
            label = _(
                "{action} (risk: {dice} to {names})", action=label, dice=dice, names=Joined(near)
            )
        return Offer(
            label=label,
            command=self,
            title=plan.title,
            detail=None if full else Joined((plan.explained(world), gain, risk), " · "),
            chance=None if full else plan.check.success,
            minor=full,
            warns=any(not world.are_enemies(mage, figure) for figure in near),
            endangered=tuple(figure.hex for figure in near),
        )
