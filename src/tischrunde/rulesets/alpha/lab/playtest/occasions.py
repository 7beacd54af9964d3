"""When each of our rulings on Alpha decides something. The keys are those of `questions.toml`."""

from dataclasses import replace

from tischrunde.i18n import _
from tischrunde.playtest.occasions import chosen_in_a_fight, each, when
from tischrunde.rulesets.alpha.lab.playtest.usage import Seen, plan_of
from tischrunde.rulesets.alpha.rules.character.between_fights import Recovered
from tischrunde.rulesets.alpha.rules.character.experience import ExperienceGained, LevelReached
from tischrunde.rulesets.alpha.rules.character.skills import SkillUsed
from tischrunde.rulesets.alpha.rules.combat.attack import Attacked, RiposteTried
from tischrunde.rulesets.alpha.rules.combat.declaring import Announced
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried
from tischrunde.rulesets.alpha.rules.combat.reflexes import InterruptTried
from tischrunde.rulesets.alpha.rules.combat.weapons import Drew
from tischrunde.rulesets.alpha.rules.combat.wounds import Hurt
from tischrunde.rulesets.alpha.rules.magic.effects import Miscasted
from tischrunde.rulesets.alpha.rules.saves import (
    HOLDING_THE_SPELL,
    AskForSaves,
    MakeSave,
    SaveRolled,
)

SCALED = ("doubled", "halved")


def _the_extreme_decided(attack: Attacked, seen: Seen) -> bool:
    plan = plan_of(attack, seen)
    if plan is None or attack.throw is None:
        return False
    return (attack.throw.shown in replace(plan, extremes_decide=False).hit_faces) != attack.hit


def _armour_decided(attack: Attacked, seen: Seen) -> bool:
    plan = plan_of(attack, seen)
    if plan is None or attack.hit or attack.throw is None:
        return bool(plan and plan.soaked)
    bare = tuple(part for part in plan.armour if part.cause not in ("armour", *SCALED))
    return attack.throw.shown in replace(plan, armour=bare).hit_faces


def _hits_bare_handed(attack: Attacked, seen: Seen) -> bool:
    return attack.hit and not (attack.weapon or seen.before.figures[attack.figure].natural_attack)


def _shot_at_a_parry(attack: Attacked, seen: Seen) -> bool:
    fight = seen.before.fight
    return attack.manner == "shoot" and fight is not None and attack.target in fight.parries


OCCASIONS = {
    "skill_test": each(_("skill rolls"), SkillUsed),
    "hit_dice": each(_("new levels"), LevelReached),
    "earning_experience": each(_("awards of experience to a figure"), ExperienceGained),
    "partial_save": when(
        _("saves that lessened damage"), Hurt, lambda e, _h: e.damage and e.damage.saved
    ),
    "extra_dice": when(
        _("saves with dice added or removed"),
        SaveRolled,
        lambda _e, h: isinstance(h.command, MakeSave | AskForSaves) and h.command.extra,
    ),
    "attack_roll": when(_("attack rolls"), Attacked, lambda e, _h: e.throw),
    "extremes": when(
        _("attacks that only the highest or lowest roll decided"), Attacked, _the_extreme_decided
    ),
    "armour_effect": when(_("attacks that armour stopped or lessened"), Attacked, _armour_decided),
    "double_and_half": when(
        _("attack rolls against doubled or halved armour"),
        Attacked,
        lambda e, _h: e.throw and any(part.value and part.cause in SCALED for part in e.armour),
    ),
    "bare_hands": when(_("hits with bare hands"), Attacked, _hits_bare_handed),
    "zero_hit_points": when(_("figures that fell"), Hurt, lambda e, _h: e.fell),
    "leaving_melee": when(
        _("declared withdrawals and flights"),
        Announced,
        lambda e, _h: e.what in ("withdrawal", "flight"),
    ),
    "changing_weapons": when(_("changes of weapon in a fight"), Drew, chosen_in_a_fight),
    "interrupting": each(_("tries at going first"), InterruptTried),
    "parry_cost": when(
        _("parries that cost the next round’s action"), Parried, lambda e, _h: e.borrowed
    ),
    "parry_missiles": when(_("shots at a parrying figure"), Attacked, _shot_at_a_parry),
    "riposte": each(_("tries at a riposte"), RiposteTried),
    "helpless": when(_("hits without a roll"), Attacked, lambda e, _h: e.throw is None),
    "fighting_while_casting": when(
        _("saves to hold a spell"), SaveRolled, lambda e, _h: e.reason == HOLDING_THE_SPELL
    ),
    "miscasts": each(_("miscasts"), Miscasted),
    "rest": when(_("rests that healed"), Recovered, lambda e, _h: e.points),
}
