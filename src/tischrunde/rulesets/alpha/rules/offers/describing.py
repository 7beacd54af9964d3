"""Alpha's commands in words, for a game master who is asked to allow one."""

from typing import Any

from tischrunde.engine import Command
from tischrunde.i18n import Localizable, _
from tischrunde.rulesets.alpha.rules.character.between_fights import Wear
from tischrunde.rulesets.alpha.rules.character.creation import RollAttributes, RollHitPoints
from tischrunde.rulesets.alpha.rules.character.skills import RaiseSkill
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.moving import Step
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.combat.reflexes import Interrupt
from tischrunde.rulesets.alpha.rules.combat.striking import Strike
from tischrunde.rulesets.alpha.rules.magic.effects import CastSpell
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop import describing
from tischrunde.tabletop.describing import describe_offer, describe_wearing, named


def describe(view: World, command: Command[Any]) -> Localizable:
    name, tables = view.figure(command.actor or ""), view.tables
    match command:
        case Step() | Declare() | Strike() | Parry() | Interrupt():
            return describe_offer(view, command.offer(view))
        case Wear(item=item, on=on):
            return describe_wearing(view, name, item, on=on)
        case CastSpell(spell=spell, target=target):
            what, on_whom = tables.spells.get(spell, spell), named(view, target or name.id)
            return _(
                "{name} wants to cast {what} on {target}", name=name, what=what, target=on_whom
            )
        case RaiseSkill(skill=skill):
            return _(
                "{name} wants another point in {skill}",
                name=name,
                skill=tables.skills.get(skill, skill),
            )
        case RollAttributes():
            return _("{name} wants to roll new attributes", name=name)
        case RollHitPoints():
            return _("{name} wants to roll new hit points", name=name)
    return describing.describe(view, command)
