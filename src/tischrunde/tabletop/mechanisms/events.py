"""The requests and events of effects, and their wording."""

from tischrunde.dice import Dice, SaveGrade, Throw
from tischrunde.engine import Event, FigureId, Line, Prompt, Reader, Roll, World, evolve
from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook.tables.secrets import UNKNOWN_NAMES
from tischrunde.tabletop.checks.kinds import NamedCheck, Outcome
from tischrunde.tabletop.free_rolls import arithmetic
from tischrunde.tabletop.game_master.harm import points_title


class TraitSetOff(Event, kind="trait-set-off"):
    """A trait of `figure` begins to work on `target`, which may be the same figure."""

    figure: FigureId
    target: FigureId
    name: Name
    real_name: Name
    """It differs from `name` if only the game master may read it."""

    def log_line(self, reader: Reader) -> Line:
        tells = reader.viewer.game_master and self.real_name != self.name
        what, name = self.real_name if tells else self.name, reader.name(self.target)
        return Line(
            title=_("{what} takes effect on {name}", what=what, name=name),
            detail=_("The players do not learn its name.") if tells else None,
        )


class ChainStopped(Event, kind="chain-stopped"):
    figure: FigureId
    depth: int

    def log_line(self, reader: Reader) -> Line:
        return Line(
            detail=_("{count} traits have set each other off. It ends here.", count=self.depth)
        )


class EffectDice(Roll):
    name: Name
    healing: bool

    def prompt(self, view: World) -> Prompt:
        assert isinstance(self.dice, Dice)
        return Prompt(title=self.name, detail=points_title(self.dice, self.healing))


class EffectRolled(Event, kind="effect-rolled"):
    target: FigureId
    dice: Dice
    throw: Throw
    healing: bool

    def log_line(self, reader: Reader) -> Line:
        return Line(
            throw=self.throw,
            text=arithmetic(self.throw, self.dice.total(self.throw)),
            detail=points_title(self.dice, self.healing),
        )


class EffectTold(Event, kind="effect-told"):
    """An effect that is for the table to play out."""

    figure: FigureId
    target: FigureId
    text: Name

    def log_line(self, reader: Reader) -> Line:
        return Line(text=self.text)


class Resisted(Event, kind="resisted"):
    """A figure rolled a check to avoid an effect or to end a condition."""

    figure: FigureId
    what: Name
    check: NamedCheck
    outcome: Outcome
    ending: bool = False
    """Whether it is about a condition, which is as secret as the figure's values."""

    def log_line(self, reader: Reader) -> Line:
        known = reader.knows(self.figure)
        what = UNKNOWN_NAMES["traits"] if self.ending and not known else self.what
        title: Localizable = _(
            "{name} struggles against “{what}”", name=reader.name(self.figure), what=what
        )
        line = self.outcome.line(known=known)
        tone = "good" if self.outcome.grade is SaveGrade.PARTIAL else line.tone
        return evolve(line, title=title, tone=tone, detail=self.check.text if known else None)


class Pushed(Event, kind="pushed"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(verdict=_("{name} is pushed back.", name=reader.name(self.figure)))
