"""When each of our rulings on KERR decides something. The keys are those of `questions.toml`."""

from tischrunde.dice import Criticals, Grade
from tischrunde.hexes import direction, distance
from tischrunde.i18n import _
from tischrunde.playtest.occasions import Occasion, Turn, chosen_in_a_fight, each, when
from tischrunde.rulesets.kerr.lab.playtest.usage import Seen, release_of, spell_key
from tischrunde.rulesets.kerr.rules.character.healing import Recovered, Tended
from tischrunde.rulesets.kerr.rules.checks import Checked, CheckPlan, Result
from tischrunde.rulesets.kerr.rules.combat.attack_records import Attacked
from tischrunde.rulesets.kerr.rules.combat.attacks import DeclaredAttack
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ShieldShifted
from tischrunde.rulesets.kerr.rules.combat.damage import Fell, Wounded
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodged
from tischrunde.rulesets.kerr.rules.combat.initiative import Yielded
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import HeldFire, SparingRolled
from tischrunde.rulesets.kerr.rules.combat.retreats import ForcedBack
from tischrunde.rulesets.kerr.rules.combat.shooting import Loaded
from tischrunde.rulesets.kerr.rules.combat.turn import StartFight, TurnBegun
from tischrunde.rulesets.kerr.rules.improvising import Harmed
from tischrunde.rulesets.kerr.rules.magic.effects import Sensed, ThingWorked
from tischrunde.rulesets.kerr.rules.magic.energy import EnergyLost
from tischrunde.rulesets.kerr.rules.magic.gathering import Backlashed, Gathered
from tischrunde.rulesets.kerr.rules.magic.items import (
    ItemRelease,
    ShardCharged,
)
from tischrunde.rulesets.kerr.rules.magic.releasing import SpellReleased
from tischrunde.rulesets.kerr.rules.objects.spells import CastAtObject
from tischrunde.rulesets.kerr.rules.skills.teaching import Taught
from tischrunde.rulesets.kerr.rules.skills.using import SkillChecked
from tischrunde.tabletop.combat.initiative import InitiativeRolled
from tischrunde.tabletop.combat.leaving import Fled, Surrendered
from tischrunde.tabletop.combat.targets import FoundNoTarget
from tischrunde.tabletop.map.walking import Revealed
from tischrunde.tabletop.passing_time import Ate

PLAIN = (Grade.SUCCESS, Grade.FAILURE)
CHECKS = (Checked, SkillChecked)


def _modified_by(result: Result, *causes: str) -> bool:
    return any(each.value and each.cause in causes for each in result.aptitude.modifiers)


def _would_be_critical(attack: Attacked, seen: Seen) -> bool:
    rulings, plan = seen.before.tables.rulings, seen.roll
    if not isinstance(plan, CheckPlan) or plan.dice.count != 4:
        return False
    return Criticals(**dict(rulings.four_dice)).grade(attack.result.throw.shown) is not None


def _is_wounded_strength(check: Checked | SkillChecked, seen: Seen, _turn: Turn) -> bool:
    figure = seen.before.figures[check.figure]
    return check.result.aptitude.attribute == "st" and figure.health < figure.max_health


def _hits_bare_handed(attack: Attacked, seen: Seen) -> bool:
    armed = attack.weapon or seen.before.figures[attack.figure].natural_attack
    return attack.result.grade.succeeds and attack.manner != "cast" and not armed


def _hits_two_handed(attack: Attacked, seen: Seen) -> bool:
    shielded = seen.before.figures[attack.figure].shield_on_arm
    return attack.weapon == "great_sword" and attack.result.grade.succeeds and not shielded


def _meets_a_shield_aslant(wound: Wounded, seen: Seen) -> bool:
    target, source = seen.before.figures[wound.target], seen.before.figures.get(wound.by)
    if not (target.shield_on_arm and source and source.at and target.at and source.at != target.at):
        return False
    return seen.before.fight is not None and direction(target.at, source.at) != target.facing


def _lost_its_target(event: Attacked | FoundNoTarget, seen: Seen, _turn: Turn) -> bool:
    fight = seen.before.fight
    intent = fight and isinstance(seen.command, DeclaredAttack) and fight.intents.get(event.figure)
    return isinstance(event, FoundNoTarget) or bool(intent and intent.target != event.target)


def _after_the_shortest_run(wound: Wounded, seen: Seen) -> bool:
    if all(factor.cause != "charge" for factor in wound.blow.factors):
        return False
    steps = len(seen.before.figures[wound.by].trail) - 1
    return steps <= seen.before.tables.rulings.charge_run


def _dodge_reaches_further(attack: Attacked, _seen: Seen, turn: Turn) -> bool:
    earlier = (e for e in turn if isinstance(e, Attacked) and e.target == attack.target)
    again = any(each.dodged for each in earlier)
    return again or (attack.dodged and attack.manner in ("shoot", "throw", "cast"))


def _between_range_steps(attack: Attacked, seen: Seen) -> bool:
    if attack.manner not in ("shoot", "throw", "cast"):
        return False
    rulings, figures = seen.before.tables.rulings, seen.before.figures
    step = rulings.throw_step if attack.manner == "throw" else rulings.range_step
    return bool(distance(figures[attack.figure].hex, figures[attack.target].hex) % step)


def _lacks_the_shield_skill(attack: Attacked, seen: Seen) -> bool:
    own = seen.before.figures[attack.figure]
    unskilled = bool(own.shield_on_arm) and "shield" not in own.skills
    return unskilled and _modified_by(attack.result, "skill")


def _decides_for_friends(event: SparingRolled | HeldFire, _seen: Seen, _turn: Turn) -> bool:
    return isinstance(event, HeldFire) or len(event.friends) > 1 or not event.result.grade.succeeds


def _comes_from_an_item(event: Attacked | SpellReleased, seen: Seen, _turn: Turn) -> bool:
    is_spell = isinstance(event, SpellReleased) or event.manner == "cast"
    return is_spell and isinstance(release_of(seen, event.figure), ItemRelease)


OCCASIONS = {
    "adjusted_dx": Occasion(
        _("checks outside attacks that armour, a shield or a load made harder"),
        CHECKS,
        lambda e, _h, _t: _modified_by(e.result, "ware", "load"),
    ),
    "four_dice": when(
        _("attacks on four dice with a total that could be critical"), Attacked, _would_be_critical
    ),
    "criticals_outside_attacks": Occasion(
        _("critical rolls in plain checks and skill checks"),
        CHECKS,
        lambda e, _h, _t: e.result.grade not in PLAIN,
    ),
    "fumbles": when(
        _("fumbles without a weapon"),
        Attacked,
        lambda e, _h: not e.weapon and e.result.grade in (Grade.FUMBLE, Grade.DISASTER),
    ),
    "order_of_damage": when(
        _("multiplied hits against protection"),
        Wounded,
        lambda e, _h: e.blow.factors and e.force and any(p.value for p in e.protections),
    ),
    "death": each(_("figures that fell or died"), Fell),
    "wounds": Occasion(_("checks against ST while wounded"), CHECKS, _is_wounded_strength),
    "bare_hands": when(_("hits with bare hands"), Attacked, _hits_bare_handed),
    "traps": when(
        _("checks that lessened harm"), Harmed, lambda e, _h: e.damage and e.damage.saved
    ),
    "great_sword": when(_("hits with a great sword in both hands"), Attacked, _hits_two_handed),
    "shield_arc": when(
        _("hits on a shield-bearer from the side or from behind"), Wounded, _meets_a_shield_aslant
    ),
    "initiative": Occasion(
        _("ties for the initiative, or winners who went last"),
        (InitiativeRolled, Yielded),
        lambda e, _h, _t: isinstance(e, Yielded) or e.again,
    ),
    "surprise": when(
        _("fights begun by surprise"),
        TurnBegun,
        lambda _e, h: isinstance(h.command, StartFight) and h.command.surprise,
    ),
    "side_order": Occasion(
        _("declared attacks whose target was gone"), (Attacked, FoundNoTarget), _lost_its_target
    ),
    "charge": when(_("charges that hit after the shortest run"), Wounded, _after_the_shortest_run),
    "dodge_covers": Occasion(
        _("further attacks, missiles or spells at a figure that dodged"),
        (Attacked,),
        _dodge_reaches_further,
    ),
    "late_dodge": when(_("dodges before the own side’s move"), Dodged, lambda e, _h: e.early),
    "disengage": when(
        _("attacks on a figure that broke contact"),
        Attacked,
        lambda e, _h: _modified_by(e.result, "opening"),
    ),
    "forced_retreats": each(_("forced retreats"), ForcedBack),
    "stances": when(
        _("attacks while kneeling or lying"),
        Attacked,
        lambda e, h: h.before.figures[e.figure].stance != "standing",
    ),
    "changing_gear": when(_("shields shifted in a fight"), ShieldShifted, chosen_in_a_fight),
    "leaving": Occasion(
        _("figures that fled or surrendered"),
        (Fled, Surrendered),
        lambda e, _h, _t: isinstance(e, Fled) or e.surrendered,
    ),
    "hidden_figures": when(
        _("hidden figures that attacked or were bumped into"),
        Revealed,
        lambda _e, h: not h.directed,
    ),
    "range": when(_("missiles at a range between two steps"), Attacked, _between_range_steps),
    "friends_in_line": Occasion(
        _("shots that were held, hit a friend or passed several"),
        (SparingRolled, HeldFire),
        _decides_for_friends,
    ),
    "loading": when(_("actions spent on loading"), Loaded, chosen_in_a_fight),
    "overloading": when(
        _("critical successes in gathering energy"),
        Gathered,
        lambda e, _h: e.result.grade in (Grade.DOUBLE, Grade.TRIPLE),
    ),
    "fading": when(_("times that gathered energy faded"), EnergyLost, lambda e, _h: e.faded),
    "backlash": each(_("backlashes"), Backlashed),
    "energy_ball": when(
        _("hits by an energy ball"),
        Wounded,
        lambda e, h: not e.blow.melee and spell_key(h, e.by) == "energy_ball",
    ),
    "schools": when(
        _("spells whose damage the target’s material changed"),
        Wounded,
        lambda e, _h: any(each.cause == "material" for each in e.blow.adjustments),
    ),
    "sense_movement": each(_("times that movement was sensed"), Sensed),
    "using_items": Occasion(
        _("spells from shards, orbs and potions"),
        (Attacked, SpellReleased),
        _comes_from_an_item,
    ),
    "charging_shards": each(_("tries at charging a shard"), ShardCharged),
    "missing_skill": when(
        _("attacks with a shield but without its skill"), Attacked, _lacks_the_shield_skill
    ),
    "trial_roll": when(
        _("attacks with a skill that was being learned"),
        Attacked,
        lambda _e, h: getattr(h.roll, "practises", None),
    ),
    "lessons": each(_("lessons"), Taught),
    "first_aid": each(_("tries at first aid"), Tended),
    "rest": when(_("rests that healed"), Recovered, lambda e, _h: e.points),
    "hunger": when(_("times that a figure went hungry"), Ate, lambda e, _h: e.hungry_days),
    "spells_at_doors": when(
        _("spells that hit a door or chest"),
        ThingWorked,
        lambda _e, h: isinstance(h.command, CastAtObject),
    ),
}
