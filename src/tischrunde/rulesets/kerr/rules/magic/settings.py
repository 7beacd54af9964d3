"""Setting a mage's school, spells and form, and the scene's ambience. § Wie man Feld-Magie wirkt"""

from tischrunde.engine import (
    Command,
    Event,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    SceneId,
    Waivable,
    check_known,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import FIELD_MAGIC, SHARD_MAGIC
from tischrunde.rulesets.kerr.rules.world import World

MAX_FORM_LENGTH = 40


class MagicGranted(PrivateFigureEvent[World, Figure], kind="magic-granted"):
    school: str | None
    spells: tuple[str, ...]
    skills: tuple[str, ...]
    charges: int

    def changed(self, figure: Figure) -> Figure:
        figure = evolve(figure, school=self.school, spells=self.spells, skills=self.skills)
        gatherings = figure.gatherings if self.charges else 0
        return evolve(figure, charges=self.charges, gatherings=gatherings)

    def private_line(self, reader: Reader[World]) -> Line:
        tables = reader.world.tables
        school = tables.schools.get(self.school or "")
        return Line(
            title=_("The game master sets the magic of {name}", name=reader.name(self.figure)),
            text=Joined((school, *(tables.spells.get(key, key) for key in self.spells))) or None,
        )


class GrantMagic(FigureCommand[World], kind="grant-magic"):
    """Replaces the figure's school, its granted spells and its two magic skills."""

    sender = "game master"
    school: str | None = None
    spells: tuple[str, ...] = ()
    field_magic: bool = True
    shard_magic: bool = False

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_known(world.tables.schools, self.school)
        check_known(world.tables.spells, *self.spells)

    async def run(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        wanted = {FIELD_MAGIC: self.field_magic, SHARD_MAGIC: self.shard_magic}
        skills = tuple(k for k in dict.fromkeys((*figure.skills, *wanted)) if wanted.get(k, True))
        charges = figure.charges if self.field_magic else 0
        spells = tuple(dict.fromkeys(self.spells))
        await MagicGranted(self.figure, self.school, spells, skills, charges)


class FormChosen(FigureEvent[World, Figure], kind="form-chosen"):
    form: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, spell_form=self.form)


class ChooseForm(Command[World], kind="choose-form"):
    """Chooses the look of the mage's energy ball, once. § Energieball"""

    figure: FigureId
    form: str

    def check(self, world: World) -> None:
        mage = world.figure(self.figure)
        if not 0 < len(self.form.strip()) <= MAX_FORM_LENGTH:
            raise Refusal("bad-form", "A form has 1 to {most} characters.", most=MAX_FORM_LENGTH)
        if mage.spell_form and not self.overrule:
            raise Waivable(
                "form-chosen",
                "{name} has already chosen a form. Only the game master can change it.",
                name=mage,
            )

    async def run(self, game: Game[World]) -> None:
        await FormChosen(self.figure, self.form.strip())

    def petition_text(self, view: World) -> Localizable:
        name = view.figure(self.figure)
        return _("{name} wants another form of energy ball: {what}", name=name, what=self.form)


class AmbienceSet(Event[World], kind="ambience-set"):
    scene: SceneId
    ambience: str | None

    def apply(self, world: World) -> World:
        return world.with_scene(evolve(world.scenes[self.scene], ambience=self.ambience))

    def log_line(self, reader: Reader[World]) -> Line:
        row = reader.world.tables.ambiences.get(self.ambience or "", _("Nothing special"))
        return Line(title=_("Ambience: {ambience}", ambience=row))


class SetAmbience(Command[World], kind="set-ambience"):
    """Sets the ambience of the scene that is shown."""

    sender = "game master"
    ambience: str | None

    def check(self, world: World) -> None:
        check_known(world.tables.ambiences, self.ambience)
        if world.shown is None:
            raise Refusal("no-scene", "No scene is shown, so there is nothing to give an ambience.")

    async def run(self, game: Game[World]) -> None:
        if scene := game.world.shown:
            await AmbienceSet(scene, self.ambience)
