"""Alpha's round in short, with the group's numbers and switches."""

from tischrunde.i18n import Joined, Signed, _
from tischrunde.printing.blocks import Beside, Block, Line, Steps, Table, Terms
from tischrunde.rulesets.alpha.tables import Tables

TITLE = _("The round at a glance")


def blocks(tables: Tables) -> list[Block]:
    die = tables.rulings.initiative_die
    steps = [
        (_("Declare"), _("Name spells, and who will leave a melee.")),
        (
            _("Initiative"),
            _("Each side rolls {die}. The highest goes first in every phase.", die=die),
        ),
        (_("Move, shoot"), _("No shots with an enemy next to you.")),
        (_("Melee"), _("One attack a round, shot or blow.")),
        (_("Spells"), _("What was declared takes effect.")),
    ]
    left = [_attacks(tables), _moving(tables), _saves(tables)]
    return [Steps(steps), Beside(left, [_parrying(tables), _casting(tables)])]


def _attacks(tables: Tables) -> Terms:
    rulings = tables.rulings
    roll = _("{die} plus your combat bonus, at least the armour value.", die=rulings.attack_die)
    extremes = _("The highest roll always hits, the lowest never.")
    base = rulings.base_armour
    armour = {
        "harder_to_hit": _("{base}, plus worn armour, shield and parry.", base=base),
        "soaks_damage": _(
            "{base}, plus shield and parry. Worn armour comes off the damage.", base=base
        ),
    }
    return Terms(
        _("Hitting and hurting"),
        [
            (_("Attack roll"), Joined((roll, extremes if rulings.extremes_decide else None), " ")),
            (_("Armour value"), armour[rulings.armour]),
            (
                _("Weapon size"),
                _(
                    "worn armour counts × {factor} against small weapons and ÷ {divisor} against "
                    "large ones, rounded down.",
                    factor=rulings.small_armour_factor,
                    divisor=rulings.large_armour_divisor,
                ),
            ),
            (
                _("Damage"),
                _(
                    "the weapon's dice; bare hands do {dice}. At 0 hit points you are out of the "
                    "fight.",
                    dice=rulings.unarmed_damage,
                ),
            ),
        ],
    )


def _moving(tables: Tables) -> Terms:
    rulings = tables.rulings
    return Terms(
        _("Movement"),
        [
            (
                _("Hexes"),
                _(
                    "{hexes} at 0, 1, 2 … load points. Rough ground, forest and water cost {cost} "
                    "a hex.",
                    hexes=Joined(rulings.movement, " / "),
                    cost=rulings.difficult_ground,
                ),
            ),
            (
                _("Leaving a melee"),
                _(
                    "withdraw with {share}% of your movement, or flee with all of it. Attackers "
                    "have {bonus} against whoever flees.",
                    share=rulings.withdrawal_percent,
                    bonus=Signed(rulings.flight_bonus),
                ),
            ),
        ],
    )


def _saves(tables: Tables) -> Table:
    rulings, title = tables.rulings, _("Saves")
    return Table(
        title,
        [(title, "wide"), (rulings.pool(0).heading, "narrow")],
        [
            Line([_("No save"), f"< {rulings.partial_save}"]),
            Line(
                [
                    _("Partial: {share}% of the damage", share=rulings.partial_save_percent),
                    f"≥ {rulings.partial_save}",
                ]
            ),
            Line([_("Full: no damage"), f"≥ {rulings.full_save}"]),
        ],
    )


def _parrying(tables: Tables) -> Terms:
    against = (
        _("until the round ends, against blows and shots.")
        if tables.rulings.parry_against_missiles
        else _("until the round ends, against blows only.")
    )
    return Terms(
        _("Reflexes and parries"),
        [
            (
                _("Reflex contest"),
                _(
                    "both roll their reflex dice, and you need the higher roll. Once a round it "
                    "lets you go first in a phase: name an enemy while you still have your action."
                ),
            ),
            (
                _("Parry"),
                _(
                    "adds your parry value to your armour value. It costs this round's action, or "
                    "else the next one's, but not twice running."
                ),
            ),
            (_("It lasts"), against),
            (
                _("Out of turn"),
                _(
                    "use the sheet's value for that. Against the attack that prompted it, it "
                    "counts only after a won reflex contest."
                ),
            ),
            (
                _("Riposte"),
                _(
                    "once a round, when a blow misses you as you parry, win a reflex contest to "
                    "strike back at once."
                ),
            ),
        ],
    )


def _casting(tables: Tables) -> Terms:
    rulings = tables.rulings
    helpless = {
        "hit_automatically": _(
            "from declaring until casting. Blows hit you without a roll, unless you parry."
        ),
        "no_defence": _("from declaring until casting. Blows against you are still rolled."),
    }
    return Terms(
        _("Casting"),
        [
            (_("Spells a day"), _("{count} for each level.", count=rulings.spells_per_level)),
            (_("Helpless"), helpless[rulings.helpless]),
            (
                _("Parrying or striking meanwhile"),
                _(
                    "save against Magia. Full: the spell holds. Partial: it is lost. None: it is "
                    "lost, and you roll a miscast."
                ),
            ),
        ],
    )
