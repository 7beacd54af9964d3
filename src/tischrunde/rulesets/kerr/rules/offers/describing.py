"""KERR's commands in words, for a game master who is asked to allow one."""

from typing import Any

from tischrunde.engine import Command
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulesets.kerr.rules.character.companions import TeachTricks
from tischrunde.rulesets.kerr.rules.character.healing import FirstAid
from tischrunde.rulesets.kerr.rules.character.wearing import Wear
from tischrunde.rulesets.kerr.rules.combat.actions import Action
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.rulesets.kerr.rules.magic.items import ChargeShard, HandShard
from tischrunde.rulesets.kerr.rules.magic.settings import ChooseForm
from tischrunde.rulesets.kerr.rules.skills.using import UseSkill
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop import describing
from tischrunde.tabletop.describing import describe_offer, describe_wearing, named


def describe(view: World, command: Command[Any]) -> Localizable:
    name, tables = view.figure(command.actor or ""), view.tables
    match command:
        case Action() | ForceRetreat():
            return describe_offer(view, command.offer(view))
        case Wear(item=item, on=on):
            return describe_wearing(view, name, item, on=on)
        case UseSkill(skill=skill):
            return _(
                "{name} wants to use the skill {skill}",
                name=name,
                skill=tables.skills.get(skill, skill),
            )
        case FirstAid(target=target):
            patient = named(view, target)
            return _("{name} wants to give {target} first aid", name=name, target=patient)
        case TeachTricks(companion=companion, tricks=tricks):
            animal, known = named(view, companion), Joined(tricks)
            return _("{name} wants {animal} to know: {what}", name=name, animal=animal, what=known)
        case ChooseForm(form=form):
            return _("{name} wants another form of energy ball: {what}", name=name, what=form)
        case ChargeShard(spell=spell):
            return _(
                "{name} wants to charge a shard: {what}",
                name=name,
                what=tables.spells.get(spell, spell),
            )
        case HandShard(spell=spell, target=target):
            to, what = named(view, target), tables.spells.get(spell, spell)
            return _(
                "{name} wants to give {target} a shard: {what}", name=name, target=to, what=what
            )
    return describing.describe(view, command)
