"""Animal companions, and the commands that they know. § none: our ruling"""

from tischrunde.engine import (
    Command,
    Event,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Reader,
    Waivable,
    check_known,
    evolve,
    roll,
)
from tischrunde.engine.validation import check_name
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive, require_conscious
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.figures.bestiary import add_figure, distinct_names
from tischrunde.tabletop.map.placement import require_approved
from tischrunde.tabletop.petition_texts import name_or_somebody

TRAINING = "animal_training"


def companions_of(world: World, master: FigureId) -> list[Figure]:
    return [figure for figure in world.figures.values() if figure.master == master]


def _companion(world: World, master: FigureId, companion: FigureId) -> Figure:
    animal = world.figure(companion)
    if animal.master != master:
        name = world.figure(master)
        raise Refusal(
            "not-companion", "{animal} does not belong to {name}.", animal=animal, name=name
        )
    return animal


def _check_master(world: World, master: FigureId) -> None:
    if world.figure(master).creature:
        raise Refusal("not-a-master", "Only a character can have a companion.")
    require_approved(world.figure(master))


def _command_title(name: Localizable, animal: Localizable, trick: str) -> Localizable:
    return _("{name} tells {animal}: “{trick}”", name=name, animal=animal, trick=trick)


class MasterSet(Event[World], kind="master-set"):
    figure: FigureId
    target: FigureId | None

    def apply(self, world: World) -> World:
        side = world.figures[self.target or self.figure].side
        return world.with_figure(evolve(world.figures[self.figure], master=self.target, side=side))

    def log_line(self, reader: Reader[World]) -> Line:
        animal = reader.name(self.figure)
        if self.target is None:
            return Line(title=_("{animal} no longer follows anyone", animal=animal))
        return Line(
            title=_("{animal} now follows {name}", animal=animal, name=reader.name(self.target))
        )


class TricksSet(FigureEvent[World, Figure], kind="tricks-set"):
    tricks: tuple[str, ...]

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, tricks=self.tricks)


class Commanded(Event[World], kind="commanded"):
    figure: FigureId
    target: FigureId
    trick: str
    result: Result

    def log_line(self, reader: Reader[World]) -> Line:
        title = _command_title(reader.name(self.figure), reader.name(self.target), self.trick)
        return self.result.line(reader, self.figure, title)


class AddCompanion(Command[World], kind="add-companion"):
    """Gives a character a companion from the bestiary. Without a name it goes by its kind."""

    sender = "game master"
    master: FigureId
    creature: str
    name: str = ""

    def _animal(self, world: World) -> Figure:
        model = creature_named(world.tables, self.creature)
        name = Name(self.name, self.name) if self.name else model.name
        side = world.figure(self.master).side
        return evolve(model, name=distinct_names(world, name, 1)[0], side=side, master=self.master)

    def check(self, world: World) -> None:
        _check_master(world, self.master)
        self._animal(world).check(world.tables)

    async def run(self, game: Game[World]) -> None:
        animal, scene = self._animal(game.world), game.world.around(self.master).shown
        await MasterSet(await add_figure(game, animal, scene=scene), self.master)


class SetMaster(Command[World], kind="set-master"):
    sender = "game master"
    figure: FigureId
    master: FigureId | None

    def check(self, world: World) -> None:
        if not world.figure(self.figure).creature:
            raise Refusal("not-a-creature", "Only a creature can be a companion.")
        if self.master is not None:
            _check_master(world, self.master)

    async def run(self, game: Game[World]) -> None:
        await MasterSet(self.figure, self.master)


class TeachTricks(Command[World], kind="teach-tricks"):
    """Replaces the commands that a companion knows with `tricks`."""

    figure: FigureId
    companion: FigureId
    tricks: tuple[str, ...]

    @property
    def _cleaned_tricks(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(str.strip, self.tricks))))

    def check(self, world: World) -> None:
        animal, master = _companion(world, self.figure, self.companion), world.figure(self.figure)
        check_name(*self._cleaned_tricks)
        if set(self._cleaned_tricks) <= set(animal.tricks):
            return
        require_alive(world, self.figure, self.companion)
        if self.overrule:
            return
        require_conscious(world, self.figure, self.companion)
        if len(self._cleaned_tricks) > (most := world.tables.rulings.companion_commands):
            raise Waivable(
                "too-many-tricks",
                "An animal learns at most {most} commands. Drop one first.",
                most=most,
            )
        if TRAINING not in master.skills:
            raise Waivable(
                "no-trainer",
                "{name} needs the skill {skill} to teach commands.",
                name=master,
                skill=world.tables.skills[TRAINING],
            )

    async def run(self, game: Game[World]) -> None:
        await TricksSet(self.companion, self._cleaned_tricks)

    def petition_text(self, view: World) -> Localizable:
        name, animal = view.figure(self.figure), name_or_somebody(view, self.companion)
        what = Joined(self.tricks)
        return _("{name} wants {animal} to know: {what}", name=name, animal=animal, what=what)


class GiveCommand(Command[World], kind="give-command"):
    """A check on animal training. The game master tells what the animal makes of it."""

    figure: FigureId
    companion: FigureId
    trick: str

    def plan(self, world: World) -> CheckPlan:
        animal, master = _companion(world, self.figure, self.companion), world.figure(self.figure)
        check_known(animal.tricks, self.trick)
        lack = 0 if TRAINING in master.skills else world.tables.rulings.missing_skill
        return plan_check(
            world,
            self.figure,
            world.tables.skills[TRAINING].attribute,
            Modifier(lack, "skill", TRAINING),
            title=_command_title(master, animal, self.trick),
        )

    def check(self, world: World) -> None:
        self.plan(world)
        require_alive(world, self.figure, self.companion)
        if not self.overrule:
            require_conscious(world, self.figure, self.companion)

    async def run(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: self.plan(game.world))
        await Commanded(self.figure, self.companion, self.trick, plan.result(throw))
