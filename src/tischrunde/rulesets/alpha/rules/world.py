"""The state of an Alpha fight, and the world that holds it. § Initiative und Reihenfolge"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, Self, TypeVar

from tischrunde import engine
from tischrunde.engine import FigureId, SideId, Viewer, evolve
from tischrunde.engine.world import no_fight
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha.rules.character.derived import melee_weapon
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.combat.initiative import OrderedFight
from tischrunde.tabletop.mechanisms.felt import with_what_is_felt

Figures = frozenset[FigureId]


class Phase(StrEnum):
    DECLARE = "declare"
    INITIATIVE = "initiative"
    MOVE = "move"
    MELEE = "melee"
    SPELLS = "spells"


ACTING_PHASES = (Phase.MOVE, Phase.MELEE, Phase.SPELLS)


@dataclass(frozen=True)
class Declaration:
    """What a figure announced before the initiative."""

    what: Literal["nothing", "spell", "withdrawal", "flight"] = "nothing"
    spell: str | None = None
    target: FigureId | None = None


@dataclass(frozen=True)
class Plan:
    """What a figure will do when its turn in the melee comes, so that it need not be asked."""

    what: Literal["strike", "parry"]
    target: FigureId | None = None


_NOTHING = Declaration()
A = TypeVar("A", Declaration, Plan)


@dataclass(frozen=True, kw_only=True)
class Fight(OrderedFight):
    phase: Phase = Phase.DECLARE
    declarations: Mapping[FigureId, Declaration] = field(default_factory=dict)
    plans: Mapping[FigureId, Plan] = field(default_factory=dict)
    last_plans: Mapping[FigureId, Plan] = field(default_factory=dict)
    casting: Figures = frozenset()
    """Who has declared a spell that is neither cast nor lost."""
    done: Figures = frozenset()
    """Who has had a turn in this phase."""
    spent: Figures = frozenset()
    """Who has used this round's action."""
    borrowed: Figures = frozenset()
    """Who has used the next round's action for a parry."""
    indebted: Figures = frozenset()
    """Who did so in the last round."""
    moved: Mapping[FigureId, int] = field(default_factory=dict)
    """What each move of this round has cost, if a manoeuvre might ask."""
    parries: Mapping[FigureId, int] = field(default_factory=dict)
    asked_to_parry: Figures = frozenset()
    riposted: Figures = frozenset()
    interrupts: Mapping[FigureId, Phase] = field(default_factory=dict)
    """The phase of each try at going first that is announced and not yet rolled."""
    opponents: Mapping[FigureId, FigureId] = field(default_factory=dict)
    """The enemy whom each of those tries names. Without one it is the nearest."""
    asked_to_interrupt: Figures = frozenset()
    """Whose standing order has come up in this phase."""
    deciding: Figures = frozenset()
    """Who is being asked whether to try to go first. The phase waits for them."""
    contested: Figures = frozenset()
    """Who has had this round's try at going first."""
    ahead: Figures = frozenset()
    """Who won that contest in this phase."""

    @property
    def side(self) -> SideId | None:
        return self.order[self.position] if self.phase in ACTING_PHASES else None

    @property
    def moment(self) -> str:
        return f"{self.turn} {self.phase} {self.side}"

    def declared(self, figure: FigureId) -> str:
        return self.declarations.get(figure, _NOTHING).what

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        declarations = {
            i: evolve(declared, spell=None) if declared.spell in spells else declared
            for i, declared in self.declarations.items()
        }
        return evolve(self, declarations=declarations)

    def restricted_to(self, figures: Container[FigureId]) -> Self:
        """The fight without any trace of other figures."""

        def restrict(some: Mapping[FigureId, A]) -> dict[FigureId, A]:
            seen = {i: value for i, value in some.items() if i in figures}
            return {
                i: v if v.target in figures else evolve(v, target=None) for i, v in seen.items()
            }

        opponents = {i: o for i, o in self.opponents.items() if i in figures and o in figures}
        lapsed = self.opponents.keys() - opponents.keys()
        interrupts = {i: p for i, p in self.interrupts.items() if i in figures and i not in lapsed}
        id_sets: dict[str, Any] = {
            name: frozenset(i for i in ids if i in figures)
            for name, ids in vars(self).items()
            if isinstance(ids, frozenset)
        }
        return type(self)(
            turn=self.turn,
            phase=self.phase,
            initiative=self.initiative,
            order=self.order,
            position=self.position,
            declarations=restrict(self.declarations),
            plans=restrict(self.plans),
            last_plans=restrict(self.last_plans),
            moved={i: cost for i, cost in self.moved.items() if i in figures},
            parries={i: value for i, value in self.parries.items() if i in figures},
            interrupts=interrupts,
            opponents=opponents,
            **id_sets,
        )

    def without(self, figure: FigureId, others: Container[FigureId]) -> Self:
        """The fight after a figure has left. What it has used up this round stays used."""
        return evolve(
            self.restricted_to(others),
            done=self.done,
            spent=self.spent | (self.casting & {figure}),
            borrowed=self.borrowed,
            indebted=self.indebted,
            riposted=self.riposted,
            contested=self.contested,
        )


@dataclass(frozen=True, kw_only=True)
class World(engine.World[Figure]):
    tables: Tables
    # Said again because pydantic does not narrow the fields of a generic dataclass's subclass.
    figures: Mapping[FigureId, Figure] = field(default_factory=dict)
    departed: Mapping[FigureId, Figure] = field(default_factory=dict)
    fight: Fight | None = None

    @property
    def fighting(self) -> Fight:
        if self.fight is None:
            raise no_fight()
        return self.fight

    def ordinary_person(self, name: Name) -> Figure:
        """Average attributes and 6 hit points. § none: table tool"""
        return Figure(name=name, health=6, max_health=6)

    def seen_by(self, viewer: Viewer) -> Self:
        """A view without the other sides' plans, or their declarations before the initiative."""
        view = super().seen_by(viewer)
        if view is not self:
            view = with_what_is_felt(self, view, viewer, melee_weapon)
        if view is self or view.fight is None:
            return view
        sides = {f.side for f in view.figures.values() if viewer.plays(f.id)}
        friends = {f.id for f in view.figures.values() if f.side in sides}
        own = view.fight.restricted_to(friends)
        fight = evolve(
            view.fight,
            plans={i: view.fight.plans[i] for i in own.plans},
            last_plans={i: view.fight.last_plans[i] for i in own.last_plans},
            interrupts={i: phase for i, phase in view.fight.interrupts.items() if i in friends},
            opponents={i: enemy for i, enemy in view.fight.opponents.items() if i in friends},
            asked_to_interrupt=own.asked_to_interrupt,
        )
        if fight.phase is Phase.DECLARE:
            # That a secret figure has declared at all would say that it can cast.
            done = frozenset(i for i in fight.done if not view.figures[i].veiled)
            fight = evolve(fight, declarations=own.declarations, casting=own.casting, done=done)
        return view.replace(fight=fight)
