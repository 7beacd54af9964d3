"""The game master's dialog for changing a figure."""

from collections.abc import Callable

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, CATEGORIES, SIZES
from tischrunde.rulesets.alpha.rules.character.editing import EditFigure
from tischrunde.rulesets.alpha.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.alpha.tables.field_types import HIGHEST_SCORE, LOWEST_SCORE
from tischrunde.rulesets.alpha.web.facts import world_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.fields import Fields, FigureForm
from tischrunde.web.sheet.rows import offered


def _natural_attack(
    form: FigureForm[Figure], before: NaturalAttack | None
) -> Callable[[], NaturalAttack | None]:
    name, damage = form.natural_attack(before)
    size = form.one_of(_("Counts as"), SIZES, before.size if before else "normal")
    return lambda: NaturalAttack(name(), thrown, size()) if (thrown := damage()) else None


def edit(session: PageSession, figure_id: FigureId) -> None:
    view = world_of(session)
    tables, figure = view.tables, view.figure(figure_id)
    form = FigureForm(session, figure)

    def skills() -> Callable[[], dict[str, int]]:
        points = {
            key: form.stepper(skill, figure.skills.get(key, 0), most=99)
            for key, skill in offered(tables.skills, *figure.skills).items()
        }
        return lambda: {key: read() for key, read in points.items() if read()}

    def movement() -> Callable[[], int | None]:
        own = form.switch(_("Moves regardless of load"), figure.natural_movement is not None)
        hexes = form.stepper(_("Hexes in that case"), figure.natural_movement or 0, most=99)
        return lambda: hexes() if own() else None

    fields: Fields = {
        "character_class": form.row(_("Class"), tables.classes, figure.character_class),
        "level": form.stepper(_("Level"), figure.level, least=1, most=99),
        "xp": form.integer(_("Experience"), figure.xp),
        "max_health": form.stepper(_("Hit points"), figure.max_health, least=1),
        **{
            key: form.stepper(label, getattr(figure, key), least=LOWEST_SCORE, most=HIGHEST_SCORE)
            for key, label in ATTRIBUTES.items()
        },
        "bonus_category": form.optional(_("Random bonus"), CATEGORIES, figure.bonus_category),
        "money": form.amount(_("Money"), figure.money),
        **form.gear(tables),
        **form.traits(tables),
        "spells": form.some_of(
            _("Spells (a mage with none knows all)"),
            offered(tables.spells, *figure.spells),
            figure.spells,
        ),
        "spells_cast": form.stepper(_("Spells cast today"), figure.spells_cast),
        "skills": skills(),
        "natural_bonus": form.stepper(
            _("Added to all four bonuses"), figure.natural_bonus, least=-99, most=99
        ),
        "natural_armour": form.stepper(_("Natural armour"), figure.natural_armour, most=99),
        "natural_attack": _natural_attack(form, figure.natural_attack),
        "natural_movement": movement(),
    }
    if tables.materials:
        fields["material"] = form.row(_("Made of"), tables.materials, figure.material)
    form.submit_edit(fields, EditFigure)
