"""Character sheets, and the parts that every rule set's sheet has."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.printing.blocks import Block, Document, Notes, Part, Story, Value
from tischrunde.printing.protocol import paper_of
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.tabletop.figures.roster import STORY
from tischrunde.tabletop.inventory.amounts import count_text
from tischrunde.tabletop.inventory.light import items_with_begun_lights
from tischrunde.tabletop.inventory.piles import thing_text, worth_text
from tischrunde.tabletop.inventory.weights import weight_carried, weight_of, weight_text
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of
from tischrunde.tabletop.mechanisms.traits import lasting_traits

SHEET = _("Character sheet")


def sheets(ruleset: RuleSet[Any], tables: BaseTables, figures: Sequence[Figure]) -> Document:
    """The figures' character sheets, each beginning on a new page."""
    parts = [Part(f, _eyebrow(ruleset), _blocks(ruleset, tables, f)) for f in figures]
    return Document(figures[0] if len(figures) == 1 else _("The whole party"), parts)


def blank_sheet(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    nobody = ruleset.figure_type(name=Name("", ""), health=1, max_health=1)
    blocks = [block.blank() for block in _blocks(ruleset, tables, nobody)]
    return Document(Joined((ruleset.name, SHEET), " "), [Part(None, _eyebrow(ruleset), blocks)])


def carried_items(
    tables: BaseTables, figure: ArmedFigure, weapons: Container[str]
) -> Iterator[Localizable]:
    """The items that the sheet does not list as weapons or as worn, and the figure's things."""
    for key, count in items_with_begun_lights(tables, figure).items():
        if key not in weapons and (spare := count - (key in (figure.armour, figure.shield))) > 0:
            ware = tables.wares[key]
            yield Joined((count_text(ware, spare), weight_text(weight_of(ware, spare))), " · ")
    for thing in figure.all_things:
        yield Joined((thing_text(thing), worth_text(thing)), " · ")


def carried_title(tables: BaseTables, figure: Figure) -> Localizable:
    """The heading of `carried_items`, with the weight of all the figure's wares."""
    weight = weight_text(weight_carried(tables, figure))
    return Joined((_("Carried"), weight and _("{weight} in all", weight=weight)), " · ")


def _eyebrow(ruleset: RuleSet[Any]) -> Localizable:
    return Joined((ruleset.name, SHEET), " · ")


def _blocks(ruleset: RuleSet[Any], tables: BaseTables, figure: Figure) -> list[Block]:
    own = paper_of(ruleset).sheet_blocks(tables, figure)
    story = [Value(label, figure.story.get(key) or None) for key, label in STORY.items()]
    if conditions := Joined(condition.name for condition in figure.conditions if condition.active):
        story.append(Value(_("Right now"), conditions))
    described = [
        Value("", Joined((thing, thing.description), ": "))
        for thing in figure.all_things
        if thing.description
    ]
    things = [Story(described, _("Things"))] if described else []
    rows: list[Trait | Manoeuvre] = [
        *lasting_traits(tables, figure),
        *manoeuvres_of(tables, figure),
    ]
    said = [Value("", Joined((row, row.in_words(tables)), ": ")) for row in rows]
    rules = [Story(said, _("Traits and manoeuvres"))] if said else []
    return [*own, *rules, *things, Story(story, _("Story")), Notes(_("Notes"))]
