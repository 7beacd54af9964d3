"""KERR's world, and the state of a fight between two actions. § Sequenz eines Spielzuges"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from tischrunde import engine
from tischrunde.dice import Check, Dice, Save, parse
from tischrunde.engine import FigureId, SideId, Viewer, evolve
from tischrunde.engine.copying import immutable
from tischrunde.engine.world import no_fight
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx, melee_weapon
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.combat.initiative import OrderedFight
from tischrunde.tabletop.mechanisms.felt import with_what_is_felt

MAX_CACHED_CHECKS = 1000

Pair = tuple[FigureId, FigureId]


class Phase(StrEnum):
    INITIATIVE = "initiative"
    MOVE = "move"
    ATTACK = "attack"
    RETREATS = "retreats"


_A_SIDES_PHASES = (Phase.MOVE, Phase.ATTACK)


@immutable
class Intent:
    """The action that a figure picked this turn. `deed` is the kind of its command."""

    deed: str
    target: FigureId | None = None
    item: str | None = None
    charging: bool = False
    owed: bool = False
    """Whether its attack is still to come."""
    overruled: bool = False
    came_from: Hex | None = None
    """Where it stood, if it moved."""
    past: tuple[FigureId, ...] | None = None
    """For a missile, the friends who stood in the line of fire when it was declared."""


@dataclass(frozen=True, kw_only=True)
class Fight(OrderedFight):
    phase: Phase = Phase.INITIATIVE
    yielded: bool = False
    intents: Mapping[FigureId, Intent] = field(default_factory=dict)
    last_intents: Mapping[FigureId, Intent] = field(default_factory=dict)
    dodging: frozenset[FigureId] = frozenset()
    asked_to_dodge: frozenset[FigureId] = frozenset()
    dodged_early: frozenset[FigureId] = frozenset()
    """Those who dodged before their side's move, which fixed their action."""
    striking_back: frozenset[Pair] = frozenset()
    """A figure that chose its next action when it was attacked, and that attacker."""
    openings: frozenset[Pair] = frozenset()
    """An enemy, and the figure that broke contact with it."""
    hurt: frozenset[FigureId] = frozenset()
    blows: frozenset[Pair] = frozenset()
    """Who dealt melee damage to whom this turn."""

    @property
    def side(self) -> SideId | None:
        """The side that is moving or attacking."""
        return self.order[self.position] if self.phase in _A_SIDES_PHASES else None

    @property
    def moment(self) -> str:
        return f"{self.turn} {self.phase} {self.side}"

    def restricted_to(self, figures: Container[FigureId]) -> Self:
        def ids(some: frozenset[FigureId]) -> frozenset[FigureId]:
            return frozenset(i for i in some if i in figures)

        def pairs(some: frozenset[Pair]) -> frozenset[Pair]:
            return frozenset((a, b) for a, b in some if a in figures and b in figures)

        def known(intent: Intent) -> Intent:
            if intent.past:
                intent = evolve(intent, past=tuple(i for i in intent.past if i in figures))
            unseen = intent.target is not None and intent.target not in figures
            return evolve(intent, target=None) if unseen else intent

        def intents(some: Mapping[FigureId, Intent]) -> dict[FigureId, Intent]:
            return {i: known(intent) for i, intent in some.items() if i in figures}

        return type(self)(
            turn=self.turn,
            phase=self.phase,
            initiative=self.initiative,
            order=self.order,
            position=self.position,
            yielded=self.yielded,
            intents=intents(self.intents),
            last_intents=intents(self.last_intents),
            dodging=ids(self.dodging),
            asked_to_dodge=ids(self.asked_to_dodge),
            dodged_early=ids(self.dodged_early),
            striking_back=pairs(self.striking_back),
            openings=pairs(self.openings),
            hurt=ids(self.hurt),
            blows=pairs(self.blows),
        )

    def restricted_to_sides(self, sides: Container[SideId]) -> Self:
        """The fight as these sides see it. After an unseen side's turn it is too late to yield."""
        fight = super().restricted_to_sides(sides)
        seems_first = fight.position == 0 < self.position and self.phase is Phase.MOVE
        return evolve(fight, yielded=True) if seems_first else fight

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        def intents(some: Mapping[FigureId, Intent]) -> dict[FigureId, Intent]:
            return {
                i: evolve(it, item=wares.get(it.item))
                if it.item and (it.item in wares or it.item in spells)
                else it
                for i, it in some.items()
            }

        return evolve(self, intents=intents(self.intents), last_intents=intents(self.last_intents))

    def without(self, figure: FigureId, others: Container[FigureId]) -> Self:
        fight = self.restricted_to(others)
        if (intent := self.intents.get(figure)) is None:
            return fight
        return evolve(fight, intents={**fight.intents, figure: evolve(intent, owed=False)})


@dataclass(frozen=True, kw_only=True)
class World(engine.World[Figure]):
    tables: Tables
    # Said again because pydantic does not narrow the fields of a generic dataclass's subclass.
    figures: Mapping[FigureId, Figure] = field(default_factory=dict)
    departed: Mapping[FigureId, Figure] = field(default_factory=dict)
    fight: Fight | None = None
    initiative_bonuses: Mapping[SideId, int] = field(default_factory=dict)

    @property
    def fighting(self) -> Fight:
        if self.fight is None:
            raise no_fight()
        return self.fight

    def is_dead(self, figure: FigureId) -> bool:
        own = self.figures[figure]
        limit = self.tables.rulings.dead_below if own.dead_below is None else own.dead_below
        return own.health <= 0 and not own.veiled and own.health < limit

    def ordinary_person(self, name: Name) -> Figure:
        """ST, DX and IQ of 10, and the first species' MA. § none: table tool"""
        ma = next(iter(self.tables.species.values())).ma
        return Figure(name=name, health=10, max_health=10, dx=10, iq=10, ma=ma)

    def cached_check(self, dice: Dice, target: int) -> Check:
        """The cached check for these dice. Only plain check dice have criticals."""
        known = self.tables.checks
        if (check := known.get((dice, target))) is None:
            plain = dice.bare == self.tables.rulings.dice(dice.count)
            check = Check(dice, target, self.tables.criticals(dice.count) if plain else None)
            if len(known) < MAX_CACHED_CHECKS:
                known[dice, target] = check
        return check

    def read_dice(self, text: str, figure: FigureId | None) -> Dice | Check | Save:
        values = None
        if figure is not None:
            own = self.figures[figure]
            values = {"st": own.health, "dx": adjusted_dx(self.tables, own), "iq": own.iq}
        asked = parse(text, values)
        return self.cached_check(asked.dice, asked.target) if isinstance(asked, Check) else asked

    def seen_by(self, viewer: Viewer) -> Self:
        view = super().seen_by(viewer)
        if view is self or view.spotlight_elsewhere:
            return view
        bonuses = {side: n for side, n in self.initiative_bonuses.items() if side in view.sides}
        view = with_what_is_felt(self, view, viewer, melee_weapon)
        return view.replace(initiative_bonuses=bonuses) if bonuses else view
