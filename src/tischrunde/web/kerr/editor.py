"""The game master's dialogs for changing a figure and keeping it in the bestiary."""

from collections.abc import Callable, Mapping
from typing import Any

from tischrunde.dice import Dice, parse
from tischrunde.engine import FigureId, evolve
from tischrunde.rulebook import Row
from tischrunde.rulesets.kerr.creatures import SaveCreature
from tischrunde.rulesets.kerr.editing import EditFigure
from tischrunde.rulesets.kerr.figure import Figure, NaturalAttack
from tischrunde.web.form import Form
from tischrunde.web.kerr import facts
from tischrunde.web.kit import toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Name, Refusal, Wordable, _


def _dice(typed: str) -> Dice | None:
    dice = parse(typed) if typed else None
    if dice is None or isinstance(dice, Dice):
        return dice
    raise Refusal(
        "not_dice", '“{value}” cannot be read as dice. Write them like "1W6+1".', value=typed
    )


def edit(sitting: Sitting, figure_id: FigureId) -> None:
    tables, say, figure = facts.tables_of(sitting), sitting.say, sitting.view.figures[figure_id]
    assert isinstance(figure, Figure)
    form = Form(sitting, _("Change {name}", name=figure))

    def named(label: Wordable, before: Name) -> Callable[[], Name]:
        """A name that is left alone keeps both its languages."""
        typed = form.text(label, say(before))
        return lambda: before if typed() == say(before) else Name(typed(), typed())

    def optional(label: Wordable, rows: Mapping[str, Row], key: str | None) -> Callable[[], object]:
        options: dict[str | None, Wordable] = {None: "–"}
        options.update(rows.items())
        return form.one_of(label, options, key)

    def dice(label: Wordable, before: Dice | None) -> Callable[[], Dice | None]:
        typed = form.text(label, say(before) if before else "")
        return lambda: _dice(typed())

    def natural_attack() -> Callable[[], NaturalAttack | None]:
        before = figure.natural_attack
        name = named(_("Natural attack"), before.name if before else Name("Klauen", "Claws"))
        damage = dice(_("Its damage (empty for no such attack)"), before.damage if before else None)
        return lambda: NaturalAttack(name(), thrown) if (thrown := damage()) else None

    def skills() -> Callable[[], tuple[str, ...]]:
        chosen = form.some_of(_("Skills"), tables.skills, figure.skills)
        return lambda: figure.skills if set(chosen()) == set(figure.skills) else chosen()

    fields: dict[str, Callable[[], Any]] = {
        "name": named(_("Name"), figure.name),
        "side": form.one_of(_("On which side?"), sitting.view.sides, figure.side),
        "max_health": form.whole("ST", figure.st, least=1),
        "dx": form.whole("DX", figure.dx),
        "iq": form.whole("IQ", figure.iq),
        "ma": form.whole("MA", figure.ma, most=99),
        "load": form.whole(_("Load (added to DX)"), figure.load, least=-99, most=99),
        "natural_protection": form.whole(_("Natural protection"), figure.natural_protection),
        "money": form.amount(_("Money"), figure.money),
        "skills": skills(),
        "weapon": optional(_("Weapon in hand"), tables.weapons, figure.weapon),
        "armour": optional(_("Armour"), tables.armour, figure.armour),
        "shield": optional(_("Shield"), tables.shields, figure.shield),
        "natural_attack": natural_attack(),
        "flies": form.switch(_("Can fly"), figure.flies),
        "dive": dice(_("Damage of a dive"), figure.dive),
        "species": optional(_("Species"), tables.species, figure.species),
        "profession": optional(_("Profession"), tables.professions, figure.profession),
        "material": form.one_of(_("Made of"), tables.materials, figure.material),
        "school": optional(_("School of magic"), tables.schools, figure.school),
        "spell_form": form.text(_("Your energy ball: lightning, fire, light …"), figure.spell_form),
    }

    def command() -> EditFigure:
        """Only what was changed here, since play has gone on while the dialog was open."""
        values = {key: read() for key, read in fields.items()}
        changes = {key: value for key, value in values.items() if value != getattr(figure, key)}
        current = sitting.view.figure(figure_id)
        assert isinstance(current, Figure)
        return EditFigure(figure_id, evolve(current, **changes))

    form.submit(_("Keep the changes"), command)


def save_creature(sitting: Sitting, figure_id: FigureId) -> None:
    form = Form(sitting, _("Add to the bestiary"))
    name = form.text(_("Name"), sitting.say(sitting.view.figures[figure_id]))
    form.note(_("Its values, skills and arms become a new entry, marked as a house rule."))
    form.submit(
        _("Add"),
        lambda: SaveCreature(figure_id, name()),
        then=lambda: toast(sitting.say(_("{name} is now in the bestiary.", name=name()))),
    )
