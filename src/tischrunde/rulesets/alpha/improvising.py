"""Alpha's part in what the game master makes up on the spot: harm, strangers and brawls."""

from collections.abc import Mapping
from typing import ClassVar

from tischrunde.dice import SaveGrade
from tischrunde.engine import FigureId, Game, Prompt, check_known, evolve
from tischrunde.rulesets.alpha import saves
from tischrunde.rulesets.alpha.attacks import means, plan_attack
from tischrunde.rulesets.alpha.derived import equipped, worn_armour
from tischrunde.rulesets.alpha.figure import Figure
from tischrunde.rulesets.alpha.saves import save_name
from tischrunde.rulesets.alpha.striking import attack
from tischrunde.rulesets.alpha.world import World
from tischrunde.rulesets.alpha.wounds import hurt
from tischrunde.tabletop import bestiary, brawling, harming
from tischrunde.tabletop.bestiary import Number
from tischrunde.wording import Joined, Name, Wordable, _


class Harm(harming.Harm[World], kind="harm"):
    """There is no attack roll for armour to make harder, so what is worn comes off the damage."""

    saves: ClassVar[Mapping[str, Wordable]] = {
        "magic": save_name(True),
        "mundane": save_name(False),
    }

    def protection(self, world: World, figure: FigureId) -> int:
        return worn_armour(world.tables, world.figure(figure))

    async def after_save(self, game: Game[World], figure: FigureId, points: int) -> int:
        left = game.world.tables.rulings.after_save
        outcomes = _(
            "{points} damage is coming: {partial} after a partial save, {full} after a full one.",
            points=points,
            partial=left(points, SaveGrade.PARTIAL),
            full=left(points, SaveGrade.FULL),
        )
        stake = self.stake(game.world, figure, outcomes)
        grade = await saves.save(game, figure, magic=self.save == "magic", stake=stake)
        return game.world.tables.rulings.after_save(points, grade)

    async def lose(self, game: Game[World], figure: FigureId, damage: harming.Damage) -> None:
        await hurt(game, figure, damage.loss, damage=damage)


class AddStranger(bestiary.AddStranger[World], kind="add-stranger"):
    numbers: ClassVar[Mapping[str, Number]] = {
        "hit_points": Number(_("Hit points"), 6),
        "bonus": Number(_("Combat bonus"), 0, least=-99),
        "armour": Number(_("Armour on top of the base value"), 0, least=0),
    }

    hit_points: int
    bonus: int
    armour: int

    def model(self, world: World, name: Name) -> Figure:
        check_known(world.tables.weapons, self.weapon)
        figure = Figure(
            name=name,
            health=self.hit_points,
            max_health=self.hit_points,
            natural_bonus=self.bonus,
            natural_armour=self.armour,
            weapon=self.weapon,
        )
        return equipped(world.tables, figure)


class Brawl(brawling.Brawl[World], kind="brawl"):
    def preview(self, world: World) -> Prompt:
        plan = plan_attack(world, self.figure, self.target, "brawl")
        prompt, used = (
            plan.prompt(world),
            means(world.tables, world.figure(self.figure), plan.weapon),
        )
        return evolve(prompt, detail=Joined((used, prompt.detail), " · "))

    async def strike(self, game: Game[World]) -> None:
        await attack(game, self.figure, self.target, "brawl", awaited=True)
