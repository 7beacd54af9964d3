"""The game master's dialogs for changing a figure and keeping it in the bestiary."""

from collections.abc import Callable

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.character.creatures import SaveCreature
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack
from tischrunde.rulesets.kerr.web import facts
from tischrunde.web.form import Form
from tischrunde.web.kit import toast
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.fields import Fields, FigureForm
from tischrunde.web.sheet.rows import offered


def edit(session: PageSession, figure_id: FigureId) -> None:
    view = facts.world_of(session)
    tables, figure = view.tables, view.figures[figure_id]
    form = FigureForm(session, figure)

    def natural_attack() -> Callable[[], NaturalAttack | None]:
        name, damage = form.natural_attack(figure.natural_attack)
        return lambda: NaturalAttack(name(), thrown) if (thrown := damage()) else None

    fields: Fields = {
        "max_health": form.stepper("ST", figure.st, least=1),
        "dx": form.stepper("DX", figure.dx),
        "iq": form.stepper("IQ", figure.iq),
        "ma": form.stepper("MA", figure.ma, most=99),
        "load": form.stepper(_("Load (added to DX)"), figure.load, least=-99, most=99),
        "natural_protection": form.stepper(_("Natural protection"), figure.natural_protection),
        "money": form.amount(_("Money"), figure.money),
        "skills": form.some_of(_("Skills"), offered(tables.skills, *figure.skills), figure.skills),
        **form.gear(tables),
        **form.traits(tables),
        "natural_attack": natural_attack(),
        "flies": form.switch(_("Can fly"), figure.flies),
        "dive": form.dice(_("Damage of a dive"), figure.dive),
        "species": form.row(_("Species"), tables.species, figure.species),
        "profession": form.row(_("Profession"), tables.professions, figure.profession),
        "material": form.one_of(
            _("Made of"), offered(tables.materials, figure.material), figure.material
        ),
        "school": form.row(_("School of magic"), tables.schools, figure.school),
        "spell_form": form.text(_("Your energy ball: lightning, fire, light …"), figure.spell_form),
    }
    form.submit_edit(fields, EditFigure)


def save_creature(session: PageSession, figure_id: FigureId) -> None:
    form = Form(session, _("Add to the bestiary"))
    name = form.text(_("Name"), session.say(session.view.figures[figure_id]))
    form.note(_("Its values, skills and arms become a new entry, marked as a house rule."))
    form.submit(
        _("Add"),
        lambda: SaveCreature(figure_id, name()),
        then=lambda: toast(session.say(_("{name} is now in the bestiary.", name=name()))),
    )
