"""Casting a declared spell, and what fighting before that costs. § Initiative und Reihenfolge"""

from tischrunde.dice import SaveGrade
from tischrunde.engine import Event, FigureCommand, FigureId, Game, Line, Offer, Reader, evolve
from tischrunde.i18n import Joined, _
from tischrunde.rulesets.alpha.rules.combat.phases import TookTurn
from tischrunde.rulesets.alpha.rules.magic import effects, spells
from tischrunde.rulesets.alpha.rules.saves import HOLDING_THE_SPELL, save
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.combat.targets import choose_another_target, reveal_attacker

SPELL_RISK = _("The spell then needs a save against Magia.")


class CastingEnded(Event[World], kind="casting-ended"):
    figure: FigureId
    lost: bool

    def apply(self, world: World) -> World:
        fight = world.fight
        return world.replace(fight=fight and evolve(fight, casting=fight.casting - {self.figure}))

    def log_line(self, reader: Reader[World]) -> Line | None:
        verdict = _("The spell of {name} is lost", name=reader.name(self.figure))
        return Line(verdict=verdict, tone="bad") if self.lost else None


async def fight_while_casting(game: Game[World], figure: FigureId) -> None:
    """A caster who parries or strikes after all has to save against Magia."""
    if figure not in game.world.fighting.casting:
        return
    grade = await save(game, figure, magic=True, reason=HOLDING_THE_SPELL)
    if grade is not SaveGrade.FULL:
        await CastingEnded(figure, lost=True)
    if grade is SaveGrade.NONE:
        await effects.miscast(game, figure)


def with_spell_risk(world: World, offer: Offer) -> Offer:
    """Adds a warning for a caster, also to the label, since a phone has no pointer to preview."""
    if offer.command.actor not in world.fighting.casting:
        return offer
    label = _("{action} (risks the spell)", action=offer.label)
    return evolve(offer, label=label, detail=Joined((offer.detail, SPELL_RISK), " "), warns=True)


class Release(FigureCommand[World], kind="release"):
    """The declared spell happens in the spell phase, at another target if need be."""

    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        declaration = game.world.fighting.declarations[self.figure]
        spell = declaration.spell or ""
        await TookTurn(self.figure, spends_action=True)
        await reveal_attacker(game, self.figure)

        def possible() -> list[FigureId]:
            world = game.world
            declared = world.figures.get(declaration.target or "")
            return [f.id for f in spells.likely_targets(world, self.figure, spell, declared)]

        target: FigureId | None = declaration.target or self.figure
        if target not in possible():
            target = await choose_another_target(self.figure, possible)
        await CastingEnded(self.figure, lost=target is None)
        if target is not None:
            await effects.release(game, self.figure, spell, target)
