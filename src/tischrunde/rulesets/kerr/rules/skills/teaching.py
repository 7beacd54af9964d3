"""Learning a skill or a spell from a teacher, for time and money. § Wie man lehrt"""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Waivable,
    check_known,
    check_name,
    check_range,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.rulesets.kerr.rules.character.healing import PassTime
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive, require_conscious
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import known_spells
from tischrunde.rulesets.kerr.rules.skills.learning import (
    SkillLearned,
    require_iq,
    require_not_retired,
)
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Skill, Spell, Tables
from tischrunde.tabletop.clock import DAY

MAX_DAYS = 365
PRICE_PLACES = 5


@dataclass(frozen=True)
class Subject:
    table: Literal["skills", "spells"]
    key: str

    def row(self, tables: Tables) -> Skill | Spell:
        rows = tables.skills if self.table == "skills" else tables.spells
        check_known(rows, self.key)
        return rows[self.key]

    def known_to(self, tables: Tables, figure: Figure) -> bool:
        if self.table == "skills":
            return self.key in figure.skills
        return self.row(tables) in known_spells(tables, figure)

    def teacher_iq(self, tables: Tables) -> int:
        row = self.row(tables)
        magical = row.magical if isinstance(row, Skill) else True
        return tables.rulings.magic_teacher_iq if magical else tables.rulings.teacher_iq


@dataclass(frozen=True)
class Outsider:
    """A teacher who is not at the table, as the game master describes them."""

    name: str
    iq: int
    masters: bool = True


class Taught(Event[World], kind="taught"):
    """A lesson was given. `paid` leaves the pupil's purse, for a teacher's at the table."""

    figure: FigureId
    teacher: FigureId | Outsider
    subject: Subject
    days: int
    paid: Decimal

    def apply(self, world: World) -> World:
        pupil = world.figures[self.figure]
        world = world.with_figure(evolve(pupil, money=pupil.money - self.paid))
        if isinstance(self.teacher, Outsider):
            return world
        teacher = world.figures[self.teacher]
        return world.with_figure(evolve(teacher, money=teacher.money + self.paid))

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        present = (who for who in (self.figure, self.teacher) if isinstance(who, str))
        return world.audience_of(*present)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if not reader.knows(self.figure):
            return None
        who, rows = self.teacher, reader.world.tables.by_table()[self.subject.table]
        title = _(
            "{teacher} teaches {name}: {what}",
            teacher=who.name if isinstance(who, Outsider) else reader.name(who),
            name=reader.name(self.figure),
            what=rows.get(self.subject.key, self.subject.key),
        )
        time = _("one day") if self.days == 1 else _("{count} days", count=self.days)
        return Line(title=title, text=Joined((time, Money(self.paid)), " · "))


class SpellTaught(PrivateFigureEvent[World, Figure], kind="spell-taught"):
    spell: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, spells=(*figure.spells, self.spell))

    def private_line(self, reader: Reader[World]) -> Line:
        name, spell = reader.name(self.figure), reader.world.tables.spells.get(self.spell, "")
        learned = _("{name} has learned {skill}!", name=name, skill=spell)
        return Line(verdict=learned, tone="critical")


class Teach(Command[World], kind="teach"):
    """Teaches the pupil `figure`. One who is let off a lack of money pays what they have."""

    sender = "game master"
    figure: FigureId
    teacher: FigureId | Outsider
    subject: Subject
    days: int = 0
    price: Decimal = Decimal(0)

    def check(self, world: World) -> None:
        pupil, row = world.figure(self.figure), self.subject.row(world.tables)
        check_range(0, MAX_DAYS, self.days)
        check_range(0, 10**9, self.price)
        if self.price != round(self.price, PRICE_PLACES):
            raise Refusal(
                "price-too-fine", "A price has at most {most} decimal places.", most=PRICE_PLACES
            )
        if world.fight:
            raise Refusal("in-fight", "Lessons have to wait until the fight is over.")
        if self.teacher == self.figure:
            raise Refusal("own-teacher", "Nobody is their own teacher. Choose someone else.")
        if self.subject.known_to(world.tables, pupil):
            raise Refusal("known-already", "{name} already knows {what}.", name=pupil, what=row)
        require_not_retired(row)
        name, iq, masters = self._teacher(world)
        present = [who for who in (self.figure, self.teacher) if isinstance(who, str)]
        require_alive(world, *present)
        if self.overrule:
            return
        require_conscious(world, *present)
        if not masters:
            raise Waivable(
                "no-mastery",
                "{name} has not mastered {what} and cannot teach it.",
                name=name,
                what=row,
            )
        if iq < (least := self.subject.teacher_iq(world.tables)):
            raise Waivable(
                "teacher-iq",
                "Teaching {what} takes IQ {least}, and {name} has IQ {iq}.",
                what=row,
                least=least,
                name=name,
                iq=iq,
            )
        if isinstance(row, Skill):
            require_iq(pupil, row)
        if pupil.money < self.price:
            raise Waivable(
                "too-little-money",
                "The lessons cost {price}, and {name} has {money}.",
                price=Money(self.price),
                name=pupil,
                money=Money(pupil.money),
            )

    def _teacher(self, world: World) -> tuple[Localizable, int, bool]:
        """The name, the IQ, and whether they master the subject."""
        who = self.teacher
        if not isinstance(who, Outsider):
            figure = world.figure(who)
            return figure, figure.iq, self.subject.known_to(world.tables, figure)
        check_name(who.name)
        check_range(0, 999, who.iq)
        return who.name, who.iq, who.masters

    async def run(self, game: Game[World]) -> None:
        paid = min(self.price, game.world.figures[self.figure].money)
        await Taught(self.figure, self.teacher, self.subject, self.days, paid)
        if self.subject.table == "skills":
            await SkillLearned(self.figure, self.subject.key)
        else:
            await SpellTaught(self.figure, self.subject.key)
        if self.days:
            await PassTime(self.days * DAY).run(game)
