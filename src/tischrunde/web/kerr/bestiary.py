"""Bringing creatures from the tables to the map."""

from functools import partial

from tischrunde.engine import FOES, SideId
from tischrunde.rulesets.kerr.creatures import AddCreatures, creature_named
from tischrunde.rulesets.kerr.gear import protection
from tischrunde.rulesets.kerr.tables import Creature
from tischrunde.tabletop.bestiary import MOST_AT_ONCE
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.prospects import prospect
from tischrunde.web.kit import Stepper, Still, box, button, node, text, toast
from tischrunde.web.marks import mark, reasons
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Wordable, _


class Bestiary:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, say = sitting, sitting.say
        self._side = FOES
        with box("spread"):
            text(say(_("How many?")))
            self._count = Stepper(
                say(_("How many?")), 1, self._set_count, least=1, most=MOST_AT_ONCE
            )
        with box("spread"):
            text(say(_("On which side?")))
            with box("cluster"):
                self._sides = {
                    side: button(say(name), partial(self._set_side, side), "chip")
                    for side, name in sitting.view.sides.items()
                }
        self._set_side(FOES)
        for creature in facts.tables_of(sitting).creatures.values():
            if not creature.retired:
                self._draw(creature)

    def _draw(self, creature: Creature) -> None:
        say = self._sitting.say
        fields: dict[str, Wordable] = {field: field.upper() for field in ("st", "dx", "iq", "ma")}
        fields |= {"protection": _("Protection"), "damage": _("Damage")}
        ruled = {f"creatures.{creature.key}.{field}": label for field, label in fields.items()}
        tables = facts.tables_of(self._sitting)
        figure = creature_named(tables, creature.key)
        attack = prospect(tables, figure, figure.weapon)
        fighting = facts.dotted(
            facts.labelled(attack.name, attack.damage),
            creature.dive and _("dives for {dice}", dice=creature.dive),
            facts.labelled(_("Protection"), protection(tables, figure)),
        )
        with box("card entry creature"):
            Still(
                node(
                    "entry-text",
                    node("entry-name", say(creature)),
                    node("muted", say(facts.attributes(creature))),
                    node("muted", say(fighting)),
                )
            )
            mark(reasons(tables, ruled), say)
            name = say(_("Add: {creature}", creature=creature))
            button(say(_("Add")), partial(self._add, creature), "primary", name=name)

    def _set_count(self, count: int) -> None:
        self._count.show(count, least=1, most=MOST_AT_ONCE)

    def _set_side(self, chosen: SideId) -> None:
        self._side = chosen
        for side, choice in self._sides.items():
            choice.press(side == chosen)

    def _add(self, creature: Creature) -> None:
        sitting, count = self._sitting, self._count.value
        if sitting.send(AddCreatures(creature.key, count, self._side)):
            toast(sitting.say(_("Added: {count} × {creature}", count=count, creature=creature)))
