"""Springing a trap that a figure has touched, letting it pass, and disarming a found one."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from tischrunde.board import ObjectId
from tischrunde.dice import Dice
from tischrunde.engine import Event, Figure, FigureId, Game, Line, Offer, Reader, World, evolve
from tischrunde.engine.objects import AnyObject, Trap
from tischrunde.engine.world import W
from tischrunde.engine.world.incident import Incident
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckRules, Outcome, kinds_of_check
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.exploring.incidents import Decision, IncidentOpened
from tischrunde.tabletop.figures.conditions import ConditionSet, as_its_row_says, condition_text
from tischrunde.tabletop.game_master.harm import Harm, roll_points
from tischrunde.tabletop.mechanisms.effects import set_off
from tischrunde.tabletop.mechanisms.traits import Occasion
from tischrunde.tabletop.objects.events import store
from tischrunde.tabletop.objects.handling import Handling, unsuited
from tischrunde.tabletop.objects.wording import Mention


def _traits_of(world: World, trap: Trap) -> list[Trait]:
    """Those of its traits that a hit still sets off."""
    rows = mechanisms_of(world.tables).traits
    return [rows[key] for key in trap.traits if rows[key].when == "hitting"]


def effects_text(world: World, trap: Trap) -> Localizable:
    """What a trap does, for the game master."""
    damage = _("Damage: {dice}", dice=Dice.parse(trap.damage)) if trap.damage else None
    armour = _("armour protects") if trap.damage and trap.armour else None
    save = None
    if kind := next((k for k in kinds_of_check(world) if k.key == trap.save), None):
        halves = _("{check} halves it", check=kind.name)
        save = halves if trap.halves else _("{check} avoids it", check=kind.name)
    condition = condition_text(trap.condition) if trap.condition else None
    traits = Joined(_traits_of(world, trap)) or None
    return Joined((damage, armour, condition, traits, save), " · ")


class TrapSprung(Event, kind="trap-sprung"):
    reveals = True
    figure: FigureId
    trap: Mention

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} sets off a trap", name=reader.name(self.figure))
        return Line(title=title, text=self.trap.name, tone="bad")

    def recap_line(self, reader: Reader) -> Localizable:
        return Joined((self.log_line(reader).title, "."), "")


class TrapAvoided(Event, kind="trap-avoided"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(
            text=_("{name} gets away unharmed.", name=reader.name(self.figure)), tone="good"
        )


class LetPass(Decision, kind="let-pass"):
    """Nothing comes of a touched trap. It stays as it is, and the players learn nothing."""

    about = "trap"
    object: ObjectId


class SpringTrap(Decision[W]):
    """Let a touched trap go off. Then it is found, and harmless until it is armed again.

    A rule set's subclass has a `kind`, its `rules` for the save, and its `harm`.
    """

    about = "trap"
    rules: ClassVar[CheckRules[Any]]
    harm: ClassVar[type[Harm[Any]]]

    object: ObjectId

    async def run(self, game: Game[W]) -> None:
        _scene, trap = game.world.find_object(self.object)
        assert isinstance(trap, Trap)
        await super().run(game)
        await store(game, None, evolve(trap, hidden=False, armed=False))
        await TrapSprung(self.figure, Mention.of(trap))
        outcome = await self._save(game, trap) if trap.save else None
        full = outcome is not None and outcome.succeeds
        helps = outcome is not None and outcome.helps
        game.world.figure(self.figure)  # It may have left while the dice were in hand.
        loss = 0
        if trap.damage and (trap.halves or not full):
            loss = await self._hurt(game, Dice.parse(trap.damage), armour=trap.armour, saved=helps)
        elif helps:
            await TrapAvoided(self.figure)
        if not helps:
            await self._linger(game, trap, loss)

    async def _linger(self, game: Game[W], trap: Trap, loss: int) -> None:
        """Applies its condition and its traits. Their cases are asked of the victim."""
        tables, victim = game.world.tables, game.world.figure(self.figure)
        if trap.condition:
            await ConditionSet(victim.id, as_its_row_says(tables, trap.condition))
        hit = Occasion("hitting", victim, victim, loss=loss)
        traits = [trait for trait in _traits_of(game.world, trap) if hit.meets(tables, trait.only)]
        await set_off(game, traits, None, victim.id)

    async def _save(self, game: Game[W], trap: Trap) -> Outcome | None:
        on, what = CheckChoice(trap.save), Mention.of(trap).label
        rolled = await roll_check(game, self.rules, self.figure, on, lambda _view: what)
        if rolled is None:
            return None
        await self.rules.record(game, on, rolled.plan, rolled.throw, "")
        return rolled.outcome

    async def _hurt(self, game: Game[W], dice: Dice, *, armour: bool, saved: bool) -> int:
        """Gives the health that the victim has lost."""
        harm = self.harm((self.figure,), dice, armour)
        points = await roll_points(harm.figures, dice, healing=False)
        left = harm.lessened(game.world, points) if saved else points
        return await harm.wound(game, game.world.figure(self.figure).id, points, left)


def _disarming(name: Localizable, what: Localizable) -> Localizable:
    return _("{name} tries to disarm {what}", name=name, what=what)


class DisarmingTried(Event, kind="disarming-tried"):
    figure: FigureId
    trap: Mention
    outcome: Outcome

    def log_line(self, reader: Reader) -> Line:
        title = _disarming(reader.name(self.figure), self.trap.in_sentence)
        return evolve(self.outcome.line(known=reader.knows(self.figure)), title=title)


class DisarmTrap(Handling[W]):
    """A check against a found trap. Whoever fails has touched it, and the game master decides.

    A rule set's subclass has its `rules`, and the kind of check that it is rolled `on`.
    """

    order = 10
    rules: ClassVar[CheckRules[Any]]
    on: ClassVar[str]

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Trap) and thing.armed and not thing.hidden:
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        if not any(self.options(world, figure, thing)):
            raise unsuited(thing)

    async def handle(self, game: Game[W]) -> None:
        on = self.rules.choice(game.world, self.on)
        if rolled := await roll_check(game, self.rules, self.figure, on, lambda _view: _("Disarm")):
            self.check_again(game.world)
            _scene, trap = game.world.find_object(self.object)
            assert isinstance(trap, Trap)
            await DisarmingTried(self.figure, Mention.of(trap), rolled.outcome)
            await self.rules.practise(game, self.figure, on, rolled.outcome)
            if rolled.outcome.succeeds:
                await store(game, None, evolve(trap, armed=False))
            else:
                await IncidentOpened(Incident("trap", self.figure, self.object))

    def words(self, world: W) -> Offer:
        on = self.rules.choice(world, self.on)
        return Offer(
            label=_("Disarm"),
            command=self,
            title=_disarming(world.figure(self.figure), self.what(world)),
            detail=Joined(
                (self.rules.named(world, on).text, _("A failure may set it off.")), " · "
            ),
            chance=self.rules.plan(world, self.figure, on).prompt(world).chance,
        )
