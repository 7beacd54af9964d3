"""KERR's turn in short, with the group's numbers and switches."""

from tischrunde.i18n import Localizable, Signed, _
from tischrunde.printing.blocks import Beside, Block, Line, Steps, Table, Terms
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.map.walking import hexes

TITLE = _("The turn at a glance")


def blocks(tables: Tables) -> list[Block]:
    return [
        _steps(tables),
        Beside(
            [_apart(tables), _contact(tables), _missiles(tables), *_criticals(tables)],
            [_blows(tables), _dodging(tables), _magic(tables)],
        ),
    ]


def _steps(tables: Tables) -> Steps:
    rulings = tables.rulings
    order = {
        "move_then_attack": _(
            "All of the side move, then all attack. The winner may go last instead."
        ),
        "figure_by_figure": _(
            "One figure after another moves and attacks. The winner may go last instead."
        ),
    }
    steps = [
        (
            _("Initiative"),
            _(
                "Each side rolls {die}. The highest wins; ties roll again.",
                die=rulings.initiative_die,
            ),
        ),
        (_("The winners act"), order[rulings.side_order]),
        (
            _("The others act"),
            _("In the same way. Whoever is out of the fight does not strike back."),
        ),
    ]
    if rulings.forced_retreats:
        steps.append(
            (
                _("Retreats"),
                _(
                    "Whoever dealt melee damage and took none may push that enemy back {far}.",
                    far=hexes(rulings.retreat_distance),
                ),
            )
        )
    return Steps(steps)


def _apart(tables: Tables) -> Terms:
    rulings = tables.rulings
    return Terms(
        _("One action, with no enemy next to you"),
        [
            (
                _("Full MA"),
                _(
                    "run. Rough ground, forest and water cost {cost} MA a hex. Reaching an enemy "
                    "ends a move.",
                    cost=rulings.difficult_ground,
                ),
            ),
            (
                _("{share}% of MA", share=rulings.half_move_percent),
                _("then attack (a charge), dodge, kneel or lie down."),
            ),
            (
                _("Hexes up to {count}", count=rulings.short_move),
                _("then shoot, load, work magic, or change or pick up a weapon."),
            ),
            (_("On the spot"), _("stand up.")),
        ],
    )


def _contact(tables: Tables) -> Terms:
    rulings = tables.rulings
    bonus, back = Signed(rulings.disengage_bonus), hexes(rulings.step_back)
    price = {
        "next_attack": _(
            "step back {far}. Each enemy left behind has DX {bonus} against you until it has "
            "next acted.",
            far=back,
            bonus=bonus,
        ),
        "parting_blow": _(
            "step back {far}. Each enemy left behind strikes at once, at DX {bonus}.",
            far=back,
            bonus=bonus,
        ),
    }
    return Terms(
        _("One action, in contact"),
        [
            (
                _("Attack or dodge"),
                _(
                    "you may first step {far} aside, keeping every contact.",
                    far=hexes(rulings.sidestep),
                ),
            ),
            (_("Last shot"), _("only at an enemy who reached you in this turn.")),
            (_("Break contact"), price[rulings.disengage]),
            (_("On the spot"), _("change or pick up a weapon, or stand up.")),
        ],
    )


def _blows(tables: Tables) -> Terms:
    rulings = tables.rulings
    weak = {
        "unusable": _("the weapon cannot be used."),
        "dx_penalty": _(
            "DX {penalty} for each missing point.", penalty=Signed(rulings.weakness_penalty)
        ),
    }
    return Terms(
        _("Hitting and hurting"),
        [
            (
                _("Attack roll"),
                _(
                    "{dice}, at most your adj. DX. Without the skill: {penalty}.",
                    dice=rulings.dice(rulings.check_dice),
                    penalty=Signed(rulings.missing_skill),
                ),
            ),
            (
                _("Damage"),
                _(
                    "roll the weapon's dice, multiply for a critical or a charging spear, then "
                    "take off protection. Bare hands do {dice}.",
                    dice=rulings.unarmed_damage,
                ),
            ),
            (_("Shield"), _("on the arm it covers all but the rear, on the back only the rear.")),
            (_("Below the minimum ST"), weak[rulings.below_min_st]),
            (
                _("Wounds"),
                _(
                    "they lower ST. At 0 you are out of the fight, below {limit} dead.",
                    limit=rulings.dead_below,
                ),
            ),
        ],
    )


def _dodging(tables: Tables) -> Terms:
    rulings = tables.rulings
    dice = rulings.dice(rulings.dodge_dice)
    cover = {
        "turn": _("every attack on you until the turn ends is rolled with {dice}.", dice=dice),
        "one_attack": _("one attack on you is rolled with {dice}.", dice=dice),
    }
    when = (
        _("also when you are attacked before your side has acted. That fixes your action.")
        if rulings.late_dodge
        else _("only when your side acts.")
    )
    return Terms(
        _("Dodging"), [(_("What it does"), cover[rulings.dodge_covers]), (_("When"), when)]
    )


def _missiles(tables: Tables) -> Terms:
    rulings = tables.rulings
    friends = {
        "one": _("first one check against adj. DX. If it fails, you hit the nearest."),
        "per_friend": _(
            "first a check against adj. DX for each. If one fails, you hit that friend."
        ),
    }
    return Terms(
        _("Missiles"),
        [
            (
                _("Range"),
                _(
                    "DX {penalty} for every full {shot} hexes of a shot, or {thrown} of a throw.",
                    penalty=Signed(rulings.range_penalty),
                    shot=rulings.range_step,
                    thrown=rulings.throw_step,
                ),
            ),
            (_("Friends in the line"), friends[rulings.friendly_fire_checks]),
        ],
    )


def _magic(tables: Tables) -> Terms:
    rulings = tables.rulings
    dice = rulings.backlash_damage
    backlash = {
        "any_failure": _(
            "a failed gathering does {dice} to everyone next to you, for each turn of gathering "
            "including this one.",
            dice=dice,
        ),
        "overload_only": _(
            "a failed gathering does {dice} to everyone next to you, for each earlier turn of "
            "gathering.",
            dice=dice,
        ),
    }
    return Terms(
        _("Field magic"),
        [
            (
                _("Gather"),
                _(
                    "a check against IQ adds a point of energy, up to {most}.",
                    most=rulings.most_charges,
                ),
            ),
            (
                _("Release"),
                _(
                    "in a later turn. The points multiply the effect; any other action lets them "
                    "fade."
                ),
            ),
            (_("Backlash"), backlash[rulings.backlash]),
        ],
    )


def _criticals(tables: Tables) -> list[Table]:
    counts = sorted({tables.rulings.check_dice, tables.rulings.dodge_dice})
    limits = {tables.rulings.dice(n): found for n in counts if (found := tables.criticals(n))}
    grades: list[tuple[str, str, Localizable]] = [
        ("triple", "≤", _("Hit, damage × {factor}", factor=tables.rulings.triple_factor)),
        ("double", "≤", _("Hit, damage × {factor}", factor=tables.rulings.double_factor)),
        ("success", "≤", _("Always a success")),
        ("failure", "≥", _("Always a failure")),
        ("fumble", "≥", _("The weapon is dropped")),
        ("disaster", "≥", _("The weapon is destroyed")),
    ]
    lines = [
        Line([meaning, *(f"{sign} {getattr(each, grade)}" for each in limits.values())])
        for grade, sign, meaning in grades
    ]
    title = _("Critical rolls")
    return (
        [Table(title, [(title, "wide"), *((d, "narrow") for d in limits)], lines)] if limits else []
    )
