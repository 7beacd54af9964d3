"""The game master's dialog for changing a figure."""

from collections.abc import Callable
from typing import Any

from tischrunde.engine import FigureId
from tischrunde.i18n import Name, _
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, CATEGORIES, SIZES
from tischrunde.rulesets.alpha.rules.character.editing import EditFigure
from tischrunde.rulesets.alpha.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.alpha.tables.kinds import HIGHEST_SCORE, LOWEST_SCORE
from tischrunde.rulesets.alpha.web.facts import world_of
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.fields import FigureForm, on_offer
from tischrunde.web.sheet.phrases import lines


def oddments(form: Form, figure: Figure) -> Callable[[], tuple[str, ...]]:
    typed = form.text(_("Oddments, one on each line"), "\n".join(figure.oddments), long=True)
    return lambda: lines(typed())


def _natural_attack(form: FigureForm, figure: Figure) -> Callable[[], NaturalAttack | None]:
    before = figure.natural_attack
    name = form.named(_("Natural attack"), before.name if before else Name("Klauen", "Claws"))
    damage = form.dice(
        _("Its damage (empty for no such attack)"), before.damage if before else None
    )
    size = form.one_of(_("Counts as"), SIZES, before.size if before else "normal")
    return lambda: NaturalAttack(name(), thrown, size()) if (thrown := damage()) else None


def edit(session: PageSession, figure_id: FigureId) -> None:
    view = world_of(session)
    tables, figure = view.tables, view.figure(figure_id)
    form = FigureForm(session, _("Change {name}", name=figure))

    def skills() -> Callable[[], dict[str, int]]:
        points = {
            key: form.whole(skill, figure.skills.get(key, 0), most=99)
            for key, skill in tables.skills.items()
            if key in figure.skills or not skill.retired
        }
        return lambda: {key: read() for key, read in points.items() if read()}

    def movement() -> Callable[[], int | None]:
        own = form.switch(_("Moves regardless of load"), figure.natural_movement is not None)
        hexes = form.whole(_("Hexes in that case"), figure.natural_movement or 0, most=99)
        return lambda: hexes() if own() else None

    fields: dict[str, Callable[[], Any]] = {
        "name": form.named(_("Name"), figure.name),
        "side": form.one_of(_("On which side?"), view.sides, figure.side),
        "character_class": form.optional(
            _("Class"), on_offer(tables.classes, figure.character_class), figure.character_class
        ),
        "level": form.whole(_("Level"), figure.level, least=1, most=99),
        "xp": form.typed_whole(_("Experience"), figure.xp),
        "max_health": form.whole(_("Hit points"), figure.max_health, least=1),
        **{
            key: form.whole(label, getattr(figure, key), least=LOWEST_SCORE, most=HIGHEST_SCORE)
            for key, label in ATTRIBUTES.items()
        },
        "bonus_category": form.optional(_("Random bonus"), CATEGORIES, figure.bonus_category),
        "money": form.amount(_("Money"), figure.money),
        "weapon": form.optional(
            _("Weapon in hand"), on_offer(tables.weapons, *figure.items), figure.weapon
        ),
        "armour": form.optional(_("Armour"), on_offer(tables.armour, *figure.items), figure.armour),
        "shield": form.optional(
            _("Shield"), on_offer(tables.shields, *figure.items), figure.shield
        ),
        "oddments": oddments(form, figure),
        "spells": form.some_of(
            _("Spells (a mage with none knows all)"),
            on_offer(tables.spells, *figure.spells),
            figure.spells,
        ),
        "spells_cast": form.whole(_("Spells cast today"), figure.spells_cast),
        "skills": skills(),
        "natural_bonus": form.whole(
            _("Added to all four bonuses"), figure.natural_bonus, least=-99, most=99
        ),
        "natural_armour": form.whole(_("Natural armour"), figure.natural_armour, most=99),
        "natural_attack": _natural_attack(form, figure),
        "natural_movement": movement(),
    }
    wanted = form.changed(figure, fields)
    form.submit(_("Keep the changes"), lambda: EditFigure(figure_id, wanted()))
