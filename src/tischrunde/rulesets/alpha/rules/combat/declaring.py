"""Declaring spells and movement out of melee, before the initiative.

§ Initiative und Reihenfolge
"""

from collections.abc import Iterator
from typing import Self

from tischrunde.engine import Event, FigureId, Game, Line, Offer, Reader, check_known, evolve
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _, in_context
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Tap
from tischrunde.rulesets.alpha.rules.combat.attack import with_preview
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack
from tischrunde.rulesets.alpha.rules.combat.melee import Planned
from tischrunde.rulesets.alpha.rules.combat.phases import (
    TookTurn,
    can_cast,
    engaged,
    require_action,
    require_turn,
)
from tischrunde.rulesets.alpha.rules.combat.weapons import sidearms
from tischrunde.rulesets.alpha.rules.magic import effects, spells
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, Plan, World
from tischrunde.rulesets.alpha.tables import Spell
from tischrunde.tabletop.map.walking import enemies
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of


class Declare(Action, kind="declare"):
    """A declaration. Whoever stays in the melee can name a `plan`, and is then not asked again."""

    phases = (Phase.DECLARE,)
    rank = Rank(declare=10)
    declaration: Declaration = Declaration()
    plan: Plan | None = None

    def check(self, world: World) -> None:
        figure, what = require_turn(world, self.figure, *self.phases), self.declaration.what
        if what == "spell":
            require_action(world, figure)
            if not can_cast(world, figure):
                raise Refusal("no-spells", "{name} has no spell left today.", name=figure)
            spell = self.declaration.spell or ""
            check_known({row.key for row in spells.known(world.tables, figure)}, spell)
            spells.check_target(world, self.figure, spell, self.declaration.target or self.figure)
        elif self.declaration != Declaration(what):
            raise Refusal("malformed", "Only a spell is declared with a name and a target.")
        elif what != "nothing" and not engaged(world, figure):
            raise Refusal("no-contact", "{name} is not next to an enemy.", name=figure)
        if self.plan:
            if what != "nothing":
                raise Refusal("malformed", "Only who stays in the melee plans a blow or a parry.")
            require_action(world, figure)
            if self.plan.what == "strike" or self.plan.target:
                plan_attack(world, self.figure, self.plan.target or "", "strike")

    async def run(self, game: Game[World]) -> None:
        await TookTurn(self.figure)
        await Declared(self.figure, self.declaration)
        if self.plan:
            await Planned(self.figure, self.plan)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        world, own = tap.world, tap.figure
        near = tap.by_preference(engaged(world, own))
        opponents = [] if own.id in world.fighting.spent else near
        blows = [cls(own.id, plan=Plan("strike", enemy.id)) for enemy in opponents]
        casts = list(cls._casts(tap)) if can_cast(world, own) else []
        if tap.target and tap.target not in near:
            yield from casts
        elif not blows:
            harmful = (cast for cast in casts if cast._spell(world).target == "enemy")
            yield next((cast for cast in harmful if not cast.refusal(world)), cls(own.id))
        elif sidearms(world.tables, own):
            yield cls(own.id)  # A blow named now would be struck before a weapon is drawn.
        yield from blows  # Before spells, because a caster in the melee would be helpless.
        if blows:
            yield cls(own.id, plan=Plan("parry"))
        if blows and any(manoeuvres_of(world.tables, own)):
            yield cls(own.id)  # A manoeuvre is chosen in the melee phase.
        yield from casts
        if near:
            yield cls(own.id, Declaration("withdrawal"))
            yield cls(own.id, Declaration("flight"))
        yield cls(own.id)

    @classmethod
    def _casts(cls, tap: Tap) -> Iterator[Self]:
        """Each spell at the tapped figure if it can be, else at its likeliest target."""
        world, own, tapped = tap.world, tap.figure, tap.target
        for spell in spells.known(world.tables, own):
            targets = spells.likely_targets(world, own.id, spell.key, tapped)
            if spell.target == "enemy":
                targets = tap.by_preference(targets)
            else:
                targets.sort(key=lambda f: (f is not tapped, f.health / f.max_health))
            if targets and (tapped is None or targets[0] is tapped):
                yield cls(own.id, Declaration("spell", spell.key, targets[0].id))
            elif spell.target == "enemy" and (tapped is None or not world.are_friends(own, tapped)):
                # Refused, so that the list says why.
                for enemy in tap.by_preference(enemies(world, own))[:1]:
                    yield cls(own.id, Declaration("spell", spell.key, enemy.id))

    def _spell(self, world: World) -> Spell:
        return world.tables.spells[self.declaration.spell or ""]

    def offer(self, world: World) -> Offer:
        figure, tables, what = world.figures[self.figure], world.tables, self.declaration.what
        title = _title(what, figure)
        offer = Offer(label=_("No spell"), command=self, title=title, refusal=self.refusal(world))
        if self.plan and self.plan.target:
            target = world.figures[self.plan.target]
            title = _("{name} will strike {target}", name=figure, target=target)
            offer = with_preview(world, offer, target.id, "strike")
            return evolve(offer, label=in_context("action", "Attack"), title=title)
        if self.plan:
            value = Signed(derived.parry_value(tables, figure, out_of_turn=False))
            title, detail = _("{name} parries", name=figure), _("It costs this round’s action.")
            return evolve(offer, label=_("Parry {value}", value=value), title=title, detail=detail)
        if what == "spell":
            return self._spell_offer(world, offer)
        if what == "withdrawal":
            detail = _("Part of the movement, out of the melee.")
            return evolve(offer, label=_("Withdraw"), detail=detail, group=_("Leave the melee"))
        if what == "flight":
            bonus = Signed(tables.rulings.flight_bonus)
            detail = _("All the movement. Attackers have {bonus} this round.", bonus=bonus)
            return evolve(offer, label=_("Flee"), detail=detail, group=_("Leave the melee"))
        if self.figure in world.fighting.spent:
            detail = _("The last parry has used this round’s action.")
            return evolve(offer, label=_("Stay here"), detail=detail)
        if not engaged(world, figure):
            return offer
        spare = Joined(tables.weapons[key] for key in sidearms(tables, figure))
        hint = _("In the melee phase you can take in hand: {weapons}", weapons=spare)
        own = Joined(manoeuvres_of(tables, figure))
        tries = _("In the melee phase you can try: {manoeuvres}", manoeuvres=own)
        hints = Joined((hint if spare else None, tries if own else None), " · ")
        label = _("Plan a manoeuvre") if own and not spare else _("Decide later")
        return evolve(offer, label=label, detail=hints or None, minor=not hints)

    def _spell_offer(self, world: World, offer: Offer) -> Offer:
        spell, target = self._spell(world), world.figures[self.declaration.target or self.figure]
        reached = [] if offer.refusal else spells.affected(world, self.figure, spell.key, target.id)
        others = [figure for figure in reached if figure is not target]
        own, harms = world.figures[self.figure], spell.target == "enemy"
        friends = [f for f in others if harms and not world.are_enemies(own, f)]
        label: Localizable = spell
        if friends:
            label = _("{spell} (also hits {names})", spell=spell, names=Joined(friends))
        whom = _("Affects: {names}", names=Joined(reached)) if reached else None
        described = spells.spell_text(world.tables, spell, _("helpless until it is cast"))
        return evolve(
            offer,
            label=label,
            title=Joined((offer.title, Joined((spell, target), " → ")), ": "),
            detail=Joined((whom, described), " · "),
            target=target.at,
            endangered=tuple(f.hex for f in others),
            warns=bool(friends),
            group=_("Cast a spell"),
        )


class Declared(Event[World], kind="declared"):
    figure: FigureId
    declaration: Declaration

    def apply(self, world: World) -> World:
        fight = world.fighting
        casting = fight.casting | ({self.figure} if self.declaration.what == "spell" else set())
        declarations = {**fight.declarations, self.figure: self.declaration}
        return world.with_fight(declarations=declarations, casting=casting)

    def audience(self, world: World) -> tuple[FigureId, ...]:
        return tuple(f.id for f in world.on_map if f.side == world.figures[self.figure].side)


class Announced(Event[World], kind="announced"):
    """A declaration is made public, once everyone has declared."""

    reveals = True
    figure: FigureId
    what: str
    spell: str | None
    target: FigureId | None

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        known = reader.knows(self.figure)
        spell = reader.world.tables.spells.get(self.spell or "") if known else None
        target = reader.name(self.target) if self.target and self.target != self.figure else None
        return Line(title=_title(self.what, name), text=Joined((spell, target), " → ") or None)


def _title(what: str, name: Localizable) -> Localizable:
    return {
        "spell": _("{name} begins a spell", name=name),
        "withdrawal": _("{name} will withdraw", name=name),
        "flight": _("{name} will flee", name=name),
    }.get(what, _("{name} declares nothing", name=name))


async def announce(game: Game[World]) -> None:
    for figure, declaration in game.world.fighting.declarations.items():
        if declaration.what != "nothing":
            await Announced(figure, declaration.what, declaration.spell, declaration.target)
        if declaration.what == "spell":
            await effects.SpellUsed(figure)
