"""The game master's improvised harm, strangers and brawls. § none: table tool"""

from collections.abc import Mapping
from typing import ClassVar

from tischrunde.engine import Event, FigureId, Game, Line, Prompt, Reader, check_known, evolve, roll
from tischrunde.i18n import Joined, Localizable, Name, Signed, _
from tischrunde.rulesets.kerr.rules.character.gear import equipped, protection
from tischrunde.rulesets.kerr.rules.checks import ATTRIBUTES, Checked, CheckPlan, MakeCheck
from tischrunde.rulesets.kerr.rules.combat.attack_records import weapon_label
from tischrunde.rulesets.kerr.rules.combat.attacks import attack, require_strength
from tischrunde.rulesets.kerr.rules.combat.damage import apply_loss, with_st_lost
from tischrunde.rulesets.kerr.rules.combat.melee import sudden_blow
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat import brawl
from tischrunde.tabletop.figures import bestiary
from tischrunde.tabletop.figures.bestiary import StrangerNumber
from tischrunde.tabletop.game_master import harm
from tischrunde.tabletop.mechanisms.effects import after_wound


class Harmed(Event[World], kind="harmed"):
    target: FigureId
    loss: int
    sum_text: str
    """The arithmetic as text, only in logs of format 1, which lack `damage`."""
    damage: harm.Damage | None = None

    def apply(self, world: World) -> World:
        return with_st_lost(world, self.target, self.loss)

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.target)
        if not reader.knows(self.target):
            return Line(verdict=_("{name} is hit", name=name), pop=(self.target, "!"))
        return Line(
            text=self.damage.arithmetic() if self.damage else self.sum_text or None,
            verdict=_("{points} damage to {name}", points=self.loss, name=name),
            pop=(self.target, Signed(-self.loss) if self.loss else "0"),
        )


class Harm(harm.Harm[World], kind="harm"):
    """Damage from the game master. A successful check leaves only a share of it."""

    saves: ClassVar[Mapping[str, Localizable]] = {key: key.upper() for key in ATTRIBUTES}

    def protection(self, world: World, figure: FigureId) -> int:
        return protection(world.tables, world.figure(figure))

    def lessened(self, world: World, points: int) -> int:
        return points * world.tables.rulings.saved_damage_percent // 100

    async def after_save(self, game: Game[World], figure: FigureId, points: int) -> int:
        check = MakeCheck(figure, next(key for key in ATTRIBUTES if key == self.save))

        def asked() -> CheckPlan:
            outcomes = _(
                "{points} damage is coming: {left} if the check succeeds.",
                points=points,
                left=self.lessened(game.world, points),
            )
            stake = self.stake(game.world, figure, outcomes)
            return evolve(check.plan(game.world), awaited=True, question=stake)

        plan, throw = await roll(asked)
        result = plan.result(throw)
        await Checked(figure, result)
        return self.lessened(game.world, points) if result.grade.succeeds else points

    async def lose(self, game: Game[World], figure: FigureId, damage: harm.Damage) -> None:
        await apply_loss(game, figure, Harmed(figure, damage.loss, "", damage))
        await after_wound(game, figure, damage.loss)


class AddStranger(bestiary.AddStranger[World], kind="add-stranger"):
    """Adds a quick figure, with the first species' MA and the skill for its weapon."""

    numbers: ClassVar[Mapping[str, StrangerNumber]] = {
        key: StrangerNumber(key.upper(), 10) for key in ATTRIBUTES
    }

    st: int
    dx: int
    iq: int

    def model(self, world: World, name: Name) -> Figure:
        tables = world.tables
        check_known(tables.weapons, self.weapon)
        skill = tables.weapons[self.weapon].skill if self.weapon else None
        figure = Figure(
            name=name,
            health=self.st,
            max_health=self.st,
            dx=self.dx,
            iq=self.iq,
            ma=next(iter(tables.species.values())).ma,
            weapon=self.weapon,
            skills=(skill,) if skill else (),
        )
        if self.weapon:
            require_strength(tables, figure, tables.weapons[self.weapon])
        return equipped(tables, figure)


class Brawl(brawl.Brawl[World], kind="brawl"):
    def preview(self, world: World) -> Prompt:
        plan = sudden_blow(self.figure, "brawl").plan(world, self.target)
        prompt = plan.prompt(world)
        used = weapon_label(world.tables, world.figure(self.figure), plan.weapon)
        return evolve(prompt, detail=Joined((used, prompt.detail), " · "))

    async def strike(self, game: Game[World]) -> None:
        await attack(game, sudden_blow(self.figure, "brawl"), self.target)
