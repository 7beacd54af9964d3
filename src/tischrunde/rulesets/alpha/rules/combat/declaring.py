"""Before the initiative: spells, and movement out of melee."""

from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    check_known,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _, in_context
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.attacks import plan_attack, sidearms
from tischrunde.rulesets.alpha.rules.combat.phases import (
    TookTurn,
    can_cast,
    engaged,
    require_action,
    require_turn,
)
from tischrunde.rulesets.alpha.rules.combat.striking import Planned, previewed
from tischrunde.rulesets.alpha.rules.magic import effects, spells
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, Plan, World
from tischrunde.tabletop.petition_texts import offer_text


class Declared(Event[World], kind="declared"):
    figure: FigureId
    declaration: Declaration

    def apply(self, world: World) -> World:
        fight = world.fighting
        casting = (
            fight.casting | {self.figure} if self.declaration.what == "spell" else fight.casting
        )
        declarations = {**fight.declarations, self.figure: self.declaration}
        return world.replace(fight=evolve(fight, declarations=declarations, casting=casting))

    def audience(self, world: World) -> tuple[FigureId, ...]:
        return tuple(f.id for f in world.on_map if f.side == world.figures[self.figure].side)


class Announced(Event[World], kind="announced"):
    """What had been secret, once everyone has declared."""

    reveals = True
    figure: FigureId
    what: str
    spell: str | None
    target: FigureId | None

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        spell = (
            reader.world.tables.spells.get(self.spell or "") if reader.knows(self.figure) else None
        )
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


class Declare(Command[World], kind="declare"):
    """Whoever stays in the melee can name a `plan` too, and is then not asked again."""

    figure: FigureId
    declaration: Declaration = Declaration()
    plan: Plan | None = None

    def check(self, world: World) -> None:
        figure, what = require_turn(world, self.figure, Phase.DECLARE), self.declaration.what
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

    def offer(self, world: World) -> Offer:
        figure, tables, said = world.figures[self.figure], world.tables, self.declaration
        offer = Offer(
            label=_("No spell"),
            command=self,
            title=_title(said.what, figure),
            refusal=self.refusal(world),
        )
        if self.plan and self.plan.target:
            offer = evolve(offer, label=in_context("action", "Attack"))
            title = _(
                "{name} will strike {target}", name=figure, target=world.figures[self.plan.target]
            )
            return evolve(
                previewed(world, offer, self.figure, self.plan.target, "strike"), title=title
            )
        if self.plan:
            value = Signed(derived.parry_value(tables, figure, out_of_turn=False))
            title, detail = _("{name} parries", name=figure), _("It costs this round’s action.")
            return evolve(offer, label=_("Parry {value}", value=value), title=title, detail=detail)
        if said.what == "spell":
            return self._spell_offer(world, offer)
        if said.what == "withdrawal":
            return evolve(
                offer,
                label=_("Withdraw"),
                detail=_("Part of the movement, out of the melee."),
                group=_("Leave the melee"),
            )
        if said.what == "nothing" and self.figure in world.fighting.spent:
            detail = _("The last parry has used this round’s action.")
            return evolve(offer, label=_("Stay here"), detail=detail)
        if said.what == "flight":
            detail = _(
                "All the movement. Attackers have {bonus} this round.",
                bonus=Signed(tables.rulings.flight_bonus),
            )
            return evolve(offer, label=_("Flee"), detail=detail, group=_("Leave the melee"))
        if not engaged(world, figure):
            return offer
        spare = Joined(tables.weapons[key] for key in sidearms(tables, figure))
        hint = _("In the melee phase you can take in hand: {weapons}", weapons=spare)
        return evolve(
            offer, label=_("Decide later"), detail=hint if spare else None, minor=not spare
        )

    def _spell_offer(self, world: World, offer: Offer) -> Offer:
        spell, target = (
            world.tables.spells[self.declaration.spell or ""],
            world.figures[self.declaration.target or self.figure],
        )
        caught = [] if offer.refusal else spells.caught(world, self.figure, spell.key, target.id)
        others = [figure for figure in caught if figure is not target]
        own_side = world.figures[self.figure].side
        friends = [f for f in others if f.side == own_side and spell.target == "enemy"]
        label: Localizable = spell
        if friends:
            label = _("{spell} (also hits {names})", spell=spell, names=Joined(friends))
        whom = _("Affects: {names}", names=Joined(caught)) if caught else None
        described = spells.described(world.tables, spell, _("helpless until it is cast"))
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

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))
