"""The game master's dialogs for changing a figure and keeping it in the bestiary."""

from collections.abc import Callable
from typing import Any

from tischrunde.engine import FigureId
from tischrunde.i18n import Name, _
from tischrunde.rulesets.kerr.rules.character.creatures import SaveCreature
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.rulesets.kerr.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.web import facts
from tischrunde.web.form import Form
from tischrunde.web.kit import toast
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.fields import FigureForm, on_offer


def edit(session: PageSession, figure_id: FigureId) -> None:
    tables, figure = facts.tables_of(session), session.view.figures[figure_id]
    assert isinstance(figure, Figure)
    form = FigureForm(session, _("Change {name}", name=figure))

    def natural_attack() -> Callable[[], NaturalAttack | None]:
        before = figure.natural_attack
        name = form.named(_("Natural attack"), before.name if before else Name("Klauen", "Claws"))
        damage = form.dice(
            _("Its damage (empty for no such attack)"), before.damage if before else None
        )
        return lambda: NaturalAttack(name(), thrown) if (thrown := damage()) else None

    fields: dict[str, Callable[[], Any]] = {
        "name": form.named(_("Name"), figure.name),
        "side": form.one_of(_("On which side?"), session.view.sides, figure.side),
        "max_health": form.whole("ST", figure.st, least=1),
        "dx": form.whole("DX", figure.dx),
        "iq": form.whole("IQ", figure.iq),
        "ma": form.whole("MA", figure.ma, most=99),
        "load": form.whole(_("Load (added to DX)"), figure.load, least=-99, most=99),
        "natural_protection": form.whole(_("Natural protection"), figure.natural_protection),
        "money": form.amount(_("Money"), figure.money),
        "skills": form.some_of(_("Skills"), on_offer(tables.skills, *figure.skills), figure.skills),
        "weapon": form.optional(
            _("Weapon in hand"), on_offer(tables.weapons, *figure.items), figure.weapon
        ),
        "armour": form.optional(_("Armour"), on_offer(tables.armour, *figure.items), figure.armour),
        "shield": form.optional(
            _("Shield"), on_offer(tables.shields, *figure.items), figure.shield
        ),
        "natural_attack": natural_attack(),
        "flies": form.switch(_("Can fly"), figure.flies),
        "dive": form.dice(_("Damage of a dive"), figure.dive),
        "species": form.optional(
            _("Species"), on_offer(tables.species, figure.species), figure.species
        ),
        "profession": form.optional(
            _("Profession"), on_offer(tables.professions, figure.profession), figure.profession
        ),
        "material": form.one_of(
            _("Made of"), on_offer(tables.materials, figure.material), figure.material
        ),
        "school": form.optional(
            _("School of magic"), on_offer(tables.schools, figure.school), figure.school
        ),
        "spell_form": form.text(_("Your energy ball: lightning, fire, light …"), figure.spell_form),
    }

    wanted = form.changed(figure, fields)
    form.submit(_("Keep the changes"), lambda: EditFigure(figure_id, wanted()))


def save_creature(session: PageSession, figure_id: FigureId) -> None:
    form = Form(session, _("Add to the bestiary"))
    name = form.text(_("Name"), session.say(session.view.figures[figure_id]))
    form.note(_("Its values, skills and arms become a new entry, marked as a house rule."))
    form.submit(
        _("Add"),
        lambda: SaveCreature(figure_id, name()),
        then=lambda: toast(session.say(_("{name} is now in the bestiary.", name=name()))),
    )
