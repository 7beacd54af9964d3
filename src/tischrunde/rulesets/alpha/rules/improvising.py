"""Harm, strangers and brawls that the game master makes up on the spot. § none: table tool"""

from collections.abc import Mapping
from typing import ClassVar

from tischrunde.dice import SaveGrade
from tischrunde.engine import FigureId, Game, Prompt, check_known, evolve
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulesets.alpha.rules.character.derived import equipped, worn_armour
from tischrunde.rulesets.alpha.rules.combat.attack import attack
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, weapon_label
from tischrunde.rulesets.alpha.rules.combat.wounds import hurt
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.saves import save, save_name
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.combat import brawl
from tischrunde.tabletop.figures import bestiary
from tischrunde.tabletop.figures.bestiary import StrangerNumber
from tischrunde.tabletop.game_master import harm
from tischrunde.tabletop.mechanisms.effects import after_wound


class Harm(harm.Harm[World], kind="harm"):
    """Damage without an attack roll for armour to make harder, so worn armour reduces it."""

    saves: ClassVar[Mapping[str, Localizable]] = {
        "magic": save_name(True),
        "mundane": save_name(False),
    }

    def protection(self, world: World, figure: FigureId) -> int:
        return worn_armour(world.tables, world.figure(figure))

    def lessened(self, world: World, points: int) -> int:
        return world.tables.rulings.after_save(points, SaveGrade.PARTIAL)

    async def after_save(self, game: Game[World], figure: FigureId, points: int) -> int:
        left = game.world.tables.rulings.after_save
        outcomes = _(
            "{points} damage is coming: {partial} after a partial save, {full} after a full one.",
            points=points,
            partial=left(points, SaveGrade.PARTIAL),
            full=left(points, SaveGrade.FULL),
        )
        stake = self.stake(game.world, figure, outcomes)
        grade = await save(game, figure, magic=self.save == "magic", stake=stake)
        return game.world.tables.rulings.after_save(points, grade)

    async def lose(self, game: Game[World], figure: FigureId, damage: harm.Damage) -> None:
        await hurt(game, figure, damage.loss, damage=damage)
        await after_wound(game, figure, damage.loss)


class AddStranger(bestiary.AddStranger[World], kind="add-stranger"):
    numbers: ClassVar[Mapping[str, StrangerNumber]] = {
        "hit_points": StrangerNumber(_("Hit points"), 6),
        "bonus": StrangerNumber(_("Combat bonus"), 0, least=-99),
        "armour": StrangerNumber(_("Armour on top of the base value"), 0, least=0),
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


class Brawl(brawl.Brawl[World], kind="brawl"):
    def preview(self, world: World) -> Prompt:
        plan = plan_attack(world, self.figure, self.target, "brawl")
        used = weapon_label(world.tables, world.figure(self.figure), plan.weapon)
        prompt = plan.prompt(world)
        return evolve(prompt, detail=Joined((used, prompt.detail), " · "))

    async def strike(self, game: Game[World]) -> None:
        await attack(game, self.figure, self.target, "brawl", awaited=True)
